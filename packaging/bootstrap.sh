#!/usr/bin/env bash
# Installs the packages that are missing, builds Ulpbench, and then runs or tests it.
set -euo pipefail

usage() {
    cat <<'EOF'
usage: packaging/bootstrap.sh run [WORDS...]   open the window, or give WORDS to ulpbench-cli
       packaging/bootstrap.sh test             run every test
       packaging/bootstrap.sh build            stop after the build
       packaging/bootstrap.sh packages         install what the build and the tests need, and stop
       packaging/bootstrap.sh servers          install sshd and Slurm, for the tests of hosts
       packaging/bootstrap.sh arm64            install the cross compiler and qemu, for arm64.sh
EOF
}

# Systems differ in what they offer. 'a|b' is the first of the two that apt knows, and 'a|' is left
# out where it has no such package: Qt's OpenGL headers and SVG plug-ins are then part of others.
build_packages=(
    g++ cmake ninja-build ccache
    libboost-dev libboost-context-dev libcli11-dev libfmt-dev libmuparser-dev librandom123-dev
    libtomlplusplus-dev nlohmann-json3-dev libxxhash-dev
    libsqlite3-dev libsqlitecpp-dev libzstd-dev
    libclang-19-dev libclang-common-19-dev llvm-19-dev lld-19 zlib1g-dev
    libdtl-dev
    libfast-float-dev libarchive-dev libpng-dev
    ocl-icd-opencl-dev opencl-clhpp-headers libclblast-dev
    libvulkan-dev libshaderc-dev spirv-headers spirv-tools
    qt6-base-dev qt6-charts-dev qt6-svg-dev 'libqt6opengl6-dev|' libqscintilla2-qt6-dev
)
run_packages=(
    pocl-opencl-icd libopenblas0-pthread libclblast1 'oclgrind|'
    libfftw3-single3 libfftw3-double3
    mesa-vulkan-drivers libopenmpi-dev openmpi-bin
    qt6-qpa-plugins 'qt6-svg-plugins|' fonts-dejavu-core openssh-client python3-numpy
)
test_packages=(
    libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libmpfr-dev
    gcc-offload-nvptx mesa-opencl-icd vulkan-validationlayers xvfb xauth xdotool strace
    clang clang-format 'clang-tidy-16|clang-tidy-19' shellcheck git
    python3-venv python3-pytest python3-pandas
)
# Debian starts these as services once they are installed, so that is never done unasked.
server_packages=(openssh-server slurmctld slurmd slurm-client munge iproute2)
arm64_packages=(g++-aarch64-linux-gnu qemu-user jq)

# A virtual package has no record.
is_offered() {
    [ -n "$(apt-cache show "$1" 2>/dev/null)" ]
}

print_missing() {
    local choices package
    for choices in "$@"; do
        package=${choices%|*}
        if [ "$package" != "$choices" ] && ! is_offered "$package"; then
            package=${choices#*|}
        fi
        if [ -n "$package" ] &&
            [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
            echo "$package"
        fi
    done
}

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "Without apt, install the equivalents of these Debian packages yourself: ${*%|*}"
        return
    fi
    [ -n "$(print_missing "$@")" ] || return 0
    local missing as_root=()
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    # A new system knows what is offered only after this.
    "${as_root[@]}" apt-get update
    mapfile -t missing < <(print_missing "$@")
    echo "Installing ${missing[*]}"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}"
}

# build ON|OFF: with or without the tests.
build() (
    cd "$root"
    local options=(-DULPBENCH_TESTS="$1")
    if command -v ccache >/dev/null; then
        options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    fi
    cmake --preset release --log-level=WARNING "${options[@]}"
    cmake --build --preset release --parallel "$(nproc)"
)

root=$(cd "$(dirname "$0")/.." && pwd)
bin=$root/build/release/bin

case ${1:-} in
build | run)
    # Standard output belongs to the program that follows.
    install_missing "${build_packages[@]}" "${run_packages[@]}" >&2
    build OFF >&2
    [ "$1" = run ] || exit 0
    shift
    if [ $# -gt 0 ]; then
        exec "$bin/ulpbench-cli" "$@"
    elif [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
        exec "$bin/ulpbench"
    else
        exec "$bin/ulpbench-cli" run matmul
    fi
    ;;
test)
    install_missing "${build_packages[@]}" "${run_packages[@]}" "${test_packages[@]}"
    build ON
    cd "$root"
    ctest --preset release --parallel "$(nproc)"
    ;;
packages) install_missing "${build_packages[@]}" "${run_packages[@]}" "${test_packages[@]}" ;;
servers) install_missing "${server_packages[@]}" ;;
arm64) install_missing "${build_packages[@]}" "${arm64_packages[@]}" ;;
-h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
