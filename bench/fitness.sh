#!/usr/bin/env bash
# Scoring speed on Duktape beside LLVM's greedy allocator, and how time and memory grow with size.
# usage: fitness.sh BUILD_FOLDER DUKTAPE_LIR
set -euo pipefail
build=$1
corpus=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The least of three runs' user and system time, which is the figure most in LLVM's favour.
greedy_seconds() {
    clang-19 --target=x86_64-linux-gnu -O2 -fno-omit-frame-pointer -fno-vectorize \
        -fno-slp-vectorize -w -S -emit-llvm /usr/share/duktape/duktape.c -o "$work/duktape.ll"
    for _ in 1 2 3; do
        llc-19 -O2 -relocation-model=pic -no-x86-call-frame-opt -disable-postra-machine-licm \
            -time-passes "$work/duktape.ll" -o /dev/null 2>&1 |
            sed 's/([^)]*)//g' | awk '/Greedy Register Allocator/ { sum += $3 } END { print sum }'
    done | sort -g | head -n 1
}

# Runs a command, and prints its seconds and peak megabytes.
measure() {
    /usr/bin/time --format='%e %M' --output="$work/time" "$@" >/dev/null 2>&1
    awk '{ printf "%.2f %.0f\n", $1, $2 / 1024 }' "$work/time"
}

compare_sizes() {
    local kind=$1 title=$2 seconds=() megabytes=()
    for times in 1 10; do
        "$build/bench/enlarge" "$corpus" "$kind" "$times" >"$work/$kind$times.lir"
        read -r "seconds[$times]" "megabytes[$times]" < <(measure "$build/lsratune" score \
            "$work/$kind$times.lir" --orderings "$work/some" --jobs 1)
    done
    awk -v title="$title" -v t1="${seconds[1]}" -v t10="${seconds[10]}" -v m1="${megabytes[1]}" \
        -v m10="${megabytes[10]}" 'BEGIN {
        printf "%s: %.1f times the time (%s s), %.1f times the memory (%s MB)\n",
            title, t10 / t1, t10, m10 / m1, m10 }'
}

greedy=$(greedy_seconds)
echo "LLVM's greedy allocator: $greedy s"
"$build/bench/fitness" "$corpus" "$greedy"

scripts/random-orderings.sh 1000 >"$work/many"
read -r seconds megabytes < <(measure "$build/lsratune" score "$corpus" --orderings "$work/many")
echo "lsratune score, 1,000 random orderings, all cores: $seconds s, $megabytes MB"

head -n 50 "$work/many" >"$work/some"
compare_sizes copies "ten times the corpus"
compare_sizes chain "a method ten times as long"

read -r seconds megabytes < <(measure "$build/lsratune" tune linux-x64 --budget 300 \
    --corpus "$work/copies10.lir" --db "$work/tune.db")
echo "lsratune tune, 300 orderings, ten times the corpus: $seconds s, $megabytes MB"
