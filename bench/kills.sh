#!/usr/bin/env bash
# Kills runs with SIGKILL at random moments, resumes each until it finishes, and compares all that
# it stored, times aside, with an unbroken run's. usage: kills.sh PROGRAM KILLS
set -euo pipefail

program=$1
wanted=$2
folder=$(mktemp --directory)
trap 'rm -rf "$folder"' EXIT
tune=("$program" tune linux-x64 --budget 600 --jobs 1 --db)

results_in() {
    sqlite3 "$1" "UPDATE runs SET started = '', finished = '', seconds = 0" .dump
}

is_finished() {
    [[ $(sqlite3 "$1" 'SELECT count(finished) FROM runs' 2>/dev/null) == 1 ]]
}

started=$(date +%s%3N)
"${tune[@]}" "$folder/unbroken.db" >/dev/null 2>&1
milliseconds=$(($(date +%s%3N) - started))
results_in "$folder/unbroken.db" >"$folder/expected"

RANDOM=1
kills=0
runs=0
while ((kills < wanted)); do
    database=$folder/$((runs += 1)).db
    # The check reads a copy, so that it is lsratune that recovers the write-ahead log.
    until cp "$database" "$folder/copy.db" 2>/dev/null &&
        { cp "$database-wal" "$folder/copy.db-wal" 2>/dev/null || true; } &&
        is_finished "$folder/copy.db"; do
        delay=$((1 + milliseconds * RANDOM / 32768))
        status=0
        timeout --foreground --signal KILL "${delay}e-3" "${tune[@]}" "$database" \
            >/dev/null 2>"$folder/errors" || status=$?
        if ((status == 137)); then
            kills=$((kills + 1))
        elif ((status != 0 && status != 124)); then
            cat "$folder/errors" >&2
            exit 1
        fi
    done
    results_in "$database" | diff "$folder/expected" -
done
echo "$kills kills in $runs runs: each run stored what the unbroken one did"
