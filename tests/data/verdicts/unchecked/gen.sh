#!/bin/sh
# Prints a corpus of one method that is too tangled for the checker, under any ordering.
printf 'lir 1\ntarget linux-x64\nop work cost=1\nmethod main\n'
seq -f 'local int:8 %%v%g' 0 259
printf 'block entry -> b0\nblock b0 -> b1\n'
seq -f 'work %%v%g' 0 259
for i in $(seq 259); do
    printf 'block b%d -> b%d b%d\n%%v%d = work\n' "$i" $((i + 1)) $((i - 1)) "$i"
done
printf 'block b260\nend lir\n'
