# shellcheck shell=bash
# Completes lsratune's commands, flags and bundled names. It learns them from the program's help and
# data, and bash falls back on file names where it offers nothing.

# Prints the names of the bundled files in a folder. usage: _lsratune_bundled PROGRAM FOLDER SUFFIX
_lsratune_bundled() {
    local root file
    root=$(dirname "$(realpath "$(type -P "$1")")")/..
    for file in "$root"/{share/lsratune/,}"$2"/*"$3"; do
        if [[ -e $file ]]; then
            basename "$file" "$3"
        fi
    done
}

# usage: _lsratune_words PROGRAM CURRENT_WORD PREVIOUS_WORD
_lsratune_words() {
    local command=${COMP_WORDS[1]}
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        "$1" --help | sed -nE 's/^  ([a-z+]+) .*/\1/p'
        echo --help --version
        return
    fi

    local help
    help=$("$1" "$command" --help 2>/dev/null)
    if [[ $3 == --target ]]; then
        _lsratune_bundled "$1" configs/targets .yaml
    elif [[ $3 == --strategy ]]; then
        echo ga random local article
    elif [[ $3 == --backend ]]; then
        echo auto cpu cuda
    elif [[ $3 == -* && $help == *$'\n'"  $3 "[!\ ]* ]]; then
        return # the flag takes a path, a number or an ordering
    elif [[ $2 == -* ]]; then
        sed -nE 's/^  (-[^ ]+).*/\1/p' <<<"$help"
        echo --help
    elif [[ $command == confirm && $COMP_CWORD -gt 2 && $3 != -* ]]; then
        echo best extended
    elif [[ $command == @(tune|nightly|confirm|init|score|alloc) ]]; then
        _lsratune_bundled "$1" configs .yaml
    elif [[ $command == @(prove|rewrite) ]]; then
        _lsratune_bundled "$1" rules .pec
    fi
}

_lsratune() {
    mapfile -t COMPREPLY < <(compgen -W "$(_lsratune_words "${1/#\~/$HOME}" "$2" "$3")" -- "$2")
    # Files are as good an operand as a bundled name.
    if ((COMP_CWORD > 1 && ${#COMPREPLY[@]} > 0)) && [[ $2 != -* && $3 != --@(strategy|backend) ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$2")
    fi
}

complete -o default -F _lsratune lsratune
