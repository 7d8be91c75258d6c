#!/usr/bin/env bash
# Given the source folders in dependency order, fails if one includes a header of a later one.
set -euo pipefail

status=0
while (($# > 1)); do
    folder=$1
    shift
    later=$(IFS='|' && echo "$*")
    if grep --recursive --no-messages --line-number --extended-regexp "#include \"($later)/" "$folder"; then
        echo "error: $folder/ includes a folder that comes after it" >&2
        status=1
    fi
done
exit $status
