#!/bin/bash
# type_and_kill.sh PROGRAM EXPERIMENT STORE: opens the window on the current display, runs the
# experiment, types into its source, and kills the program.
set -eu

"$1" --db "$3" "$2" &
program=$!
trap 'kill -KILL $program' EXIT

# Waits up to a minute for a text to turn up in some files.
wait_for() {
    until grep -rqs "$@"; do
        ((SECONDS < 60))
        sleep 0.1
    done
}

window=$(timeout 60 xdotool search --sync --onlyvisible --name '^Scale')
xdotool windowfocus --sync "$window" mousemove --window "$window" 400 300 click 1 key ctrl+r
wait_for Scale "$3" "$3-wal"
xdotool type '// 12345'
wait_for '// 12345' "$XDG_DATA_HOME"
