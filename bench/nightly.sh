#!/usr/bin/env bash
# Times a first night of every bundled config, each on its target's folder of CORPORA, and then
# judges both winners of each on the sealed methods.
# usage: nightly.sh PROGRAM CORPORA OUTPUT_FOLDER [BUDGET]
set -euo pipefail

program=$1
corpora=$(realpath "$2")
output=$3
budget=${4:-}

mkdir -p "$output"
rm -f "$output"/night.db* "$output"/*.yaml
for config in configs/*.yaml; do
    target=$(basename "$config" .yaml)
    "$program" init "$target" --corpus "$corpora/$target" -o "$output/$target.yaml" >/dev/null
done

/usr/bin/time --format '%e s elapsed, %U s in user code, %M KB at most' \
    "$program" nightly "$output"/*.yaml --db "$output/night.db" -o "$output/site" \
    ${budget:+--budget "$budget"}
du --human-readable "$output/night.db" "$output/site/index.html"

for config in "$output"/*.yaml; do
    for winner in best extended; do
        printf '\n== %s, %s\n' "$(basename "$config" .yaml)" "$winner"
        "$program" confirm "$config" "$winner" --db "$output/night.db" || (($? == 1))
    done
done
