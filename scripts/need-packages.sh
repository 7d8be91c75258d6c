#!/usr/bin/env bash
# Installs those of the named Debian packages that are missing.
# Without apt it only names them: the system may well have them under other names.
set -euo pipefail

if ! command -v apt-get >/dev/null; then
    echo "lsratune needs your system's equivalents of these Debian packages: $*" >&2
    exit 0
fi

missing=()
for package in "$@"; do
    if [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
        missing+=("$package")
    fi
done
((${#missing[@]} > 0)) || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
if ((EUID == 0)); then
    echo "Installing missing packages: ${missing[*]}" >&2
elif command -v sudo >/dev/null; then
    echo "Installing missing packages through sudo: ${missing[*]}" >&2
    as_root=(sudo "${as_root[@]}")
else
    echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
fi
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2
