#!/usr/bin/env bash
# Copies the program, all that it reads, and the library that was built with it.
# usage: install.sh PROGRAM PREFIX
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

install -D --mode=644 --target-directory="$prefix/include" library/lsratune.h
install -D --mode=644 --target-directory="$prefix/lib" "$(dirname "$program")"/lib/liblsratune.{a,so.1}
ln --symbolic --force liblsratune.so.1 "$prefix/lib/liblsratune.so"
mkdir -p "$prefix/lib/pkgconfig"
version=$("$program" --version | sed --quiet '1s/.* //p')
sed "s/@VERSION@/$version/" packaging/lsratune.pc.in >"$prefix/lib/pkgconfig/lsratune.pc"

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

copy_into "$prefix/share/doc/lsratune" README.md CHANGELOG.md LICENSE docs/*
install -D --mode=644 packaging/completion.bash "$prefix/share/bash-completion/completions/lsratune"
mkdir -p "$prefix/share/man/man1"
packaging/man-page.sh "$program" >"$prefix/share/man/man1/lsratune.1"
