#!/usr/bin/env bash
# Writes the JIT's optimised code for whole assemblies to a listing, with the dotnet on PATH.
# An ASSEMBLY is a framework assembly's name, the path of a .dll, or a .cs file to compile.
# DOTNET_JitDisasm, if set, picks the methods.
set -euo pipefail

if (($# < 2)); then
    echo "usage: $0 LISTING.asm ASSEMBLY..." >&2
    exit 2
fi
listing=$1
shift

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_EnableDiagnostics=0
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

# Turns the last line "[NAME] VERSION [FOLDER]" into FOLDER/VERSION.
newest() {
    sed -nE '$s|^([^ ]+ )?([0-9][^ ]*) \[(.*)\]$|\3/\2|p'
}

sdk=$({ dotnet --list-sdks 2>/dev/null || true; } | newest)
if [[ -z $sdk ]]; then
    echo "error: found no .NET SDK" >&2
    echo "  help: put the dotnet of an SDK, version 8 or later, on PATH" >&2
    exit 3
fi
runtime=$(dotnet --list-runtimes | grep '^Microsoft.NETCore.App ' | newest)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Calls the compiler itself, so that no package is restored.
compile() {
    local references=() library
    for library in "$runtime"/System.*.dll; do
        [[ $library == *.Native.dll ]] || references+=("-reference:$library")
    done
    dotnet "$sdk/Roslyn/bincore/csc.dll" -nologo -optimize -unsafe "${references[@]}" "$@" >&2
}

compile "-out:$scratch/prepare.dll" "$(dirname "$0")/PrepareMethods.cs"
printf '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s"}}}\n' \
    "${runtime##*/}" >"$scratch/prepare.runtimeconfig.json"

assemblies=()
for assembly in "$@"; do
    if [[ $assembly == *.cs ]]; then
        library=$scratch/$(basename "$assembly" .cs).dll
        compile -target:library "-out:$library" "$assembly"
        assembly=$library
    fi
    assemblies+=("$assembly")
done

# Without precompiled code, the few framework methods that start-up runs are listed too.
DOTNET_TieredCompilation=0 DOTNET_ReadyToRun=0 DOTNET_JitDisasm=${DOTNET_JitDisasm:-*} \
    DOTNET_JitStdOutFile=$scratch/listing.asm dotnet "$scratch/prepare.dll" "${assemblies[@]}"
if [[ ! -s $scratch/listing.asm ]]; then
    echo "error: the JIT listed no method" >&2
    echo "  help: check that DOTNET_JitDisasm matches some" >&2
    exit 2
fi
mkdir -p "$(dirname "$listing")"
mv "$scratch/listing.asm" "$listing"
