#!/usr/bin/env bash
# Prints COUNT random orderings of A to Q, one a line: the same ones for the same SEED and awk.
# usage: random-orderings.sh COUNT [SEED]
set -euo pipefail

awk -v count="$1" -v seed="${2:-1}" 'BEGIN {
    srand(seed)
    for (line = 0; line < count; line++) {
        left = "ABCDEFGHIJKLMNOPQ"
        while (left != "") {
            at = 1 + int(rand() * length(left))
            printf "%s", substr(left, at, 1)
            left = substr(left, 1, at - 1) substr(left, at + 1)
        }
        print ""
    }
}'
