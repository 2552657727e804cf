#include "core/base/machine.h"
#include "core/base/text.h"
#include "core/doctor/advice.h"
#include "core/doctor/areas.h"

#include <fmt/format.h>

namespace ulpbench::doctor {
namespace {

constexpr std::string_view host_trial = R"(#include <cstddef>
int main() {
    int threads = 0;
#pragma omp parallel reduction(+ : threads) num_threads(2)
    threads += 1;
    return threads > 0 ? 0 : 1;
}
)";

constexpr std::string_view reference_trial = R"(#include <cstddef>
#include <quadmath.h>
int main(int count, char**) {
    return sqrtq(4 * count) == 2 ? 0 : 1;
}
)";

Check check_host_compiler(const Examination& examination) {
    const TrialProgram trial =
        examination.try_program({"g++", "-std=gnu++20", "-fopenmp"}, host_trial);
    if (trial.works) {
        return {
            "cpu.compiler", Health::ok, {}, "g++ builds C++ kernels, with OpenMP.", trial.evidence};
    }
    return {"cpu.compiler",
            Health::failed,
            Cause::no_host_compiler,
            "g++ cannot build a trial program with OpenMP, so C++ kernels cannot run.",
            trial.evidence,
            install(examination.system, Package::host_compiler)};
}

Check check_reference_compiler(const Examination& examination) {
    const TrialProgram trial =
        examination.try_program({"g++", "-std=gnu++20", "-lquadmath"}, reference_trial);
    if (trial.works) {
        return {"cpu.reference", Health::ok, {}, "g++ builds true references, in binary128."};
    }
    return {"cpu.reference",
            Health::warning,
            Cause::no_reference_compiler,
            "g++ cannot build a trial program in binary128. OpenCL and CUDA kernels still run, but "
            "only expected values or their own f64 run can judge them.",
            trial.evidence,
            install(examination.system, Package::host_compiler)};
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
