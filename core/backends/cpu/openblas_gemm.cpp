#include "core/backends/cpu/programs.h"
#include "core/backends/host/host_code.h"
#include "core/backends/library_gemm.h"
#include "core/base/clock.h"

namespace ulpbench::cpu {
namespace {

template <class Real>
class OpenBlasGemm : public LibraryGemm {
public:
    OpenBlasGemm(Precision precision, const char* symbol)
        : LibraryGemm(precision, {"libopenblas.so.0"}, "OpenBLAS (libopenblas0)"),
          gemm_(library().template get<Gemm>(symbol)) {}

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
};

} // namespace

std::unique_ptr<Program> openblas_gemm(Precision precision) {
    if (precision == Precision::f64) {
        return std::make_unique<OpenBlasGemm<double>>(precision, "cblas_dgemm");
    }
    return std::make_unique<OpenBlasGemm<float>>(precision, "cblas_sgemm");
}

} // namespace ulpbench::cpu
