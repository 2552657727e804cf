#include "core/backends/cpu/programs.h"
#include "core/backends/host/host_calls.h"
#include "core/base/clock.h"

#include <cfenv>

namespace ulpbench::cpu {
namespace {

/// Flush-to-zero is a mode of each thread, so it is set from inside the kernel's OpenMP team.
constexpr const char* flush_switch = R"(
extern "C" [[gnu::visibility("default")]] void ulpbench_flush_to_zero(bool on) {
    _Pragma("omp parallel")
    __builtin_ia32_ldmxcsr((__builtin_ia32_stmxcsr() & ~0x8040U) | (on ? 0x8040U : 0U));
}
)";

bool has_fast_math(const std::vector<std::string>& flags) {
    return contains(flags, "-ffast-math") || contains(flags, "-Ofast");
}

/// Where an offload compiler is installed, GCC would send target regions to the GPU unasked.
HostBuild host_build(const BuildRequest& request) {
    return kernel_build(request, {"-fopenmp", "-foffload=disable"});
}

class CompiledProgram : public Program {
public:
    explicit CompiledProgram(const BuildRequest& request)
        : build_(host_build(request)), entries_(request.entries),
          flushes_(request.switches.flush_to_zero.value_or(has_fast_math(build_.flags))),
          code_({build_.compiler, (flushes_ ? flush_switch : "") + build_.text, build_.flags,
                 build_.files},
                entries_) {}

    std::vector<Parameter> parameters(std::size_t entry) override {
        return code_.entry(entry).parameters;
    }

    Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) override {
        const HostCalls calls(code_, launches, [](Buffer& buffer) -> void* {
            return static_cast<HostBuffer&>(buffer).data();
        });
        // The checks that follow need the usual rounding, whatever the kernel sets.
        std::fenv_t environment;
        std::fegetenv(&environment);
        set_flushing(true);
        const Stopwatch watch;
        calls.run(repeats);
        const Elapsed elapsed{watch.seconds()};
        set_flushing(false);
        std::fesetenv(&environment);
        return elapsed;
    }

    BuildReport report(bool with_assembly) override {
        BuildReport report = code_.report();
        if (with_assembly) {
            report.assembly = host_assembly(build_, entries_);
        }
        return report;
    }

    InputFiles inputs() const override { return code_.inputs(); }

private:
    void set_flushing(bool on) const {
        if (flushes_) {
            code_.library().get<void(bool)>("ulpbench_flush_to_zero")(on);
        }
    }

    HostBuild build_;
    std::vector<std::string> entries_;
    bool flushes_;
    HostCode code_;
};

} // namespace

std::unique_ptr<Program> compile_program(const BuildRequest& request) {
    return std::make_unique<CompiledProgram>(request);
}

} // namespace ulpbench::cpu
