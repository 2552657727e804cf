#include "core/base/machine.h"
#include "core/base/text.h"
#include "core/doctor/advice.h"
#include "core/doctor/areas.h"

#include <fmt/format.h>

namespace ulpbench::doctor {
namespace {

/// Needs what kernels and references need: the C++ headers, OpenMP and binary128.
constexpr std::string_view host_trial = R"(#include <cstddef>
#include <quadmath.h>
int main(int count, char**) {
    int threads = 0;
#pragma omp parallel reduction(+ : threads) num_threads(2)
    threads += 1;
    return threads > 0 && sqrtq(4 * count) == 2 ? 0 : 1;
}
)";

/// Needs the vector types that only clang has.
constexpr std::string_view clang_trial = R"(#include <cstddef>
typedef __float128 pair __attribute__((ext_vector_type(2)));
int main(int count, char**) {
    const pair both = count;
    return both.yx.x == 1 ? 0 : 1;
}
)";

Check check_host_compiler(const Examination& examination) {
    const TrialProgram trial =
        examination.try_program({"g++", "-std=gnu++20", "-fopenmp", "-lquadmath"}, host_trial);
    if (trial.works) {
        return {"cpu.compiler",
                Health::ok,
                {},
                "g++ builds C++ kernels, and the references of C++ and CUDA kernels.",
                trial.evidence};
    }
    return {"cpu.compiler",
            Health::failed,
            Cause::no_host_compiler,
            "g++ cannot build a trial program, so C++ kernels cannot run, and C++ and CUDA kernels "
            "get no true reference.",
            trial.evidence,
            install(examination.system, Package::host_compiler)};
}

Check check_reference_compiler(const Examination& examination) {
    const TrialProgram trial = examination.try_program({"clang++", "-std=gnu++20"}, clang_trial);
    if (trial.works) {
        return {"cpu.clang",
                Health::ok,
                {},
                "clang++ builds the references of OpenCL kernels.",
                trial.evidence};
    }
    return {"cpu.clang",
            Health::warning,
            Cause::no_reference_compiler,
            "clang++ cannot build a trial program. OpenCL kernels still run, but their own source "
            "cannot serve as their reference.",
            trial.evidence,
            install(examination.system, Package::clang)};
}

} // namespace

Checks check_cpu(const Examination& examination) {
    return {
        {"cpu.processor",
         Health::ok,
         {},
         fmt::format("{}, with {} to use.", processor_name(), format_count(core_count(), "core"))},
        check_host_compiler(examination),
        check_reference_compiler(examination),
        examination.baseline("cpu.baseline", "OpenBLAS", {"library", "libopenblas.so.0"},
                             install(examination.system, Package::openblas))};
}

} // namespace ulpbench::doctor
