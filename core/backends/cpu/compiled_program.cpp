#include "core/backends/cpu/compiled_program.h"

#include "core/backends/cpu/line_sampler.h"
#include "core/backends/host/host_calls.h"
#include "core/base/clock.h"
#include "core/languages/cpp/cpp.h"

#include <cfenv>

namespace ulpbench::cpu {
namespace {

/// Flush-to-zero is a mode of each thread, so it is set from inside the kernel's OpenMP team.
constexpr const char* flush_switch = R"(
extern "C" [[gnu::visibility("default")]] void ulpbench_flush_to_zero(bool on) {
    _Pragma("omp parallel")
#ifdef __aarch64__
    __builtin_aarch64_set_fpcr((__builtin_aarch64_get_fpcr() & ~(1U << 24)) | (on ? 1U << 24 : 0U));
#else
    __builtin_ia32_ldmxcsr((__builtin_ia32_stmxcsr() & ~0x8040U) | (on ? 0x8040U : 0U));
#endif
}
)";

bool has_fast_math(const std::vector<std::string>& flags) {
    return contains(flags, "-ffast-math") || contains(flags, "-Ofast");
}

/// Where an offload compiler is installed, GCC would send target regions to the GPU unasked.
HostBuild host_build(const BuildRequest& request) {
    HostBuild build = kernel_build(request, {"-fopenmp", "-foffload=disable"});
    build.compiler = request.uses_mpi ? mpi_compiler : kernel_compiler;
    return build;
}

} // namespace

CompiledProgram::CompiledProgram(const BuildRequest& request)
    : build_(host_build(request)), entries_(request.entries),
      flushes_(request.switches.flush_to_zero.value_or(has_fast_math(build_.flags))),
      code_({build_.compiler, (flushes_ ? flush_switch : "") + build_.text, build_.flags,
             build_.files},
            entries_) {}

std::vector<Parameter> CompiledProgram::parameters(std::size_t entry) {
    return code_.entry(entry).parameters;
}

Elapsed CompiledProgram::run(const std::vector<BoundLaunch>& launches, std::size_t repeats) {
    const HostCalls calls(code_, launches, [](Buffer& buffer) -> void* {
        return static_cast<HostBuffer&>(buffer).data();
    });
    // The checks that follow need the usual rounding, whatever the kernel sets.
    std::fenv_t environment;
    std::fegetenv(&environment);
    set_flushing(true);
    const Elapsed elapsed = [&] {
        const Sampled sampled;
        return Elapsed{seconds_taken([&] { calls.run(repeats); })};
    }();
    set_flushing(false);
    std::fesetenv(&environment);
    return elapsed;
}

Profile CompiledProgram::profile(const Repetition& call) {
    if (build_.compiler != kernel_compiler) {
        return {.remark = "MPI ranks are other processes, whose lines are not sampled."};
    }
    return sample_lines(code_, build_.files, [&] {
        call.restore();
        run(call.launches, call.most_repeats);
    });
}

BuildReport CompiledProgram::report(bool with_assembly) {
    BuildReport report = code_.report();
    if (with_assembly) {
        report.assembly = host_assembly(build_, entries_);
    }
    return report;
}

void CompiledProgram::set_flushing(bool on) const {
    if (flushes_) {
        code_.library().get<void(bool)>("ulpbench_flush_to_zero")(on);
    }
}

} // namespace ulpbench::cpu
