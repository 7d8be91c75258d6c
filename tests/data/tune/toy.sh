#!/bin/sh
# A fitness function with a known answer. usage: toy.sh ORDERING [BEST]
#
# Each of 150 methods costs more for every pair of letters that BEST (by default, the alphabet
# backwards) has the other way round. The environment spoils that in one way or another:
#   LOG     a file that gains a line for each run
#   NOISE   'method' or 'run': the ordering is ignored, and each method, or all at once, is random
#   VICTIM  a method that, unlike the rest, likes the alphabet as it is
#   FRAGILE a method that fails unless the ordering starts with A
#   CRASH   a prefix of the orderings on which the program fails
#   HANG    a file; while it exists, any ordering that does not start with A sleeps
[ -z "$LOG" ] || echo "$1" >> "$LOG"
case $1 in
"${CRASH:-none}"*) echo "assertion failed" >&2 && exit 1 ;;
A*) ;;
*) [ ! -e "$HANG" ] || { echo hanging > "$HANG" && exec sleep 60; } ;;
esac

exec awk -v ordering="$1" -v best="${2:-ZYXWVUTSRQPONMLKJIHGFEDCBA}" -v seed=$$ 'BEGIN {
    for (i = 1; i <= length(ordering); i++)
        for (j = i + 1; j <= length(ordering); j++)
            wrong += index(best, substr(ordering, i, 1)) > index(best, substr(ordering, j, 1))
    srand(seed * 7919 % 1000003)
    luck = rand()
    print "method,score"
    for (m = 0; m < 150; m++) {
        score = 100 + wrong * (1 + m % 3)
        if (ENVIRON["VICTIM"] == "m" m)
            score = 1000 - 5 * wrong
        if (ENVIRON["NOISE"] != "")
            score = 100 + 4 * (ENVIRON["NOISE"] == "run" ? luck : rand())
        if (ENVIRON["FRAGILE"] == "m" m && ordering !~ /^A/)
            print "m" m ",failed"
        else
            printf "m%d,%.6f\n", m, score
    }
}'
