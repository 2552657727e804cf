#include "core/backends/cuda/context.h"
#include "core/backends/library_gemm.h"
#include "core/backends/support.h"

#include <fmt/format.h>

namespace ulpbench::cuda {
namespace {

/// What cuBLAS gives itself on Hopper. With none from us, it would allocate inside a timed graph.
constexpr std::size_t workspace_bytes = std::size_t{32} << 20;

/// In cuBLAS's default mode, where f32 is true f32 and not TF32.
template <class Real>
class CublasGemm : public LibraryGemm {
public:
    CublasGemm(Context& context, Precision precision, const char* symbol)
        : LibraryGemm(precision, toolkit_library_names("libcublas"), "cuBLAS (the CUDA Toolkit)"),
          context_(context), gemm_(library().template get<Gemm>(symbol)),
          set_stream_(library().template get<SetStream>("cublasSetStream_v2")),
          set_workspace_(library().template get<SetWorkspace>("cublasSetWorkspace_v2")),
          workspace_(context.api, workspace_bytes, 0), recording_(context.api) {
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
        const auto enqueue = [&](std::size_t /*index*/, CUstream stream) {
            // Choosing a stream drops the workspace.
            require(set_stream_(handle_.get(), stream));
            require(set_workspace_(handle_.get(), workspace_.address(), workspace_.size()));
            require(gemm_(handle_.get(), 0, 0, call.n, call.m, call.k, &one, address(call.b),
                          call.n, address(call.a), call.k, &zero, address(call.c), call.n));
        };
        return context_.timer.time({identity_of(launches), repeats, enqueue}, recording_);
    }

private:
    using Gemm = int(void*, int, int, int, int, int, const Real*, CUdeviceptr, int, CUdeviceptr,
                     int, const Real*, CUdeviceptr, int);
    using SetStream = int(void*, CUstream);
    using SetWorkspace = int(void*, CUdeviceptr, std::size_t);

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
    SetStream* set_stream_;
    SetWorkspace* set_workspace_;
    Memory workspace_;
    std::shared_ptr<void> handle_;
    Recording recording_;
};

} // namespace

std::unique_ptr<Program> cublas_gemm(Context& context, Precision precision) {
    if (precision == Precision::f64) {
        return std::make_unique<CublasGemm<double>>(context, precision, "cublasDgemm_v2");
    }
    return std::make_unique<CublasGemm<float>>(context, precision, "cublasSgemm_v2");
}

} // namespace ulpbench::cuda
