#!/usr/bin/env bash
# Runs cmocka programs on all cores, shows the output of those that fail, and adds up the results.
# BUILD/tests/NAME tests the program BUILD/lsratune.
set -uo pipefail

run_one() {
    local test=$1
    local started=$SECONDS
    LSRATUNE=$(realpath "${test%%/tests/*}/lsratune") CMOCKA_MESSAGE_OUTPUT=TAP \
        timeout 600 "$test" >"$test.log" 2>&1 </dev/null
    local status=$?
    # A crash or a leak fails no single case.
    if ((status != 0)) && ! grep -q '^not ok' "$test.log"; then
        echo "not ok - exit status $status" >>"$test.log"
    fi
    if ((status == 0)); then
        echo "ok      $test ($((SECONDS - started)) s)"
    else
        printf 'FAILED  %s\n%s\n' "$test" "$(grep -v '^ok' "$test.log")"
    fi
}
export -f run_one

# shellcheck disable=SC2016 # The inner shell expands $1.
printf '%s\0' "$@" | xargs --null --max-args=1 --max-procs="$(nproc)" bash -c 'run_one "$1"' _

results=$(cat "${@/%/.log}" | grep -E '^(not )?ok')
skipped=$(grep -c '# SKIP' <<<"$results")
passed=$(grep -v '# SKIP' <<<"$results" | grep -c '^ok')
failed=$(grep -v '# SKIP' <<<"$results" | grep -c '^not ok')
grep '# SKIP' <<<"$results" | sed 's/.*# SKIP/skipped/' | sort -u
if ((skipped > 0)); then
    echo "$skipped skipped"
fi
echo "$passed passed, $failed failed"
((failed == 0 && passed > 0))
