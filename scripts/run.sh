#!/usr/bin/env bash
# What `make run` does. usage: run.sh PROGRAM OUTPUT_FOLDER CONFIG [FLAGS_FOR_TUNE]
set -euo pipefail

program=$1
database=$2/lsratune.db
site=$2/report
shift 2

show_and_run() {
    echo "\$ $program $*" >&2
    "$program" "$@"
}

# Progress shows as it happens; the results are kept to be read together at the end.
tuned=$(show_and_run tune "$@" --db "$database")
# Status 1 means that nothing beat the default, which the output says.
explained=$(show_and_run explain --db "$database") || (($? == 1))
page=$(show_and_run report --db "$database" -o "$site")

regex=$(sed --quiet 's/^Winners  //p' <<<"$explained")

printf '\n%s\n\n%s\n' "$explained" "$tuned"
echo "regex      ${regex:-none: see above}"
echo "report     $page"
