# shellcheck shell=bash
# Completion for ulpbench-cli. Commands and flags come from the program's own help.

_ulpbench_cli() {
    local cli=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} path=() words=
    if [ "$COMP_CWORD" -gt 1 ]; then
        path=("$command")
    fi
    if [ "$command" = hosts ] && [ "$COMP_CWORD" -gt 2 ]; then
        path+=("${COMP_WORDS[2]}")
    fi
    if [ "$command" = capture ] && [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]]; then
        # What follows is the user's program, and then its own arguments.
        COMPREPLY=()
        if [ "$previous" = -- ]; then
            mapfile -t COMPREPLY < <(compgen -c -- "$current")
        fi
        return
    elif [[ $current == -* ]]; then
        words=$("$cli" "${path[@]}" --help 2>/dev/null | grep -oE '^  (-[a-z],)?--[a-z-]+' | grep -oE -- '--.*')
    elif [ "$COMP_CWORD" -eq 1 ] || [ "$previous" = hosts ]; then
        words=$("$cli" "${path[@]}" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p')
    else
        case $previous in
        --device) words="cpu opencl cuda vulkan emulator" ;;
        --warp-size) words="32 64" ;;
        --cuda-arch) words="70 75 80 86 89 90 100 120" ;;
        --precision) words="f16 bf16 f32 f64" ;;
        --template) words="element-wise reduction stencil rows blank" ;;
        --across) words="device precision kernel" ;;
        --source | -I) compopt -o dirnames 2>/dev/null ;;
        --host | remove | install) words=$(_ulpbench_names "$cli" hosts) ;;
        run | tune | trace | profile | mend | hunt | explain | check-memory)
            words=$(_ulpbench_names "$cli" examples)
            compopt -o plusdirs 2>/dev/null
            ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

_ulpbench_names() {
    "$1" "$2" --json 2>/dev/null | sed -n 's/^ *"name": "\([A-Za-z0-9._-]*\)".*/\1/p'
}

complete -o default -F _ulpbench_cli ulpbench-cli
