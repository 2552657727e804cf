#!/usr/bin/env bash
# Measures the figures of docs/performance.md, which names the part for each.
# usage: tests/bench/all.sh [PART...]      the default is every part that this machine can run
# It needs a finished `packaging/bootstrap.sh test`, jq, and an otherwise idle machine.
set -euo pipefail
cd "$(dirname "$0")"

build=${ULPBENCH_BUILD:-$PWD/../../build/release}
export ULPBENCH_CLI=$build/bin/ulpbench-cli
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

has_cuda() {
    "$ULPBENCH_CLI" devices --json | jq -e 'any(.devices[]; .id == "cuda:0")' >/dev/null
}

# Each default sweep with empty caches, as a new user meets it; then matmul's with warm ones.
sweeps() {
    local name TIMEFORMAT='%1R s'
    for name in $("$ULPBENCH_CLI" examples --json | jq -r '.examples[].name') matmul; do
        printf '%-20s' "$name"
        time XDG_CACHE_HOME=$scratch/$name "$ULPBENCH_CLI" run "$name" --db "$scratch/runs.db" \
            >/dev/null 2>&1
    done 2>&1
}

run_part() {
    case $1 in
    peers) python3 peers/peers.py "$ULPBENCH_CLI" ;;
    production) python3 production/references.py "$ULPBENCH_CLI" ${ULPBENCH_EARLIER_CLI:+"$ULPBENCH_EARLIER_CLI"} ;;
    production_gpu) python3 production/references.py "$ULPBENCH_CLI" --gpu ;;
    peaks) ./peaks.sh cuda:0 opencl:nvidia ;;
    clock) python3 clock/versus_nsight.py --cli "$ULPBENCH_CLI" ;;
    do_bench) "${ULPBENCH_PYTHON:-python3}" do_bench/versus_do_bench.py "$ULPBENCH_CLI" ;;
    large) "$ULPBENCH_CLI" run ./large --device cuda --device opencl:nvidia --db "$scratch/runs.db" ;;
    sweeps) sweeps ;;
    doctor) time "$ULPBENCH_CLI" doctor --db "$scratch/runs.db" | tail -n 1 ;;
    window) xvfb-run -a -s '-screen 0 1920x1080x24' "$build/tests/bench_window" ;;
    verdicts) python3 verdicts/calibrate.py "$ULPBENCH_CLI" ;;
    scaling) python3 scaling/scaling.py "$ULPBENCH_CLI" ;;
    mutants) python3 -B mutants/mutants.py "$ULPBENCH_CLI" ;;
    digits) python3 -B digits/digits.py "$ULPBENCH_CLI" ;;
    tracing) python3 -B digits/speed.py "$ULPBENCH_CLI" ;;
    narrowing) "$ULPBENCH_CLI" mend kepler --device cuda --precision f64 --set n=4e6 --digits 9 ;;
    edit) python3 edit/edit.py "$ULPBENCH_CLI" ${ULPBENCH_EARLIER_CLI:+"$ULPBENCH_EARLIER_CLI"} ;;
    checks) python3 checks/checks.py "$ULPBENCH_CLI" ;;
    capture) python3 capture/listing.py "$ULPBENCH_CLI" "$build/tests/opencl_program" many ;;
    capture_cuda)
        nvcc -arch=native -DGAIN=3 -o "$scratch/built" ../app/capture/cuda_programs/built.cu
        python3 capture/listing.py "$ULPBENCH_CLI" "$scratch/built" many
        ;;
    package)
        python3 -m venv "$scratch/package"
        "$scratch/package/bin/pip" install --quiet numpy
        PYTHONPATH=$build/python "$scratch/package/bin/python" -B package/overhead.py
        ;;
    kills) ULPBENCH_KILLS=100 "$build/tests/test_saved_runs" --gtest_filter='*Kill*' ;;
    tuner)
        python3 -m venv "$scratch/venv"
        "$scratch/venv/bin/pip" install --quiet kernel_tuner pyopencl
        "$scratch/venv/bin/python" tuner/versus_kernel_tuner.py "$ULPBENCH_CLI"
        ;;
    accuracy | reference | array_files | cache | store | remote | soak) "$build/tests/bench_$1" ;;
    *) echo "all.sh: there is no part '$1'" >&2 && exit 2 ;;
    esac
}

if [ $# -eq 0 ]; then
    set -- peers sweeps accuracy reference array_files window doctor store verdicts kills tuner \
        remote soak cache scaling mutants checks digits tracing capture package production
    if has_cuda; then
        set -- "$@" peaks clock large edit narrowing capture_cuda production_gpu
        if "${ULPBENCH_PYTHON:-python3}" -c 'import torch, triton' 2>/dev/null; then
            set -- "$@" do_bench
        fi
    fi
fi
for part in "$@"; do
    echo "== $part"
    run_part "$part"
done
