#!/usr/bin/env bash
# Times `lsratune prove` on one thread, and fails unless every rule gets the verdict it should.
set -euo pipefail

program=$1
TIMEFORMAT='%2R s in all (CPU: %2U s user, %2S s system)'

# measure VERDICT RULE...
measure() {
    local verdict=$1 output right
    shift
    time output=$("$program" prove --jobs 1 "$@" || true)
    grep -E '^\w+: ' <<<"$output"
    right=$(grep -cE "^\w+: $verdict" <<<"$output" || true)
    printf '%s of %s rules %s\n\n' "$right" $# "$verdict"
    ((right == $#))
}

measure proved rules/*.pec
measure refuted tests/data/pec/unsound/*.pec
