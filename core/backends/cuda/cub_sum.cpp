#include "core/backends/cuda/libraries.h"
#include "core/backends/cuda/nvrtc/nvcc_compiler.h"
#include "core/base/cache.h"
#include "core/base/cuda_toolkit.h"
#include "core/base/hash.h"
#include "core/base/process.h"

#include <fmt/format.h>

namespace ulpbench::cuda {
namespace {

constexpr Seconds cub_build_limit(300);
constexpr std::size_t cub_cache_bytes = std::size_t{64} << 20;

constexpr const char* cub_source = R"(
#include <cub/device/device_reduce.cuh>
#define SUM(name, real) \
    extern "C" int name(void* room, size_t* bytes, real* x, real* total, int n, cudaStream_t on) { \
        return cub::DeviceReduce::Sum(room, *bytes, x, total, n, on); \
    }
SUM(sum_f32, float)
SUM(sum_f64, double)
)";

} // namespace

Path build_cub_sum(int architecture) {
    const std::optional<Path> nvcc = find_toolkit_program("nvcc");
    if (!nvcc) {
        throw Error(ErrorCode::unsupported,
                    "install nvcc (the CUDA Toolkit) to run this: it builds CUB's sum");
    }
    const std::string target = fmt::format("-arch=sm_{}", architecture);
    const std::string key = Hasher()
                                .add(run_process({{*nvcc, "--version"}}, cub_build_limit).output)
                                .add(target)
                                .add(cub_source)
                                .hex();
    const Cache cache("cub", cub_cache_bytes);
    if (const std::optional<std::string> hash = cache.find(key)) {
        if (const std::optional<Path> kept = cache.find_file(*hash)) {
            return *kept;
        }
    }
    const TemporaryFolder folder;
    write_scratch_file(folder.path() / "sum.cu", {cub_source});
    const ProcessResult result =
        run_process({{*nvcc, "-O2", "-std=c++17", "-shared", "-Xcompiler=-fPIC", target,
                      folder.path() / "sum.cu", "-o", folder.path() / "sum.so"},
                     {{"TMPDIR", folder.path().string()}}},
                    cub_build_limit);
    if (!result.succeeded()) {
        throw Error(ErrorCode::unsupported,
                    "nvcc cannot build CUB's sum: " + result.errors.substr(0, 500));
    }
    Path object = cache.store_file(read_file(folder.path() / "sum.so"));
    cache.try_store(key, {object.filename().string()});
    return object;
}

} // namespace ulpbench::cuda
