#!/usr/bin/env bash
# Prints what device-peaks measures on a GPU beside clpeak's figures, and the
# bandwidth that the tuned vector sum and summation reach.
# usage: tests/bench/peaks.sh DEVICE...      such as cuda:0 opencl:nvidia
# ULPBENCH_CLI names the program; the default is the release build.
set -euo pipefail

cli=${ULPBENCH_CLI:-$(dirname "$0")/../../build/release/bin/ulpbench-cli}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
devices=()
for device in "${@:?name at least one device}"; do
    devices+=(--device "$device")
done

# measure EXPERIMENT [FLAG...]: the largest size that ran of each kernel and precision.
measure() {
    "$cli" run "$@" "${devices[@]}" --json --db "$scratch/runs.db" 2>"$scratch/progress" |
        jq -r --arg experiment "$1" '
            [.points[] | select(.time)] | group_by([.device, .kernel, .precision])[]
            | max_by(.params.n)
            | "\($experiment) \(.kernel) \(.precision) n=\(.params.n) on \(.device): \(.status), "
              + if .kernel | endswith("arithmetic") then "\(.flops_per_s / 1e9 | round) GFLOP/s"
                else "\(.bytes_per_s / 1e9 | round) GB/s" end' ||
        { cat "$scratch/progress" >&2; exit 1; }
}

measure device-peaks
# A launch's fixed cost is a smaller share of the 2 GiB that clpeak moves at a time.
measure device-peaks --kernel cuda-bandwidth --kernel opencl-bandwidth --precision f64 --set 'n=2^27'
tuned=(--kernel cuda-tuned --kernel opencl-tuned --precision f64)
measure first-kernel "${tuned[@]}" --set n=30_000_000
measure summation "${tuned[@]}" --set n=100_000_000

# clpeak would spend minutes on a CPU's driver, so it is shown only the GPU's. Debian's loader
# reads the first variable, and the Khronos loader the second.
driver=$("$cli" devices --json |
    jq -r 'first(.devices[] | select(.backend == "opencl" and .kind == "gpu")).library')
OCL_ICD_VENDORS=$driver OCL_ICD_FILENAMES=$driver \
    clpeak --global-bandwidth --compute-sp --compute-dp --use-event-timer
