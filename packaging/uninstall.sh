#!/usr/bin/env bash
# Removes what install.sh copied. usage: uninstall.sh PREFIX
set -euo pipefail

prefix=$1

if [[ ! -e $prefix/bin/lsratune && ! -e $prefix/share/lsratune ]]; then
    echo "lsratune is not installed under $prefix: give the PREFIX that installed it" >&2
    exit 1
fi
rm -f "$prefix/bin/lsratune" "$prefix/share/man/man1/lsratune.1" \
    "$prefix/share/bash-completion/completions/lsratune" "$prefix/include/lsratune.h" \
    "$prefix"/lib/liblsratune.{a,so,so.1} "$prefix/lib/pkgconfig/lsratune.pc"
rm -rf "$prefix/share/lsratune" "$prefix/share/doc/lsratune"
