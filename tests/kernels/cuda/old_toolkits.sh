#!/usr/bin/env bash
# Compiles every bundled .cu with older NVRTCs from NVIDIA's own wheels, for sm_61 to sm_90.
# usage: tests/kernels/cuda/old_toolkits.sh [11.8] [12.0] [12.9]      the default is all three
# It needs a finished `packaging/bootstrap.sh test` and pip, and no GPU.
set -euo pipefail
cd "$(dirname "$0")/../../.."

build=${ULPBENCH_BUILD:-$PWD/build/release}
export ULPBENCH_TEST_ARCHITECTURES=${ULPBENCH_TEST_ARCHITECTURES:-61 70 75 80 86 89 90}

# The versions of the wheels nvrtc, runtime, nvcc (for its headers) and cccl.
declare -A versions=(
    [11.8]="11.8.89 11.8.89 11.8.89 11.8.89"
    [12.0]="12.0.140 12.0.146 12.0.140 12.0.140"
    [12.9]="12.9.86 12.9.79 12.9.86 12.9.27"
)

# Lays the wheels out as one Toolkit.
install_toolkit() {
    local release=$1 toolkit=$2 major=${1%.*} nvrtc runtime nvcc cccl
    read -r nvrtc runtime nvcc cccl <<<"${versions[$release]:?is not 11.8, 12.0 or 12.9}"
    rm -rf "$toolkit"
    python3 -m pip install --quiet --no-deps --no-compile --target "$toolkit/wheels" \
        "nvidia-cuda-nvrtc-cu$major==$nvrtc" "nvidia-cuda-runtime-cu$major==$runtime" \
        "nvidia-cuda-nvcc-cu$major==$nvcc" "nvidia-cuda-cccl-cu$major==$cccl"
    mkdir "$toolkit/include"
    for headers in "$toolkit"/wheels/nvidia/*/include; do
        cp -r "$headers/." "$toolkit/include"
    done
    mv "$toolkit/wheels/nvidia/cuda_nvrtc/lib" "$toolkit/lib64"
}

[ $# -gt 0 ] || set -- 11.8 12.0 12.9
status=0
for release in "$@"; do
    echo "== NVRTC $release"
    toolkit=$build/old-toolkits/$release
    [ -d "$toolkit/lib64" ] || install_toolkit "$release" "$toolkit"
    CUDA_HOME=$toolkit LD_LIBRARY_PATH=$toolkit/lib64 \
        "$build/tests/test_kernels" --gtest_filter='CudaSources.*' --gtest_brief=1 || status=1
done
exit "$status"
