#!/usr/bin/env bash
# Throughput of `tune` with an evaluator that only sleeps: one worker, eight threads, eight ranks.
# usage: workers.sh PROGRAM
set -euo pipefail

program=$1
budget=${BUDGET:-400}
folder=$(mktemp --directory)
trap 'rm -rf "$folder"' EXIT

cat >"$folder/score.sh" <<'SCRIPT'
sleep 0.5
echo "$1" | tr A-I 1-9
SCRIPT
cat >"$folder/sleep.yaml" <<CONFIG
evaluator: command
command: {run: [sh, score.sh, "{ordering}"], letters: 9}
search: {budget: $budget}
analysis: {ablation: false, explanation: false, per_method: false}
CONFIG

# Prints the name, and evaluations a second over the whole command, start-up included.
measure() {
    local name=$1 jobs=$2
    shift 2
    local started=$EPOCHREALTIME
    "$@" "$program" tune "$folder/sleep.yaml" --db "$folder/$name.db" --jobs "$jobs" &>"$folder/log" ||
        { cat "$folder/log" >&2 && exit 1; }
    awk -v name="$name" -v count="$budget" -v from="$started" -v to="$EPOCHREALTIME" \
        'BEGIN { print name, to - from, count / (to - from) }'
}

{
    measure one-worker 1 env
    measure eight-threads 8 env
    measure eight-ranks 1 env HWLOC_COMPONENTS=-gl,-opencl mpirun --allow-run-as-root \
        --oversubscribe --bind-to none --mca plm isolated --mca pml ob1 --mca btl self,vader \
        --mca oob_tcp_if_include lo -n 8
} | awk 'NR == 1 { one = $3 }
         { printf "%-14s %6.1f s %6.2f evaluations a second %5.2f times\n", $1, $2, $3, $3 / one }'
