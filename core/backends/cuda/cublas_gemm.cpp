#include "core/backends/cuda/context.h"
#include "core/backends/library_gemm.h"
#include "core/backends/support.h"

#include <fmt/format.h>

namespace ulpbench::cuda {
namespace {

/// In cuBLAS's default mode, where f32 is true f32 and not TF32.
template <class Real>
class CublasGemm : public LibraryGemm {
public:
    CublasGemm(Context& context, Precision precision, const char* symbol)
        : LibraryGemm(precision, toolkit_library_names("libcublas"), "cuBLAS (the CUDA Toolkit)"),
          context_(context), gemm_(library().template get<Gemm>(symbol)) {
        void* handle = nullptr;
        require(library().template get<int(void**)>("cublasCreate_v2")(&handle));
        handle_ = {handle, library().template get<int(void*)>("cublasDestroy_v2")};
    }

    Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) override {
        const auto address = [](Buffer* buffer) { return static_cast<Memory*>(buffer)->address(); };
        const GemmArguments call(launches.at(0));
        const Real one = 1;
        const Real zero = 0;
        // cuBLAS is column-major, where the same memory holds the transposes: c' = b' a'.
        return context_.timer.time(repeats, [&](std::size_t /*index*/) {
            require(gemm_(handle_.get(), 0, 0, call.n, call.m, call.k, &one, address(call.b),
                          call.n, address(call.a), call.k, &zero, address(call.c), call.n));
        });
    }

private:
    using Gemm = int(void*, int, int, int, int, int, const Real*, CUdeviceptr, int, CUdeviceptr,
                     int, const Real*, CUdeviceptr, int);

    static void require(int status) {
        constexpr int allocation_failed = 3;
        if (status == allocation_failed) {
            throw Error(ErrorCode::unsupported, "the GPU has no memory left for cuBLAS to work in");
        }
        if (status != 0) {
            throw Error(ErrorCode::driver, fmt::format("cuBLAS failed with status {}", status));
        }
    }

    Context& context_;
    Gemm* gemm_;
    std::shared_ptr<void> handle_;
};

} // namespace

std::unique_ptr<Program> cublas_gemm(Context& context, Precision precision) {
    if (precision == Precision::f64) {
        return std::make_unique<CublasGemm<double>>(context, precision, "cublasDgemm_v2");
    }
    return std::make_unique<CublasGemm<float>>(context, precision, "cublasSgemm_v2");
}

} // namespace ulpbench::cuda
