#!/bin/sh
# Stands in for the dotnet command. Its "program" is a listing, which it prints where the JIT would.
[ "${DOTNET_JitDisasm:-}" = '*' ] || exit 9
cat "$1" >>"${DOTNET_JitStdOutFile:?}"
