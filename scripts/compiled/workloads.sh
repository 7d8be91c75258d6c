#!/usr/bin/env bash
# Usage: workloads.sh TARGET TUNED_ORDERING WORKLOAD...
# Checks that each workload prints what clang's build of it prints, under the default ordering, a
# tuned one and five random ones. Every other build runs without LLVM's clean-up passes.
set -euo pipefail
source scripts/compiled/common.sh

target=$1
choose_target "$target"
orderings=(ABCDEFGHIJKLMNOPQ "$2")
for seed in 1 2 3 4 5; do
    orderings+=("$(random_ordering $seed)")
done

status=0
for workload in "${@:3}"; do
    make_ir "corpus/workloads/$workload.c" "$work/program.ll" "${workload_flags[@]}"
    "${clang[@]}" "${workload_flags[@]}" -c "corpus/workloads/$workload.c" -o "$work/clang.o"
    link "$work/clang.o" "$work/clang"
    "${runner[@]}" "$work/clang" >"$work/expected" 2>/dev/null
    for index in "${!orderings[@]}"; do
        flags=()
        ((index % 2 == 0)) || flags=(--as-allocated)
        verdict=agrees
        summary=$(build "$work/program.ll" "$target" "${orderings[index]}" "$work/ours" "${flags[@]}") &&
            "${runner[@]}" "$work/ours" 2>/dev/null | cmp --silent - "$work/expected" ||
            verdict=DIFFERS status=1
        summary=${summary%%$'\n'*}
        echo "$target $workload ${orderings[index]}: $verdict; ${summary#*: }"
    done
done
exit $status
