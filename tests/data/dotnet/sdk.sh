#!/bin/sh
# Stands in for the dotnet command of an SDK. A "source" is a listing, which its compiler copies to
# the assembly, and which its runtime prints where the JIT would.
case $1 in
--list-sdks) echo '10.0.100 [/sdk]' ;;
--list-runtimes) echo 'Microsoft.NETCore.App 10.0.0 [/runtime]' ;;
*/csc.dll)
    for word in "$@"; do
        case $word in
        -out:*) assembly=$(printf %s "${word#-out:}" | tr -d '"') ;;
        '"'*) cp "$(printf %s "$word" | tr -d '"')" "$assembly" ;;
        esac
    done
    ;;
*)
    shift
    cat "$@" >>"${DOTNET_JitStdOutFile:?}"
    ;;
esac
