#!/usr/bin/env bash
# Prints the name by which a library is loaded. usage: soname.sh LINKER_FLAGS...
set -euo pipefail

probe=$(mktemp)
trap 'rm -f "$probe"' EXIT
cc -shared -o "$probe" -x c /dev/null -x none -Wl,--no-as-needed "$@"
objdump --private-headers "$probe" | awk '$1 == "NEEDED" && !seen++ { print $2 }'
