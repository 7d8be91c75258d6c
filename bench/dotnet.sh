#!/usr/bin/env bash
# The .NET figures of docs/benchmarks.md: the cost of an import, how near the default ordering comes to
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
"$program" compare "$corpus"

# The corpus has RyuJIT's scores, and the table has ours in the same order.
"$program" score "$corpus" --csv "$scratch/ours.csv" >/dev/null
awk 'NR == FNR && $1 == "method" {
        spills[++methods] = $NF == "reference_spills"
        sub(/.* reference=/, "")
        reference[methods] = $1
    }
    NR > FNR && FNR > 1 {
        count = split($0, fields, ",")
        ratio = fields[count - 1] / reference[FNR - 1]
        band = (ratio >= 0.9) + (ratio >= 0.97) + (ratio > 1 - 1e-9) + (ratio > 1 + 1e-9)
        band += (ratio > 1.03) + (ratio > 1.1)
        all[band]++
        spilling[band] += spills[FNR - 1]
    }
    END {
        split("<0.90 0.90-0.97 0.97-1 1 1-1.03 1.03-1.10 >1.10", names)
        printf "\n%-10s %8s %9s\n", "ratio", "methods", "spilling"
        for (band = 0; band < 7; band++)
            printf "%-10s %8d %9d\n", names[band + 1], all[band], spilling[band]
    }' "$corpus" "$scratch/ours.csv"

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
