#!/usr/bin/env bash
# Builds Ulpbench for ARM64 on an x86-64 Debian machine, and tests it there under qemu-user.
# On an ARM64 machine itself, use bootstrap.sh.
set -euo pipefail

usage() {
    cat <<'END'
usage: packaging/arm64.sh build             the programs and the tests, in build/arm64
       packaging/arm64.sh test [NAMES]      also run the tests whose names match, such as 'base|store'
       packaging/arm64.sh compare           check that its references are those of build/release
       packaging/arm64.sh run WORDS...      give WORDS to the ARM64 ulpbench-cli of that build
END
}

root=$(cd "$(dirname "$0")/.." && pwd)
build=$root/build/arm64
export ULPBENCH_SYSROOT=$root/build/arm64-sysroot
# The same programs as the build's, each behind a script that starts qemu.
emulated=$build/emulated

# Those of bootstrap.sh that are libraries.
target_packages=(
    libc6-dev libstdc++-12-dev libgomp1
    libboost-dev libboost-context-dev libcli11-dev libfmt-dev libmuparser-dev librandom123-dev
    libtomlplusplus-dev nlohmann-json3-dev libxxhash-dev libsqlite3-dev libsqlitecpp-dev libzstd-dev
    libclang-19-dev libclang-common-19-dev llvm-19-dev zlib1g-dev libdtl-dev libfast-float-dev
    libarchive-dev libpng-dev ocl-icd-opencl-dev opencl-clhpp-headers libclblast-dev
    libvulkan-dev libshaderc-dev spirv-headers spirv-tools
    qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev libqscintilla2-qt6-dev qt6-qpa-plugins
    libopenblas0-pthread libfftw3-single3 libfftw3-double3 mesa-vulkan-drivers
    libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libmpfr-dev
)
# These only compute. The others start servers or tools of this machine, or are too slow under qemu.
usual_tests='^(accuracy|analysis|array_files|comparison|editing|engine|experiment|languages|store|timing)$'

# Unpacked and not installed, since many of them cannot stand beside this machine's own.
make_sysroot() {
    [ ! -e "$ULPBENCH_SYSROOT/complete" ] || return 0
    local apt=$ULPBENCH_SYSROOT/apt package link
    mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$ULPBENCH_SYSROOT/usr/lib"
    touch "$apt/status"
    local options=(-o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
        -o Dir::State::Lists="$apt/lists" -o Dir::State::Status="$apt/status" -o Dir::Cache="$apt")
    apt-get -qq "${options[@]}" update
    apt-get -qq "${options[@]}" install --download-only --no-install-recommends -y "${target_packages[@]}"
    for package in "$apt"/archives/*.deb; do
        dpkg-deb --extract "$package" "$ULPBENCH_SYSROOT"
    done
    find "$ULPBENCH_SYSROOT" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
        ln -sfn "$ULPBENCH_SYSROOT$(readlink "$link")" "$link"
    done
    # Debian makes this link when it installs the package.
    ln -sf openblas-pthread/libopenblas.so.0 "$ULPBENCH_SYSROOT/usr/lib/aarch64-linux-gnu/"
    rm -r "$apt"
    touch "$ULPBENCH_SYSROOT/complete"
}

write_script() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# The programs start each other, and this kernel need not know how to run ARM64 ones.
wrap_programs() {
    local program name
    rm -rf "$emulated"
    mkdir -p "$emulated"/{bin,tests,path}
    ln -s "$build/lib" "$build/share" "$emulated/"
    for program in "$build"/bin/* "$build"/tests/test_*; do
        name=$emulated/${program#"$build"/}
        ln "$program" "$name.arm64"
        write_script "$name" "exec qemu-aarch64 -cpu neoverse-n1 -L '$ULPBENCH_SYSROOT' '$name.arm64' \"\$@\""
    done
    # The cross compiler stands in for the ARM64 machine's own, at this machine's speed.
    # shellcheck disable=SC2016 # the variables are the script's
    write_script "$emulated/path/g++" 'for word; do
    shift
    [ "$word" != -mcpu=native ] || word=-mcpu=neoverse-n1
    set -- "$@" "$word"
done
exec aarch64-linux-gnu-g++ "$@"'
}

build_all() {
    "$root/packaging/bootstrap.sh" arm64
    make_sysroot
    local options=()
    if command -v ccache >/dev/null; then
        options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    fi
    cmake -S "$root" -B "$build" --preset release --log-level=WARNING "${options[@]}" \
        --toolchain "$root/packaging/cmake/arm64.cmake"
    cmake --build "$build" --parallel "$(nproc)"
    wrap_programs
}

# PoCL does not find its own files under qemu, so OpenCL has no driver there.
as_on_arm64() {
    PATH=$emulated/path:$PATH RC_PARAMS=seed=1 OCL_ICD_VENDORS=$emulated/path \
        VK_DRIVER_FILES=$ULPBENCH_SYSROOT/usr/share/vulkan/icd.d/lvp_icd.aarch64.json "$@"
}

run_tests() {
    local test name failed=()
    for test in "$emulated"/tests/test_*.arm64; do
        name=$(basename "${test%.arm64}")
        if [[ ${name#test_} =~ $1 ]]; then
            as_on_arm64 "${test%.arm64}" --gtest_brief=1 || failed+=("$name")
        fi
    done
    [ ${#failed[@]} -eq 0 ] || { echo "Failed: ${failed[*]}" >&2 && return 1; }
}

# On the emulator every error is fixed by the source and its reference, so all must be the same.
compare_references() {
    local name size kernels kernel words status=0
    local errors='.points[] | [.kernel, .precision, .status, .outputs]'
    while read -r name size kernels <&3; do
        words=(run "$name" --set "$size" --device emulator --json --quiet --db "$build/runs.db")
        for kernel in $kernels; do
            words+=(--kernel "$kernel")
        done
        "$root/build/release/bin/ulpbench-cli" "${words[@]}" | jq -e "$errors" >"$build/x86-64.json"
        as_on_arm64 "$emulated/bin/ulpbench-cli" "${words[@]}" | jq -e "$errors" >"$build/arm64.json"
        diff "$build/x86-64.json" "$build/arm64.json" && echo "$name: the same" || status=1
    done 3<<'END'
summation n=1000 cpu-serial opencl-tree cuda-tree vulkan-tree
math-functions n=200 opencl-standard cuda-standard
cancellation n=100 opencl-naive cpu-stable
matmul n=24 cuda-tiled
END
    return $status
}

case ${1:-} in
build) build_all ;;
test) build_all && run_tests "${2:-$usual_tests}" ;;
compare) compare_references ;;
run) shift && as_on_arm64 "$emulated/bin/ulpbench-cli" "$@" ;;
-h | --help) usage ;;
*) usage >&2 && exit 2 ;;
esac
