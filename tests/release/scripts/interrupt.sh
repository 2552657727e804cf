#!/usr/bin/env bash
# Runs a command that measures gated.cpp, and presses Ctrl+C once the kernel waits at its gate.
# usage: interrupt.sh COMMAND...
set -eu

# Without job control, a background command would ignore the signal.
set -m
GATE=$PWD/gate "$@" &
program=$!
while [ ! -e gate ] && kill -0 "$program" && ((SECONDS < 120)); do
    sleep 0.02
done
rm -f gate
kill -INT "$program"
wait "$program"
