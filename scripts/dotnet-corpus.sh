#!/usr/bin/env bash
# Makes FOLDER/TARGET/NAME.lir of the assemblies, as the dotnet on PATH compiles them, and of each
# file in the folder LISTINGS, which may be packed. LISTINGS may be empty.
# usage: dotnet-corpus.sh PROGRAM FOLDER LISTINGS ASSEMBLY...
set -euo pipefail

program=$1
folder=$2
listings=$3
shift 3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# usage: make_corpus NAME COMMAND...
make_corpus() {
    local name=$1.lir target
    shift
    "$@" -o "$scratch/$name" | sed "s|^$scratch/||"
    target=$(sed -n '/^target /{s///p;q}' "$scratch/$name")
    mkdir -p "$folder/$target"
    mv "$scratch/$name" "$folder/$target"
}

if [[ -n $listings ]] && ! command -v dotnet >/dev/null; then
    echo "There is no dotnet on PATH, so this machine's own target is left out."
else
    DOTNET_ReadyToRun=0 make_corpus assemblies "$program" record "$@"
fi

if [[ -n $listings && ! -d $listings ]]; then
    echo "error: DOTNET_LISTINGS names no folder: $listings" >&2
    exit 2
fi
for listing in ${listings:+"$listings"/*}; do
    name=${listing##*/}
    case $name in
    *.xz) unpack=(xz -dc) ;;
    *.gz) unpack=(gzip -dc) ;;
    *.zst) unpack=(zstd -dc) ;;
    *.bz2) unpack=(bzip2 -dc) ;;
    *.asm | *.dasm | *.txt) unpack=(cat) ;;
    *)
        echo "Left out: $listing"
        continue
        ;;
    esac
    [[ ${unpack[0]} == cat ]] || name=${name%.*}
    "${unpack[@]}" <"$listing" >"$scratch/$name"
    make_corpus "${name%.*}" "$program" import "$scratch/$name"
    rm "$scratch/$name"
done
