#include "core/backends/cpu/programs.h"
#include "core/backends/host/host_code.h"
#include "core/backends/library_gemm.h"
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
class OpenBlasGemm : public LibraryGemm {
public:
    OpenBlasGemm(Precision precision, const char* symbol)
        : LibraryGemm(precision, {"libopenblas.so.0"}, "OpenBLAS (libopenblas0)"),
          gemm_(library().template get<Gemm>(symbol)),
          kernels_(library().template get<const char*()>("openblas_get_corename")()) {}

    BuildReport report(bool with_assembly) override {
        BuildReport report = LibraryGemm::report(with_assembly);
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
        constexpr int row_major = 101;
        constexpr int as_it_is = 111;
        const auto data = [](Buffer* buffer) { return static_cast<HostBuffer*>(buffer)->data(); };
        const GemmArguments call(launches.at(0));
        const Stopwatch watch;
        for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
            gemm_(row_major, as_it_is, as_it_is, call.m, call.n, call.k, 1, data(call.a), call.k,
                  data(call.b), call.n, 0, data(call.c), call.n);
        }
        return {watch.seconds()};
    }

private:
    using Gemm = void(int, int, int, int, int, int, Real, const void*, int, const void*, int, Real,
                      void*, int);

    Gemm* gemm_;
    std::string kernels_; ///< The processor family that OpenBLAS chose its code for: "Haswell".
};

} // namespace

std::unique_ptr<Program> openblas_gemm(Precision precision) {
    if (precision == Precision::f64) {
        return std::make_unique<OpenBlasGemm<double>>(precision, "cblas_dgemm");
    }
    return std::make_unique<OpenBlasGemm<float>>(precision, "cblas_sgemm");
}

} // namespace ulpbench::cpu
