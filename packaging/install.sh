#!/usr/bin/env bash
# Copies the program and all that it reads. usage: install.sh PROGRAM PREFIX
set -euo pipefail
umask 022

program=$1
prefix=$2
data=$prefix/share/lsratune

# Copies files of the checkout into a folder, each under its own relative path.
copy_into() {
    local folder=$1
    shift
    mkdir -p "$folder"
    tar --create --mode=u+rw,go=u-w "$@" |
        tar --extract --touch --no-same-owner --directory="$folder"
}

install -D "$program" "$prefix/bin/lsratune"

copy_into "$data" configs/*.yaml configs/examples/* configs/targets/*.yaml \
    configs/targets/llvm/*.yaml corpus/kernels/* examples/*/* rules/*.pec rules/examples/* \
    scripts/dotnet/*
# Only the bundled corpora: corpus/ may also hold imports of other people's code.
for target in configs/targets/*.yaml; do
    corpus=corpus/$(basename "$target" .yaml)
    if [[ -d $corpus ]]; then
        copy_into "$data" "$corpus"/*.lir
    fi
done

copy_into "$prefix/share/doc/lsratune" README.md LICENSE docs/*
install -D --mode=644 packaging/completion.bash "$prefix/share/bash-completion/completions/lsratune"
mkdir -p "$prefix/share/man/man1"
packaging/man-page.sh "$program" >"$prefix/share/man/man1/lsratune.1"
