#!/usr/bin/env bash
# What `make run` does. usage: run.sh PROGRAM OUTPUT_FOLDER CONFIG [FLAGS_FOR_TUNE]
# With VERBOSE set, each command prints all that it has to say.
set -euo pipefail

program=$1
database=$2/lsratune.db
site=$2/report
shift 2

show_and_run() {
    echo "\$ $program $*" >&2
    "$program" "$@"
}

# Progress and errors go to standard error, and so still show.
step() {
    if [[ -n ${VERBOSE:-} ]]; then
        show_and_run "$@"
    else
        show_and_run "$@" >/dev/null
    fi
}

step tune "$@" --db "$database" ${VERBOSE:+--verbose}
# Status 1 means that nothing beat the default, which the summary says.
step explain --db "$database" || (($? == 1))
show_and_run report --db "$database" -o "$site" --summary
