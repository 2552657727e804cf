#!/usr/bin/env bash
# Builds with a sanitizer and runs the tests. Any report fails it, also one from a worker whose
# crash a test expected.
# usage: tests/sanitize.sh asan|tsan [CTEST OPTIONS...]
set -euo pipefail
cd "$(dirname "$0")/.."

preset=${1:?asan or tsan}
reports=$PWD/build/$preset/reports
cmake --preset "$preset" --log-level=WARNING
cmake --build "build/$preset" --parallel "$(nproc)"
rm -rf "$reports"
mkdir "$reports"

# Kernels that crash on purpose must die of their signal, as they do in a release.
common=log_path=$reports/report:handle_segv=0:handle_sigbus=0:handle_sigfpe=0
common+=:allocator_may_return_null=1
# Oclgrind deletes its images through their base class.
export ASAN_OPTIONS=$common:new_delete_type_mismatch=0
export UBSAN_OPTIONS=$common:print_stacktrace=1
export LSAN_OPTIONS=suppressions=$PWD/tests/support/leaks.supp:print_suppressions=0
# Open MPI leaks, from modules that it has unloaded by then, so its ranks are not checked for that.
export OMPI_MCA_mca_base_env_list=LSAN_OPTIONS=detect_leaks=0
export TSAN_OPTIONS=$common:suppressions=$PWD/tests/support/races.supp
if [ "$preset" = tsan ]; then
    # It has too much thread-local storage for the library that capture preloads, delivers the
    # profiler's signals inside its own locks, and writes a file before the program starts.
    export GTEST_FILTER='-CaptureInTheWindow.*:Profile.*:Disks.ALimitOnTheSizeOfFilesIsAFullDisk'
    set -- "$@" --exclude-regex capture
fi
status=0
ctest --test-dir "build/$preset" --output-on-failure --parallel "$(nproc)" "${@:2}" || status=$?
if grep -rh -m 1 'SUMMARY\|runtime error' "$reports"; then
    echo "The reports are in $reports." >&2
    exit 1
fi
exit "$status"
