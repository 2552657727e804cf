# shellcheck shell=bash
# For in_window.sh: changes the settings of the window at its first launch, as a user would.
# The tool bar is worked from right to left, since a choice moves all that follows it.

click() {
    xdotool mousemove --window "${window:?}" "$1" "$2" click 1 sleep 0.7
}

wait_for xdotool search --onlyvisible --name '^Set up' windowfocus --sync
press Escape
xdotool windowfocus --sync "$window" windowsize --sync "$window" 1200 800 sleep 5

click 710 39 # n = 4, a time limit of 20 s and a cold cache
press 4 Tab 2 0 Tab space Escape
click 590 39 # the first kernel only
press Tab Tab space Escape
click 505 39 # no f64
click 250 39 # no PoCL
click 197 128
press Escape

click 529 75 # an unsaved edit of weight.h
click 400 300
xdotool type '// 12345'
click 1032 75 # the Tune tab
xdotool mousemove --window "$window" 600 400 mousedown 1 mousemove_relative 40 0 mouseup 1
press ctrl+equal ctrl+equal ctrl+b alt+v d
