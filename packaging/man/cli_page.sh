#!/usr/bin/env bash
# Prints the manual page of the ulpbench-cli that is given, with each command's own help in it.
set -euo pipefail
cli=${1:?usage: cli_page.sh PROGRAM}

escape() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\\&&/"
}

# describe WORDS...: a section for each command below WORDS.
describe() {
    local command
    for command in $("$cli" "$@" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p'); do
        echo ".SS ${*:+$* }$command" | sed 's/-/\\-/g'
        # The help has an entry a line: two blanks, the flag, a gap, and its meaning.
        "$cli" "$@" "$command" --help | escape | awk '
            /^Usage:/ { sub(/^Usage: /, ""); print ".PP\n.B " $0; next }
            /^$/ || /^[A-Z][a-z]*:$/ || /^  \\-h,/ || /^  \\-\\-(json|db) / { next }
            /^   / { sub(/^ +/, ""); print; next }
            /^  / { sub(/^  /, ""); count = split($0, part, /  +/); print ".TP\n.B " part[1]
                    if (count > 1) print part[2]; next }
            { print }'
        describe "$@" "$command"
    done
}

while IFS= read -r line; do
    if [ "$line" = @COMMANDS@ ]; then
        describe
    else
        printf '%s\n' "$line"
    fi
done <"$(dirname "$0")/ulpbench-cli.1.in"
