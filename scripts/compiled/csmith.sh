#!/usr/bin/env bash
# Usage: csmith.sh TARGET COUNT [FIRST_SEED]
# Checks that COUNT Csmith programs print what clang's build prints, each under an ordering of its
# own. Odd seeds run without LLVM's clean-up passes, and every third has all our options on. Programs
# that clang's build does not finish cleanly in a second are passed over, and not counted.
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

    ordering=$(random_ordering "$seed")
    ((seed % 3 != 0)) || ordering+=,resolution-cleanup=on,loop-awareness=on
    cleanup=()
    ((seed % 2 == 0)) || cleanup=(--as-allocated)
    if build "$work/program.c" "$target" "$ordering" "$work/ours" "${cleanup[@]}" -- "${flags[@]}" >/dev/null &&
        timeout 60 "${runner[@]:2}" "$work/ours" | cmp --silent - "$work/expected"; then
        agreed=$((agreed + 1))
    else
        failed=$((failed + 1))
        echo "$target: seed $seed DIFFERS under $ordering ${cleanup[*]}"
    fi
    (((agreed + failed) % 25 != 0)) || echo "$target: $((agreed + failed)) of $count done" >&2
done
echo "$target: $agreed Csmith programs agree, $failed differ"
((failed == 0))
