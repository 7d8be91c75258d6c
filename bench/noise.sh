#!/usr/bin/env bash
# Tunes a program whose scores are pure noise, and counts the verdicts. The noise is first each
# method's own, and then shared by all the methods of a run. usage: noise.sh PROGRAM RUNS
set -euo pipefail

program=$1
runs=$2
folder=$(mktemp --directory)
trap 'rm -rf "$folder"' EXIT

for noise in method run; do
    cat >"$folder/noise.yaml" <<END
evaluator: command
command:
  run: ['$PWD/tests/data/tune/toy.sh', '{ordering}']
  letters: 8
  environment: {NOISE: $noise}
search: {budget: 20}
END
    echo "noise by $noise:"
    for ((seed = 1; seed <= runs; seed++)); do
        rm -f "$folder"/noise.db*
        "$program" tune "$folder/noise.yaml" --seed "$seed" --db "$folder/noise.db" 2>/dev/null |
            sed --quiet 's/^verdict *\([a-z]*\):.*/\1/p'
    done | sort | uniq --count
done
