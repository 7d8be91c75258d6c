#!/usr/bin/env bash
# Prints the man page: lsratune.1.in, with each command's help put in. usage: man-page.sh PROGRAM
set -euo pipefail

program=$1
template=$(dirname "$0")/lsratune.1.in

describe() {
    echo ".SS $1"
    "$program" "$1" --help | sed --regexp-extended \
        -e '/^$/d; s/\\/\\e/g; s/-/\\-/g; 1s/$/./' \
        -e 's/^usage: (.*)/.PP\n\\fB\1\\fR/' \
        -e 's/^  ([^ ]+)( [^ ]+)?  +(.*)/.TP\n\\fB\1\\fI\2\\fR\n\\\&\3/' \
        -e 's/^example: (.*)/.PP\n.EX\n$ \1\n.EE/'
}

version=$("$program" --version | sed --quiet 1p)
sed -e "s/@VERSION@/$version/" -e '/^@COMMANDS@$/,$d' "$template"
for command in $("$program" --help | sed --quiet --regexp-extended 's/^  ([a-z+]+) .*/\1/p'); do
    describe "$command"
done
sed '1,/^@COMMANDS@$/d' "$template"
