#!/usr/bin/env bash
# Fuzzes parsers under a memory cap. It needs clang-16, libclang-rt-16-dev and a release build,
# whose modules have Clang and shaderc.
# usage: tests/fuzz/run.sh [SECONDS [PARSER...]]     the default is ten minutes for each parser
# Inputs that fail are left in build/fuzz/found; give one to fuzz_parsers to repeat it.
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:-600}
[ $# -gt 1 ] || set -- "$seconds" experiment source shader ptx logs data message ulprun
cmake --preset fuzz --log-level=WARNING
cmake --build build/fuzz --target fuzz_parsers
mkdir -p build/fuzz/lib/ulpbench
ln -srf build/release/lib/ulpbench/{emulator,shaderc}.so build/fuzz/lib/ulpbench
for parser in "${@:2}"; do
    mkdir -p "build/fuzz/corpus/$parser" build/fuzz/found
    ULPBENCH_FUZZ=$parser build/fuzz/tests/fuzz_parsers -max_total_time="$seconds" \
        -max_len=8192 -rss_limit_mb=2048 -timeout=60 \
        -artifact_prefix="build/fuzz/found/$parser-" "build/fuzz/corpus/$parser"
done
