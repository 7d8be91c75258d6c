#!/usr/bin/env bash
# Times a first night of every bundled config, each on its target's folder of CORPORA.
# usage: nightly.sh PROGRAM CORPORA BUDGET OUTPUT_FOLDER
set -euo pipefail

program=$1
corpora=$(realpath "$2")
budget=$3
output=$4

mkdir -p "$output"
rm -f "$output"/night.db* "$output"/*.yaml
for config in configs/*.yaml; do
    target=$(basename "$config" .yaml)
    "$program" init "$target" --corpus "$corpora/$target" -o "$output/$target.yaml" >/dev/null
done

/usr/bin/time --format '%e s elapsed, %U s in user code, %M KB at most' \
    "$program" nightly "$output"/*.yaml --budget "$budget" --db "$output/night.db" -o "$output/site"
du --human-readable "$output/night.db" "$output/site/index.html"
