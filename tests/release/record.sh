#!/usr/bin/env bash
# Records what a release stores and answers, into kept/VERSION. Run it once for each release.
# usage: tests/release/record.sh BUILD_OR_INSTALL_FOLDER
set -euo pipefail
build=$(realpath "${1:?the folder that holds bin/ulpbench-cli}")
cd "$(dirname "$0")"

version=$("$build/bin/ulpbench-cli" --version)
export KEPT=$PWD/kept/${version##* } EXPERIMENTS=$PWD/experiments
if [ -e "$KEPT" ]; then
    echo "$KEPT exists, and what a release recorded is never replaced." >&2
    exit 2
fi
mkdir -p "$KEPT/cases"

# Stored runs name the files of the installation, so it is copied to a neutral place.
scratch=$(mktemp -d /tmp/ulpbench-XXXXXX)
trap 'rm -rf "$scratch"' EXIT
cp -rL "$build"/{bin,share} "$scratch"
mkdir "$scratch/lib"
cp -rL "$build/lib/ulpbench" "$scratch/lib"
export PATH=$scratch/bin:$PWD/scripts:$PWD/recording:$PATH XDG_CACHE_HOME=$scratch/cache

for part in steps files commands experiments saved_runs settings; do
    # shellcheck source=/dev/null
    . "recording/$part.sh"
done
echo "Recorded $KEPT"
