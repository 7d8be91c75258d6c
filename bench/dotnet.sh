#!/usr/bin/env bash
# The figures of docs/dotnet.md: the cost of an import, how near the default ordering comes to
# RyuJIT, and the published orderings beside one tuned on the same corpus.
# usage: dotnet.sh PROGRAM LISTING BUDGET
set -euo pipefail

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
"$program" tune "$target" --corpus "$corpus" --db "$scratch/runs.db" --budget "$budget" --json |
    tee "$scratch/tuned.json"
winner=$(grep --only-matching --max-count=1 --extended-regexp '\b[A-Q]{17}\b' "$scratch/tuned.json")
"$program" score "$corpus" --ordering "$winner" --published
