#include "core/backends/cuda/libraries.h"

#include "core/backends/support.h"

#include <fmt/format.h>

namespace ulpbench::cuda {
namespace {

/// In cuBLAS's default mode, where f32 is true f32 and not TF32.
class Cublas : public GpuLibrary {
public:
    Cublas(Context& context, Precision precision)
        : GpuLibrary(context, Routine::gemm, precision, toolkit_library_names("libcublas"),
                     "cuBLAS", 3),
          handle_(make("cublasCreate_v2", "cublasDestroy_v2")), room_(room_for(room_bytes)) {}

private:
    /// What cuBLAS gives itself on Hopper. With none from us, it would allocate in a timed graph.
    static constexpr std::size_t room_bytes = std::size_t{32} << 20;

    void enqueue(const BoundLaunch& launch, CUstream stream) override {
        const GemmArguments gemm(launch);
        // Choosing a stream drops the work space.
        call("cublasSetStream_v2", handle_.get(), stream);
        call("cublasSetWorkspace_v2", handle_.get(), room_, room_bytes);
        // cuBLAS is column-major, where the same memory holds the transposes: c' = b' a'.
        call(is_f64() ? "cublasDgemm_v2" : "cublasSgemm_v2", handle_.get(), 0, 0, gemm.n, gemm.m,
             gemm.k, constant(1), address(gemm.b), gemm.n, address(gemm.a), gemm.k, constant(0),
             address(gemm.c), gemm.n);
    }

    std::shared_ptr<void> handle_;
    CUdeviceptr room_;
};

class Cufft : public GpuLibrary {
public:
    Cufft(Context& context, Precision precision)
        : GpuLibrary(context, Routine::fft, precision, toolkit_library_names("libcufft"), "cuFFT",
                     2) {}

private:
    std::string prepare(const BoundLaunch& launch) override {
        constexpr int complex_f32 = 0x29;
        constexpr int complex_f64 = 0x69;
        if (const int n = VectorArguments(launch).n; !plan_ || n != n_) {
            plan_.reset();
            int plan = 0;
            call("cufftPlan1d", &plan, n, is_f64() ? complex_f64 : complex_f32, 1);
            plan_ = {new int(plan),
                     [destroy = library().get<int(int)>("cufftDestroy")](const int* made) {
                         destroy(*made);
                         delete made;
                     }};
            n_ = n;
        }
        return {};
    }

    void enqueue(const BoundLaunch& launch, CUstream stream) override {
        constexpr int forward = -1;
        const VectorArguments fft(launch);
        call("cufftSetStream", *plan_, stream);
        call(is_f64() ? "cufftExecZ2Z" : "cufftExecC2C", *plan_, address(fft.input),
             address(fft.output), forward);
    }

    std::shared_ptr<const int> plan_;
    int n_ = 0;
};

/// With the default algorithm, and no analysis of the matrix beforehand.
class Cusparse : public GpuLibrary {
public:
    Cusparse(Context& context, Precision precision)
        : GpuLibrary(context, Routine::spmv, precision, toolkit_library_names("libcusparse"),
                     "cuSPARSE", 2),
          handle_(make("cusparseCreate", "cusparseDestroy")) {}

private:
    int real_type() const { return is_f64() ? 1 : 0; }

    std::string prepare(const BoundLaunch& launch) override {
        constexpr int index_type = 2; // 32 bits
        const SpmvArguments spmv(launch);
        int entries = 0;
        spmv.row_offsets->read(std::ptrdiff_t{4} * spmv.rows,
                               std::as_writable_bytes(std::span(&entries, 1)));
        const std::int64_t rows = spmv.rows;
        const auto columns =
            static_cast<std::int64_t>(static_cast<Memory*>(spmv.x)->size() / (is_f64() ? 8 : 4));
        matrix_ = make("cusparseCreateCsr", "cusparseDestroySpMat", rows, columns,
                       std::int64_t{entries}, address(spmv.row_offsets), address(spmv.columns),
                       address(spmv.values), index_type, index_type, 0, real_type());
        x_ = make("cusparseCreateDnVec", "cusparseDestroyDnVec", columns, address(spmv.x),
                  real_type());
        y_ =
            make("cusparseCreateDnVec", "cusparseDestroyDnVec", rows, address(spmv.y), real_type());
        std::size_t bytes = 0;
        multiply("cusparseSpMV_bufferSize", &bytes);
        room_ = room_for(bytes);
        return fmt::format("{} {} {}", columns, entries, room_);
    }

