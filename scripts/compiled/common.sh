# shellcheck shell=bash
# What the scripts that build and run allocated code share. They run from the project's root.

lsratune=${LSRATUNE:-build/lsratune}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# shellcheck disable=SC2034 # For the scripts that read this one.
workload_flags=(-I/usr/share/duktape -I/usr/include/stb -ffp-contract=off)

# Sets `clang` and `runner` to the commands that compile for a Linux target, and run its programs.
choose_target() {
    local machine
    case $1 in
    linux-x64) machine=x86_64 clang=(--target=x86_64-linux-gnu) ;;
    linux-x86) machine=i386 clang=(--target=i686-linux-gnu -msse2 -mfpmath=sse) ;;
    linux-arm64) machine=aarch64 clang=(--target=aarch64-linux-gnu) ;;
    linux-arm) machine=arm clang=(--target=armv7-linux-gnueabihf -marm -mfpu=vfpv3-d16) ;;
    *) echo "error: programs for $1 cannot be run here" >&2 && exit 2 ;;
    esac
    clang=(clang-19 "${clang[@]}" -O2 -w)
    runner=(timeout "${time_limit:-60}")
    [[ $machine == "$(uname -m)" ]] || runner+=("qemu-$machine")
}

# link OBJECT PROGRAM
link() {
    "${clang[@]}" -fuse-ld=lld -static "$1" -lm -o "$2"
}

# make_ir SOURCE IR FLAG...: runs clang as `lsratune compile` would, once for many orderings.
make_ir() {
    "${clang[@]}" -fno-omit-frame-pointer -fno-vectorize -fno-slp-vectorize -S -emit-llvm \
        "$1" -o "$2" "${@:3}"
}

# Prints the ordering that a seed gives, the same on every machine.
random_ordering() {
    local state=$(($1 * 2654435761 % 2147483647)) letters=ABCDEFGHIJKLMNOPQ ordering='' index
    while [[ -n $letters ]]; do
        state=$((state * 48271 % 2147483647))
        index=$((state % ${#letters}))
        ordering+=${letters:index:1}
        letters=${letters:0:index}${letters:index+1}
    done
    echo "$ordering"
}

# The same for a policy: letter R, with weights of either sign, among the others, and every mechanism.
random_policy() {
    local state=$1 ordering feature policy
    ordering=$(random_ordering "$1")
    policy=${ordering:0:$1%4}R${ordering:$1%4}
    for feature in opens_saved_register eviction busy conflicts hints copy_partners join_agreement \
        memory_operand; do
        state=$(((state + 1) * 48271 % 2147483647))
        policy+=,R.$feature=$((state % 9 - 2))
    done
    echo "$policy,resolution-cleanup=on,loop-awareness=on,move-instead-of-spill=on,store-placement=on"
}

# build IR_OR_SOURCE TARGET CANDIDATE PROGRAM FLAG...: prints what `lsratune compile` did. The
# candidate is a policy file, or what --ordering takes.
build() {
    local flag=--ordering
    [[ ! -f $3 ]] || flag=--policy
    "$lsratune" compile "$1" --target "$2" "$flag" "$3" -o "$4.o" "${@:5}" && link "$4.o" "$4"
}
