#!/usr/bin/env bash
# Packs the command line, the worker and the experiments of a finished build, with the libraries
# that they need, into an archive that runs from any folder.
set -euo pipefail

usage() {
    cat <<'END'
usage: packaging/portable.sh [--build FOLDER] [--output FILE] [--with PROGRAM|LIBRARY]...

  --build   a finished build (default: build/release)
  --output  the archive (default: ulpbench-VERSION-linux-x86_64.tar.gz in the build)
  --with    one more program of the build, such as tests/bench_accuracy, or one more library of
            this system, such as libopenblas.so.0
END
}

fail() {
    echo "portable.sh: $*" >&2
    exit 2
}

build=$(cd "$(dirname "$0")/.." && pwd)/build/release
output=
extras=()
while [ $# -gt 0 ]; do
    case $1 in
    --build) build=${2:?--build needs a folder} ;;
    --output) output=${2:?--output needs a file} ;;
    --with) extras+=("${2:?--with needs a name}") ;;
    -h | --help) usage && exit 0 ;;
    *) usage >&2 && exit 2 ;;
    esac
    shift 2
done
command -v patchelf >/dev/null || fail "patchelf is missing; install the package of that name"
[ -x "$build/bin/ulpbench-cli" ] || fail "$build has no ulpbench-cli; run packaging/bootstrap.sh build"

name=ulpbench-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
output=${output:-$build/$name-linux-$(uname -m).tar.gz}
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
top=$stage/$name
runtime=$top/lib/ulpbench/runtime
mkdir -p "$runtime" "$top/share/licenses"

# Every system has these, and its drivers need its own, often newer, copies.
from_the_system='^(ld-linux|lib(c|m|dl|rt|pthread|stdc\+\+|gcc_s|gomp)\.so)'

# Makes a copy look in the archive for its libraries, and brings those along.
adopt() {
    local original=$1 copy=$2 library
    # shellcheck disable=SC2016 # The loader expands $ORIGIN.
    patchelf --set-rpath '$ORIGIN/'"$(realpath --relative-to "$(dirname "$copy")" "$runtime")" "$copy"
    for library in $(patchelf --print-needed "$original"); do
        add_library "$library"
    done
}

find_library() {
    /sbin/ldconfig -p | awk -v name="$1" '$1 == name && /x86-64/ { found = $NF } END { print found }'
}

add_library() {
    local library=$1 file package
    if [[ $library =~ $from_the_system ]] || [ -e "$runtime/$library" ]; then
        return
    fi
    file=$(find_library "$library")
    [ -n "$file" ] || fail "$library is neither a program of the build nor a library of this system"
    install -m 644 "$file" "$runtime/$library"
    package=$(dpkg-query -S "*/$(basename "$(realpath "$file")")" 2>/dev/null | sed -n '1s/:.*//p') || true
    if [ -n "$package" ]; then
        cp "/usr/share/doc/$package/copyright" "$top/share/licenses/$package" || true
    fi
    adopt "$file" "$runtime/$library"
}

add_built() {
    install -D -s "$build/$1" "$top/$1"
    adopt "$build/$1" "$top/$1"
}

add_built bin/ulpbench-cli
add_built bin/ulpbench-worker
for module in "$build"/lib/ulpbench/*.so; do
    add_built "lib/ulpbench/$(basename "$module")"
done
# Servers seldom have the OpenCL baseline, and it is small.
if [ -n "$(find_library libclblast.so.1)" ]; then
    add_library libclblast.so.1
fi
for extra in "${extras[@]}"; do
    if [ -f "$build/$extra" ]; then
        add_built "$extra"
    else
        add_library "$extra"
    fi
done
cp -RL "$build/share/ulpbench" "$top/share/"

tar -C "$stage" --sort=name --owner=0 --group=0 --mode=go+rX,go-w -czf "$output" "$name"
echo "$output"
