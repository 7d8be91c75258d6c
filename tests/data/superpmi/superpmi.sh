#!/usr/bin/env bash
# A stand-in for SuperPMI's single-JIT replay: its flags, its details file and its exit codes.
# The "collection" is a text file of method names. The "JIT" is a text file of three words:
#   FAULT PATTERN LIMIT    misbehave in that way for orderings that match, LIMIT times at most
# The fault "dies" is the other way round: it works LIMIT times, and then always crashes.
# Of a list of contexts it knows only the form 1-N.
# A method's PerfScore grows with the distance of two of the letters from their best places.
set -euo pipefail

refuse() {
    echo "ERROR: $1" >&2
    exit 255
}

ordering=ABCDEFGHIJKLMNOPQ
details=
workers=
chosen=
passed_on=("$(realpath "$0")" "${TMPDIR:-/tmp}")
while (($# > 2)); do
    case $1 in
    -v | -target) shift 2 ;;
    -p)
        workers=$2
        ((workers >= 1 && workers <= 64)) || refuse "Invalid workers count specified."
        shift 2
        ;;
    -c | -compile | -matchHash)
        chosen=$2
        shift 2
        ;;
    -details)
        details=$2
        shift 2
        ;;
    -jitoption)
        [[ $2 == force ]] || refuse "The stand-in takes only forced options."
        [[ $3 != JitLsraOrdering=* ]] || ordering=${3#*=}
        passed_on+=("$3")
        shift 3
        ;;
    *) refuse "Unknown verb '$1' specified." ;;
    esac
done
[[ $2 == *.mch || $2 == *.mc ]] || refuse "The input is no .mc or .mch file."
jit=$(realpath "$1")
collection=$2

# Workers get one command line without quotes, and a stride. Their 254 is not passed on as it is.
not_started=254
if [[ -n $workers ]]; then
    [[ -z $chosen ]] || refuse "Cannot use both a stride and a list of methods."
    for word in "${passed_on[@]}" "$@"; do
        [[ $word != *[[:space:]]* ]] || refuse "Unknown verb '${word##*[[:space:]]}' specified."
    done
    not_started=255
    scratch=$(mktemp "${TMPDIR:-/tmp}/ParallelSuperPMI-XXXXXX")
    trap 'rm "$scratch"' EXIT
fi
read -r fault pattern limit <"$jit" || exit $not_started

echo "$ordering" >>"$jit.log"
runs=$(grep -cE "$pattern" "$jit.log" || true)
if [[ $fault == dies ]] && ((runs > limit)); then
    fault=crash
elif [[ ! $ordering =~ $pattern ]] || ((runs > limit)); then
    fault=none
fi
if [[ $ordering =~ [NP].*M ]]; then
    fault=assert
fi

case $fault in
crash)
    echo "stand-in: about to crash" >&2
    kill -KILL $$
    ;;
hang)
    sleep 600 &
    echo $! >"$jit.child"
    wait
    ;;
no-start) exit $not_started ;;
no-file) exit 0 ;;
garbage)
    printf '\x7fELF\xff\xfe,"\x01\n,,\n' >"$details"
    exit 0
    ;;
ignore) ordering=ABCDEFGHIJKLMNOPQ ;;
esac

awk -v ordering="$ordering" -v fault="$fault" -v last="${chosen#*-}" '
    function distance(letter, best, away) {
        away = index(ordering, substr("ABCDEFGHIJKL", letter, 1)) - best
        return away < 0 ? -away : away
    }
    BEGIN {
        printf "Context,Context size,Method full name,Tier name,Result,MinOpts,Size,Instructions,"
        printf "SpillCount,%s\r\n", fault == "no-column" ? "LoopsCloned" : "PerfScore"
    }
    last != "" && NR > last + 0 { next }
    fault == "no-rows" && NR > 5 { next }
    {
        name = $0
        gsub(/"/, "\"\"", name)
        result = "Success"
        if (fault == "assert" || (fault == "error" && NR == 2)) result = "Error"
        if (name ~ /Unrecorded/ || (fault == "miss" && NR == 2)) result = "Miss"
        score = 20 + NR + distance(5, 1) + distance(NR % 12 + 1, NR % 5 + 2) / 4
        if (result != "Success" || fault == "release" || (fault == "no-code" && NR == 2)) score = 0
        rows[++count] = sprintf("%d,4096,\"%s\",%s,%s,%s,64,0,0,%s", NR, name,
                                name ~ /Counted/ ? "Instrumented Tier1" : "FullOpts", result,
                                name ~ /Unoptimised/ ? "True" : "False",
                                fault == "bad-number" && NR == 2 ? "nan" : sprintf("%.6f", score))
        if (result == "Error") status = 1
        if (result == "Miss" && status == 0) status = 3
    }
    END {
        # Parallel workers finish in any order.
        for (i = count; i > 1; i--) printf "%s\r\n", rows[i]
        printf "%s", fault == "cut" ? substr(rows[1], 1, length(rows[1]) - 8) : rows[1] "\r\n"
        exit status
    }' "$collection" >"$details"
