#!/usr/bin/env bash
# Usage: calibration.sh CSV WORKLOAD...
# Does PerfScore predict real cost? Builds each workload under 30 orderings, with static and with
# profiled weights. Writes every measurement to CSV, and prints rank correlations. TIMER may hold a
# command, such as 'taskset -c 1', to run the timing under. See docs/results.md.
set -euo pipefail
source scripts/compiled/common.sh

if [[ $(uname -m) != x86_64 ]]; then
    echo "error: the calibration times linux-x64 programs, and this machine is $(uname -m)" >&2
    exit 2
fi
csv=$1
choose_target linux-x64
read -ra timer <<<"${TIMER:-}"
timing_rounds=3
timing_repeats=5

# The default, the seven published winners, and random ones.
orderings=(ABCDEFGHIJKLMNOPQ EHPDGAJCBNKOLFIMQ PEHDCGAIJNLKOBFMQ EHDCFPGJBIALNOKMQ APCDEGHNIOFJKLBMQ
    HGIDJNLCPOBKAEFMQ HDGAECNIPLBOFKJMQ HECDBFGIANLOKJMPQ)
for seed in {1..22}; do
    orderings+=("$(random_ordering "$seed")")
done

# Leaves static.ll and profiled.ll, and what the program should print.
prepare() {
    local source=corpus/workloads/$1.c
    "${clang[@]}" "${workload_flags[@]}" -fprofile-generate "$source" -lm -o "$work/instrumented"
    LLVM_PROFILE_FILE=$work/raw "$work/instrumented" >"$work/expected" 2>/dev/null
    llvm-profdata-19 merge "$work/raw" -o "$work/profile"
    make_ir "$source" "$work/static.ll" "${workload_flags[@]}"
    make_ir "$source" "$work/profiled.ll" "${workload_flags[@]}" -fprofile-use="$work/profile"
}

# Prints "GEOMEAN,TOTAL" for an ordering of program.lir.
perfscore() {
    "$lsratune" score "$work/program.lir" --ordering "$1" --jobs 1 --json |
        awk -F '[:,]' '/"geomean"/ { geomean = $2 + 0 } /"total"/ { total = $2 + 0 }
                       END { printf "%.9g,%.12g", geomean, total }'
}

# Prints how many instructions the program runs. Identical programs are counted once.
count_instructions() {
    local counted
    counted=$work/counted-$(md5sum <"$1.o" | cut -d ' ' -f 1)
    if [[ ! -e $counted ]]; then
        valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file="$counted" "$1" 2>/dev/null |
            cmp - "$work/expected"
    fi
    sed -n 's/^summary: //p' "$counted"
}

# Prints "PROGRAM,FIELD..." for each build of a workload.
build_all() {
    local weights ordering scores program instructions
    for weights in static profiled; do
        "$lsratune" import "$work/$weights.ll" --target linux-x64 -o "$work/program.lir" >/dev/null
        for ordering in "${orderings[@]}"; do
            scores=$(perfscore "$ordering")
            program=$work/programs/$weights-$ordering
            build "$work/$weights.ll" linux-x64 "$ordering" "$program" >/dev/null
            instructions=$(count_instructions "$program")
            echo "$program,$1,$weights,$ordering,$scores,$instructions"
        done
    done
}

# Prints "PROGRAM,MICROSECONDS". The programs take turns, so that drift touches all alike.
time_all() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    "${timer[@]}" bash -c 'for _ in $(seq "$1"); do
        while IFS=, read -r program _; do
            echo "$program,$("$program" "$2" 2>&1 >/dev/null)"
        done <"$3"
    done' _ "$timing_repeats" "$timing_rounds" "$work/builds"
}

shopt -s inherit_errexit
mkdir -p "$(dirname "$csv")" "$work/programs"
echo workload,weights,ordering,geomean,total,instructions,microseconds,runner_up >"$csv"
for workload in "${@:2}"; do
    echo "$workload: building and counting ${#orderings[@]} orderings in two ways" >&2
    prepare "$workload"
    build_all "$workload" >"$work/builds"
    time_all | sort -t , -k 2n >"$work/times"
    awk -F , 'NR == FNR { if (++seen[$1] <= 2) times[$1] = times[$1] "," $2; next }
              { print substr($0, length($1) + 2) times[$1] }' "$work/times" "$work/builds" >>"$csv"
done
awk -f bench/calibration.awk "$csv"
