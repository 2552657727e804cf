#include "tests/core/source/sources.h"

#include "tests/support/workspace.h"

#ifdef ULPBENCH_NVRTC
#include "core/backends/cuda/nvrtc/nvrtc_compiler.h"
#endif

namespace ulpbench {
namespace {

std::string nvrtc_log([[maybe_unused]] const PreparedSource& prepared) {
#ifdef ULPBENCH_NVRTC
    try {
        const cuda::Cubin cubin = cuda::Nvrtc().compile({prepared.text, prepared.entries}, 90);
        return cubin.report.diagnostics.empty() ? "" : cubin.report.log;
    } catch (const BuildError& failure) {
        return failure.report().log;
    }
#else
    return {};
#endif
}

} // namespace

bool has_nvrtc() {
#ifdef ULPBENCH_NVRTC
    return true;
#else
    return false;
#endif
}

KernelSource source_of(const std::string& path, const std::string& text, const std::string& entry) {
    const Dialect dialect = path.ends_with(".cl")   ? Dialect::opencl
                            : path.ends_with(".cu") ? Dialect::cuda
                                                    : Dialect::cpp;
    return {.dialect = dialect, .path = path, .files = {{path, text}}, .entries = {entry}};
}

PreparedSource prepared_at(const KernelSource& source, Precision precision) {
    return prepare_source(source, precision, false, engine::source_reader());
}

std::string compiler_log(Dialect dialect, const PreparedSource& prepared) {
    if (dialect == Dialect::cuda) {
        return nvrtc_log(prepared);
    }
    const Workspace workspace;
    const std::string file = workspace.write("text", prepared.text);
    const Command opencl{
        {"clang", "-fsyntax-only", "-cl-std=CL1.2", "-target", "spir64", "-x", "cl", file}};
    const Command cpp{{"g++", "-fsyntax-only", "-std=c++20", "-x", "c++", file}};
    return run_process(dialect == Dialect::opencl ? opencl : cpp, Seconds(300)).errors;
}

std::string compiler_log(const KernelSource& source, Precision precision) {
    return compiler_log(source.dialect, prepared_at(source, precision));
}

} // namespace ulpbench
