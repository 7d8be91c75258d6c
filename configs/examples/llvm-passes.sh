#!/usr/bin/env bash
# An example of a fitness function: orders eight LLVM passes, and prints how many instructions each
# function is left with. usage: llvm-passes.sh ORDERING FOLDER_OF_C_FILES
set -euo pipefail

declare -A pass_of=(
    [A]=adce
    [B]=early-cse
    [C]=gvn
    [D]='instcombine<no-verify-fixpoint>'
    [E]=jump-threading
    [F]=reassociate
    [G]=simplifycfg
    [H]=sroa
)

ordering=$1
passes=verify
for ((i = 0; i < ${#ordering}; i++)); do
    passes+=,${pass_of[${ordering:i:1}]}
done

echo method,score
for source in "$2"/*.c; do
    clang-19 -O1 -Xclang -disable-llvm-passes -emit-llvm -c -o - "$source" |
        opt-19 -S -passes="$passes" |
        awk '/^define / { match($0, /@[^(]+/); name = substr($0, RSTART + 1, RLENGTH - 1); count = 0 }
             /^  [^ ]/  { count++ }
             /^}/       { print name "," count }'
done
