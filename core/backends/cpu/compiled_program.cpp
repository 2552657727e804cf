#include "core/backends/cpu/programs.h"
#include "core/backends/host/host_code.h"
#include "core/backends/support.h"
#include "core/base/clock.h"

#include <fmt/format.h>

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

HostBuild host_build(const BuildRequest& request) {
    HostBuild build{compiler, request.text, {"-O3", "-march=native", "-fopenmp"}, request.files};
    build.flags.insert(build.flags.end(), request.options.begin(), request.options.end());
    apply_switch(build.flags, request.switches.fused_multiply_add, "-ffp-contract=fast",
                 "-ffp-contract=off");
    apply_switch(build.flags, request.switches.fast_math, "-ffast-math", "", {"-Ofast"});
    return build;
}

class CompiledProgram : public Program {
public:
    explicit CompiledProgram(const BuildRequest& request)
        : build_(host_build(request)), entries_(request.entries),
          flushes_(request.switches.flush_to_zero.value_or(has_fast_math(build_.flags))),
          code_(
              {compiler, (flushes_ ? flush_switch : "") + build_.text, build_.flags, build_.files},
              entries_) {}

    std::optional<std::vector<Parameter>> parameters(std::size_t entry) override {
        return code_.entry(entry).parameters;
    }

    Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) override {
        std::vector<HostArguments> arguments(launches.begin(), launches.end());
        std::vector<std::pair<decltype(HostEntry::invoke), void* const*>> calls;
        for (std::size_t index = 0; index < launches.size(); ++index) {
            calls.emplace_back(code_.entry(launches[index].entry).invoke, arguments[index].data());
        }
        // The checks that follow need the usual rounding, whatever the kernel sets.
        std::fenv_t environment;
        std::fegetenv(&environment);
        set_flushing(true);
        const Stopwatch watch;
        for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
            for (const auto& [invoke, values] : calls) {
                invoke(values, nullptr);
            }
        }
        const Elapsed elapsed{watch.seconds()};
        set_flushing(false);
        std::fesetenv(&environment);
        return elapsed;
    }

    BuildReport report(bool with_assembly) override {
        BuildReport report = build_report(code_.log(), build_.files);
        report.options = fmt::format("{}", fmt::join(build_.flags, " "));
        if (with_assembly) {
            report.assembly = host_assembly(build_, entries_);
        }
        return report;
    }

private:
    /// The address of each value, or of the pointer to each buffer.
    class HostArguments {
    public:
        explicit HostArguments(const BoundLaunch& launch) : pointers_(launch.arguments.size()) {
            for (const BoundArgument& argument : launch.arguments) {
                void*& pointer = pointers_[addresses_.size()];
                if (argument.buffer != nullptr) {
                    pointer = static_cast<HostBuffer*>(argument.buffer)->data();
                    addresses_.push_back(&pointer);
                } else {
                    addresses_.push_back(const_cast<std::byte*>(argument.value.data()));
                }
            }
        }

        void* const* data() const { return addresses_.data(); }

    private:
        std::vector<void*> pointers_;
        std::vector<void*> addresses_;
    };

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
