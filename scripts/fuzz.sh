#!/usr/bin/env bash
# Fuzzes one reader. usage: fuzz.sh FUZZER READER SECONDS
set -euo pipefail

fuzzer=$1
reader=$2
seconds=$3
results=out/fuzz/$reader

FUZZ_SCRATCH=$(mktemp --directory)
export FUZZ_SCRATCH
trap 'rm -r "$FUZZ_SCRATCH"' EXIT

flags=(-max_total_time="$seconds" -max_len=16384 -timeout=10 -artifact_prefix="$results/")
if [[ -e tests/fuzz/$reader/words.dict ]]; then
    flags+=(-dict="tests/fuzz/$reader/words.dict")
fi

mkdir -p "$results/corpus"
if "$fuzzer" "${flags[@]}" "$results/corpus" "tests/fuzz/$reader/inputs" &>"$results/log"; then
    echo "$reader: no fault. $(tail -n 1 "$results/log")"
else
    grep -v '^#[0-9]' "$results/log" | tail -n 60
    echo "$reader: FAILED. The input and the log are in $results/"
    exit 1
fi
