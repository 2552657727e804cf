#include "core/backends/cpu/programs.h"
#include "core/backends/host/host_code.h"
#include "core/backends/library.h"
#include "core/base/clock.h"
#include "core/base/instructions.h"
#include "core/base/text.h"
#include "core/source/tokens.h"

#include <fmt/format.h>

namespace ulpbench::cpu {
namespace {

/// The instructions that the processor has and these kernels of OpenBLAS lack; empty if none.
std::string unused_instructions(const std::string& kernels) {
    const std::string name = lower_case(kernels);
    const bool lacks_avx2 =
        in_list(name, "katmai prescott core2 penryn dunnington nehalem atom sandybridge opteron "
                      "barcelona bobcat bulldozer piledriver steamroller");
    if (has_avx512() && (lacks_avx2 || in_list(name, "haswell zen excavator"))) {
        return "AVX-512";
    }
    return lacks_avx2 && in_list("avx2", vector_instructions()) ? "AVX2" : "";
}

template <class Real>
class OpenBlas : public LibraryProgram {
public:
    OpenBlas(Routine routine, Precision precision)
        : LibraryProgram(routine, precision, {"libopenblas.so.0"}, "OpenBLAS (libopenblas0)"),
          routine_(routine), function_(library().template get<void()>(fmt::format(
                                 "cblas_{}{}", is_f64() ? 'd' : 's', name_of(routine)))),
          kernels_(library().template get<const char*()>("openblas_get_corename")()) {
        if (routine == Routine::sum) {
            require_right_sum();
        }
    }

    BuildReport report(bool with_assembly) override {
        BuildReport report = LibraryProgram::report(with_assembly);
        report.options += fmt::format(", with its {} kernels", kernels_);
        return report;
    }

    std::vector<Finding> findings() const override {
        const std::string unused = unused_instructions(kernels_);
        if (unused.empty()) {
            return {};
        }
        return {{FindingCode::slow_baseline,
                 fmt::format("OpenBLAS ran its {} kernels, which do not use this processor's {}, "
                             "so other kernels look faster beside it than they are. Set "
                             "OPENBLAS_CORETYPE to {}, or install a newer OpenBLAS.",
                             kernels_, unused, unused == "AVX2" ? "Haswell" : "SkylakeX")}};
    }

    Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) override {
        const Stopwatch watch;
        for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
            routine_ == Routine::gemm ? multiply(GemmArguments(launches.at(0)))
                                      : add_up(VectorArguments(launches.at(0)));
        }
        return {watch.seconds()};
    }

private:
    static Real* data(Buffer* buffer) {
        return reinterpret_cast<Real*>(static_cast<HostBuffer*>(buffer)->data());
    }

    void multiply(const GemmArguments& call) const {
        using Gemm = void(int, int, int, int, int, int, Real, const Real*, int, const Real*, int,
                          Real, Real*, int);
        constexpr int row_major = 101;
        constexpr int as_it_is = 111;
        reinterpret_cast<Gemm*>(function_)(row_major, as_it_is, as_it_is, call.m, call.n, call.k, 1,
                                           data(call.a), call.k, data(call.b), call.n, 0,
                                           data(call.c), call.n);
    }

    Real sum_of(int count, const Real* values) const {
        return reinterpret_cast<Real (*)(int, const Real*, int)>(function_)(count, values, 1);
    }

    void add_up(const VectorArguments& call) const {
        *data(call.output) = sum_of(call.n, data(call.input));
    }

    /// The f32 sum of OpenBLAS 0.3.21 with AVX-512 is wrong, though not for evenly spaced values.
    void require_right_sum() const {
        std::array<Real, 256> squares{};
        Real total = 0;
        for (std::size_t index = 0; index < squares.size(); ++index) {
            total += squares.at(index) = static_cast<Real>(index * index);
        }
        if (sum_of(static_cast<int>(squares.size()), squares.data()) != total) {
            throw Error(
                ErrorCode::unsupported,
                fmt::format(
                    "this OpenBLAS gives wrong sums with its {} kernels, so it is no baseline. "
                    "Install a newer one, or set OPENBLAS_CORETYPE to Haswell",
                    kernels_));
        }
    }

    Routine routine_;
    void (*function_)();
    std::string kernels_; ///< The processor family that OpenBLAS chose its code for: "Haswell".
};

} // namespace

std::unique_ptr<Program> openblas(Routine routine, Precision precision) {
    if (precision == Precision::f64) {
        return std::make_unique<OpenBlas<double>>(routine, precision);
    }
    return std::make_unique<OpenBlas<float>>(routine, precision);
}

} // namespace ulpbench::cpu
