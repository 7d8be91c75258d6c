#!/usr/bin/env bash
# Usage: workloads.sh TARGET TUNED WORKLOAD...
# Checks that each workload prints what clang's build of it prints: under TUNED, an ordering or a
# policy file, the default ordering, and RANDOM_COUNT random policies and orderings. Every
# other build runs without LLVM's clean-up passes.
set -euo pipefail
source scripts/compiled/common.sh

target=$1
choose_target "$target"
candidates=("$2" ABCDEFGHIJKLMNOPQ)
for ((seed = 1; seed <= ${RANDOM_COUNT:-5}; seed++)); do
    if ((seed % 4 == 1 || seed % 4 == 2)); then
        candidates+=("$(random_policy "$seed")")
    else
        candidates+=("$(random_ordering "$seed")")
    fi
done

status=0
for workload in "${@:3}"; do
    make_ir "corpus/workloads/$workload.c" "$work/program.ll" "${workload_flags[@]}"
    "${clang[@]}" "${workload_flags[@]}" -c "corpus/workloads/$workload.c" -o "$work/clang.o"
    link "$work/clang.o" "$work/clang"
    "${runner[@]}" "$work/clang" >"$work/expected" 2>/dev/null
    for index in "${!candidates[@]}"; do
        flags=()
        ((index % 2 == 0)) || flags=(--as-allocated)
        verdict=agrees
        summary=$(build "$work/program.ll" "$target" "${candidates[index]}" "$work/ours" "${flags[@]}") &&
            [[ $summary != *'could not finish'* ]] &&
            "${runner[@]}" "$work/ours" 2>/dev/null | cmp --silent - "$work/expected" ||
            verdict=DIFFERS status=1
        summary=${summary%%$'\n'*}
        echo "$target $workload ${candidates[index]%%,*}: $verdict; ${summary#*: }"
    done
done
exit $status