    void enqueue(const BoundLaunch& /*launch*/, CUstream stream) override {
        call("cusparseSetStream", handle_.get(), stream);
        multiply("cusparseSpMV", room_);
    }

    template <class Last>
    void multiply(const char* symbol, Last last) const {
        call(symbol, handle_.get(), 0, constant(1), matrix_.get(), x_.get(), constant(0), y_.get(),
             real_type(), 0, last);
    }

    std::shared_ptr<void> handle_;
    std::shared_ptr<void> matrix_;
    std::shared_ptr<void> x_;
    std::shared_ptr<void> y_;
    CUdeviceptr room_ = 0;
};

class Cub : public GpuLibrary {
public:
    Cub(Context& context, Precision precision)
        : GpuLibrary(context, Routine::sum, precision, {build_cub_sum(context.info.cuda_arch)},
                     "CUB", 2) {}

    BuildReport report(bool /*with_assembly*/) override {
        BuildReport report{true};
        report.options = "cub::DeviceReduce::Sum";
        return report;
    }

private:
    std::string prepare(const BoundLaunch& launch) override {
        room_ = 0; // Then it only says how much it needs.
        enqueue(launch, nullptr);
        room_ = room_for(bytes_);
        return std::to_string(room_);
    }

    void enqueue(const BoundLaunch& launch, CUstream stream) override {
        const VectorArguments sum(launch);
        call(is_f64() ? "sum_f64" : "sum_f32", room_, &bytes_, address(sum.input),
             address(sum.output), sum.n, stream);
    }

    CUdeviceptr room_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace

GpuLibrary::GpuLibrary(Context& context, Routine routine, Precision precision,
                       const std::vector<std::string>& names, std::string label, int no_memory)
    : LibraryProgram(routine, precision, names, (label + " (the CUDA Toolkit)").c_str()),
      context_(context), label_(std::move(label)), no_memory_(no_memory), recording_(context.api) {}

Elapsed GpuLibrary::run(const std::vector<BoundLaunch>& launches, std::size_t repeats) {
    const BoundLaunch& launch = launches.at(0);
    return context_.timer.time(
        {identity_of(launches) + prepare(launch), repeats,
         [&](std::size_t /*index*/, CUstream stream) { enqueue(launch, stream); }},
        recording_);
}

CUdeviceptr GpuLibrary::room_for(std::size_t bytes) {
    if (!room_ || room_->size() < bytes) {
        room_.emplace(context_.api, std::max<std::size_t>(bytes, 1), 0);
    }
    return room_->address();
}

const void* GpuLibrary::constant(int value) const {
    static constexpr std::array<float, 2> narrow{0, 1};
    static constexpr std::array<double, 2> wide{0, 1};
    return is_f64() ? static_cast<const void*>(&wide.at(value)) : &narrow.at(value);
}

void GpuLibrary::require(int status) const {
    if (status == no_memory_) {
        throw Error(ErrorCode::unsupported,
                    fmt::format("the GPU has no memory left for {} to work in", label_));
    }
    if (status != 0) {
        throw Error(ErrorCode::driver, fmt::format("{} failed with status {}", label_, status));
    }
}

std::unique_ptr<Program> gpu_library(Context& context, Routine routine, Precision precision) {
    switch (routine) {
    case Routine::gemm:
        return std::make_unique<Cublas>(context, precision);
    case Routine::fft:
        return std::make_unique<Cufft>(context, precision);
    case Routine::spmv:
        return std::make_unique<Cusparse>(context, precision);
    case Routine::sum:
        break;
    }
    return std::make_unique<Cub>(context, precision);
}

} // namespace ulpbench::cuda
