#!/usr/bin/env bash
# Opens the window on a private display, works it with shell commands, and quits.
# usage: in_window.sh TITLE COMMANDS [ARGUMENTS...]
#
# COMMANDS start once the title begins with TITLE. They can use $window and the functions below.
set -euo pipefail
if [ -z "${DISPLAY:-}" ]; then
    exec xvfb-run --auto-servernum \
        --server-args="-screen 0 1400x900x24 -nolisten tcp -fbdir $PWD" "$0" "$@"
fi

# Repeats a command until it succeeds, for up to two minutes from the start.
wait_for() {
    until "$@" >/dev/null 2>&1; do
        if ((SECONDS > 120)); then
            echo "This never succeeded: $*" >&2
            return 1
        fi
        sleep 0.1
    done
}

press() {
    xdotool key --delay 100 "$@"
}

has_finished_run() {
    ulpbench-cli show last --json | grep '"complete": *true'
}

# Whether half a million pixels are dark but not black, in the file where Xvfb keeps the screen.
is_dark() {
    (($(tr -cd '\001-\077' <Xvfb_screen0 | wc -c) > 3 * 500000))
}

XDG_RUNTIME_DIR=$(mktemp -d -p "$PWD") QT_QPA_PLATFORM=xcb ulpbench "${@:3}" &
program=$!
trap 'kill "$program"' EXIT
wait_for xdotool search --onlyvisible --name "^$1"
window=$(xdotool search --onlyvisible --name "^$1")
xdotool windowfocus --sync "$window"
eval "$2"
press ctrl+q
wait_for test ! -e "/proc/$program"
trap - EXIT
wait "$program"
