#!/usr/bin/env bash
# The figures of docs/dotnet.md: the cost of an import, how near the default ordering comes to
# RyuJIT, and the published orderings beside one tuned on the same corpus.
# usage: dotnet.sh PROGRAM LISTING BUDGET
set -euo pipefail
export LC_ALL=C

program=$1
listing=$2
budget=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
corpus=$scratch/corpus.lir

env time --format 'import: %e s, %U s of them in the program, %M KB' \
    "$program" import "$listing" -o "$corpus"
"$program" compare "$listing"

target=$(sed -n '/^target /{s///p;q}' "$corpus")
"$program" tune "$target" --corpus "$corpus" --db "$scratch/runs.db" --budget "$budget" --json \
    >"$scratch/tuned.json"

# The first field of this name, which is the best candidate's.
field() {
    sed -nE "/^ *\"$1\": \"?([^\",]*).*/{s//\1/p;q}" "$scratch/tuned.json"
}

printf '\nwinner: %s, %.5f on training methods and %.5f on held-out ones (%s)\n\n' \
    "$(field ordering)" "$(field train)" "$(field holdout)" "$(field reason)"
"$program" score "$corpus" --ordering "$(field ordering)" --published
