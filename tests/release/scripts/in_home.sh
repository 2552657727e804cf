#!/usr/bin/env bash
# Runs a shell command for a user whose home, with all settings and saved runs, is FOLDER.
# usage: in_home.sh here|recorded FOLDER COMMAND
#
# Tuning winners and reruns go by the processor's name, and the window's choices by an experiment's
# path. "recorded" makes these and the host name the same on every machine, in private namespaces.
set -euo pipefail
machine=$1 folder=$2 command=$3

case $machine in
recorded)
    exec unshare --user --map-root-user --mount --uts "$0" unshared "$folder" "$command"
    ;;
unshared)
    hostname recorder
    sed 's/^\(model name\s*:\).*/\1 Recorded CPU/' /proc/cpuinfo >"$folder/.cpuinfo"
    mount --bind "$folder/.cpuinfo" /proc/cpuinfo
    mkdir -p /tmp/ulpbench-home
    mount --bind "$folder" /tmp/ulpbench-home
    folder=/tmp/ulpbench-home
    ;;
esac

cd "$folder"
unset XDG_DATA_HOME XDG_CONFIG_HOME DISPLAY WAYLAND_DISPLAY "${!QT_@}"
export HOME=$folder TZ=UTC LC_ALL=C.UTF-8
exec bash -o pipefail -c "$command"
