#!/usr/bin/env bash
# Scoring speed on Duktape beside LLVM's greedy allocator, and how time and memory grow with size.
# It also times a search beside that of RELEASED, an earlier lsratune, unless that is empty; and a
# night on NIGHT_CORPUS, if it exists, on two cores and on one.
# usage: fitness.sh BUILD_FOLDER DUKTAPE_LIR RELEASED NIGHT_CORPUS
set -euo pipefail
build=$1
corpus=$2
released=$3
night_corpus=$4
work=$(mktemp -d)
database=$work/lsratune.db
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

# Runs a command with no database yet, and prints its seconds and peak megabytes.
measure_once() {
    rm -f "$database"*
    /usr/bin/time --format='%e %M' --output="$work/time" "$@" >/dev/null 2>&1
    awk '{ printf "%.2f %.0f\n", $1, $2 / 1024 }' "$work/time"
}

# The least of three, as for greedy: on a shared machine, other work only ever adds time.
measure() {
    for _ in 1 2 3; do measure_once "$@"; done | sort -g | head -n 1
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

# usage: time_search TITLE PROGRAM SETTING...
time_search() {
    local title=$1 program=$2 seconds winner
    shift 2
    printf '%s\n' "target: linux-x64" "$@" >"$work/search.yaml"
    read -r seconds _ < <(measure "$program" tune "$work/search.yaml" --corpus "$corpus" \
        --budget 10000 --jobs 1 --db "$database")
    winner=$(sqlite3 "$database" "SELECT ordering FROM picks WHERE role = 'winner'")
    echo "tune, 10,000 orderings, one core, $title: $seconds s; its winner on all methods:"
    "$build/lsratune" score "$corpus" --ordering "$winner" | grep "^$winner"
}

time_nights() {
    local seconds=() megabytes
    "$build/lsratune" init --corpus "$night_corpus" -o "$work/night.yaml" >/dev/null
    for jobs in 2 1; do
        read -r "seconds[$jobs]" megabytes < <(measure_once "$build/lsratune" nightly \
            "$work/night.yaml" --jobs "$jobs" --db "$database" -o "$work/site$jobs")
        echo "a night on $night_corpus, --jobs $jobs: ${seconds[jobs]} s, $megabytes MB"
    done
    awk -v one="${seconds[1]}" -v two="${seconds[2]}" \
        'BEGIN { printf "two cores give %.2f times one\n", one / two }'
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

read -r seconds megabytes < <(measure_once "$build/lsratune" tune linux-x64 --budget 300 \
    --corpus "$work/copies10.lir" --db "$database")
echo "lsratune tune, 300 orderings, ten times the corpus: $seconds s, $megabytes MB"

time_search "by default" "$build/lsratune" "extended: off"
time_search "with no gates or restrictions" "$build/lsratune" "extended: off" "portable: off" \
    "gates: {p99: none, total: none}"
if [[ -n $released ]]; then
    time_search "by $released" "$released"
fi
if [[ -e $night_corpus ]]; then
    time_nights
else
    echo "No night is timed: 'make corpus-dotnet' makes $night_corpus."
fi
