#!/usr/bin/env bash
# Usage: csmith.sh TARGET COUNT [FIRST_SEED [TUNED]]
# Checks that COUNT Csmith programs print what clang's build prints: in turn under a random policy,
# a random ordering, and TUNED, an ordering or a policy file. Odd seeds run without LLVM's clean-up
# passes, and half keep no frame pointer. Programs that clang's build does not finish cleanly in a
# second are passed over, and not counted.
set -euo pipefail
time_limit=1
source scripts/compiled/common.sh

target=$1
count=$2
choose_target "$target"
flags=(-I/usr/include/csmith)

agreed=0
failed=0
for ((seed = ${3:-1}; agreed + failed < count; seed++)); do
    (cd "$work" && csmith --seed "$seed" --output program.c)
    "${clang[@]}" "${flags[@]}" -c "$work/program.c" -o "$work/clang.o"
    link "$work/clang.o" "$work/clang"
    "${runner[@]}" "$work/clang" >"$work/expected" 2>/dev/null || continue

    candidates=("$(random_policy "$seed")" "$(random_ordering "$seed")" "${4:-ABCDEFGHIJKLMNOPQ}")
    candidate=${candidates[seed % 3]}
    frame=-fno-omit-frame-pointer
    ((seed % 4 < 2)) || frame=-fomit-frame-pointer
    cleanup=()
    ((seed % 2 == 0)) || cleanup=(--as-allocated)
    if build "$work/program.c" "$target" "$candidate" "$work/ours" "${cleanup[@]}" \
        -- "${flags[@]}" "$frame" >"$work/summary" &&
        ! grep 'could not finish' "$work/summary" &&
        timeout 60 "${runner[@]:2}" "$work/ours" | cmp --silent - "$work/expected"; then
        agreed=$((agreed + 1))
    else
        failed=$((failed + 1))
        echo "$target: seed $seed DIFFERS or is rejected under $candidate ${cleanup[*]} $frame"
    fi
    (((agreed + failed) % 25 != 0)) || echo "$target: $((agreed + failed)) of $count done" >&2
done
echo "$target: $agreed Csmith programs agree, $failed differ"
((failed == 0))
