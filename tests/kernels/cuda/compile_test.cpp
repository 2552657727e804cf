// NVRTC needs no GPU, so every bundled CUDA kernel is at least compiled on any machine.
#include "core/engine/engine.h"
#include "tests/kernels/catalogue.h"

#include "core/backends/cuda/nvrtc/nvrtc_compiler.h"
#include "core/base/text.h"
#include "core/experiment/plan/sweep.h"
#include "core/languages/cuda/cuda.h"

#include <gmock/gmock.h>

#include <set>

namespace ulpbench {
namespace {

/// Shared memory that a block may have, by architecture.
const std::map<int, std::size_t> shared_kib{{61, 48}, {70, 96},  {75, 64},   {80, 163}, {86, 99},
                                            {89, 99}, {90, 227}, {100, 227}, {120, 99}};

const cuda::Nvrtc& compiler() {
    static const cuda::Nvrtc nvrtc;
    return nvrtc;
}

/// Those that old_toolkits.sh asks for, or else the oldest that CUDA 13 knows.
std::vector<int> wanted_architectures() {
    std::vector<int> architectures;
    for (const std::string& word :
         split(environment_variable("ULPBENCH_TEST_ARCHITECTURES").value_or("75"), ' ')) {
        architectures.push_back(std::stoi(word));
    }
    return architectures;
}

/// Compiles each different text once, and returns the names of the files that went into them.
std::set<std::string> compile_points(const Snapshot& snapshot, const RunSettings& settings,
                                     int architecture) {
    const DeviceInfo gpu{.id = "cuda:0",
                         .driver = {Backend::cuda},
                         .kind = DeviceKind::gpu,
                         .local_bytes = 1024 * shared_kib.at(architecture),
                         .max_group = 1024,
                         .units = 40,
                         .cuda_arch = architecture};
    const Experiment experiment = parse_experiment(snapshot)->experiment;
    std::set<std::string> texts;
    std::set<std::string> files;
    for (const PointKey& key : plan_points(experiment, settings, {gpu})) {
        SCOPED_TRACE(describe(key) + " for sm_" + std::to_string(architecture));
        const Problem problem(experiment, key.params);
        const Call call = plan_call(problem, *experiment.find_kernel(key.kernel), gpu,
                                    key.precision, element_type(key.precision));
        if (call.routine || call.language != &cuda_language()) {
            continue;
        }
        for (const Launch& launch : call.launches) {
            EXPECT_LE(launch.geometry.shared_bytes, gpu.local_bytes);
        }
        const PreparedSource source =
            prepare_source(call.source, key.precision, false, engine::source_reader());
        if (!texts.insert(source.text + source.entries.back()).second) {
            continue;
        }
        try {
            const cuda::Cubin cubin = compiler().compile(
                {source.text, source.entries, call.options, {}, call.source.files}, architecture);
            EXPECT_THAT(cubin.report.diagnostics, testing::IsEmpty()) << cubin.report.log;
            for (const Launch& launch : call.launches) {
                EXPECT_EQ(cubin.kernels.at(launch.entry).parameters.size(),
                          launch.arguments.size());
            }
            files.insert(call.source.path);
        } catch (const Error& failure) {
            EXPECT_TRUE(failure.code() == ErrorCode::unsupported &&
                        key.precision == Precision::bf16)
                << failure.what();
        }
    }
    return files;
}

/// The first kernel of a source, prepared as a worker prepares it.
cuda::Cubin compile_source(const std::string& text, Precision precision, int architecture,
                           const std::vector<std::string>& options = {}) {
    KernelSource source = cuda_language().source("k.cu", {{"k.cu", text}}, {});
    source.entries = {"k"};
    source.options = options;
    const PreparedSource prepared =
        prepare_source(source, precision, false, engine::source_reader());
    return compiler().compile({prepared.text, prepared.entries, options, {}, source.files},
                              architecture);
}

void expect_every_file_compiled(const Example& example, int architecture) {
    const auto compiled = compile_points(quick_example(example.name), {}, architecture);
    for (const auto& file : std::filesystem::directory_iterator(example.file.parent_path())) {
        if (file.path().extension() == ".cu") {
            EXPECT_TRUE(compiled.contains(file.path().filename())) << file.path();
        }
    }
}

TEST(CudaSources, EveryOneCompiles) {
    for (const int architecture : wanted_architectures()) {
        for (const Example& example : bundled_examples()) {
            expect_every_file_compiled(example, architecture);
        }
    }
}

TEST(CudaSources, Bf16OnAnOldCardWorksOrIsUnsupported) {
    const std::string text = "__global__ void k(real* x) { real sum = 0; sum += x[1]; *x = sum; }";
    try {
        compile_source(text, Precision::bf16, 75);
    } catch (const Error& failure) {
        EXPECT_EQ(failure.code(), ErrorCode::unsupported) << failure.what();
    }
    EXPECT_THROW(compile_source(text + "__global__ void j() { oops; }", Precision::bf16, 75),
                 BuildError);
}

TEST(CudaSources, CooperativeGroupsBuildIn16Bits) {
    const std::string text = R"(#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;
__global__ void k(int n, real* x) {
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const real most = max(abs(x[min(n, 3)]), sqrt(x[1]));
    x[0] = cg::reduce(warp, most, cg::plus<real>()) + warp.shfl_down(most, 1) * 2;
})";
    for (const Precision precision : {Precision::f16, Precision::bf16}) {
        EXPECT_EQ(compile_source(text, precision, 80).kernels.at(0).parameters.size(), 2);
    }
}

TEST(CudaSources, HeadersWithHostCodeBuild) {
    if (!find_program("nvcc")) {
        GTEST_SKIP() << "nvcc is not installed";
    }
    const Workspace outside;
    outside.write("helpers.h", R"(#include <cuda_runtime.h>
#include <vector>
inline void wait(std::vector<int>& codes) { codes.push_back(cudaDeviceSynchronize()); }
template <class T> __device__ T twice(T x) { return x + x; })");
    const std::string text = R"(#include <cub/cub.cuh>
#include <helpers.h>
__global__ void k(int64_t n, real* x) {
    using Reduce = cub::BlockReduce<float, 64>;
    __shared__ Reduce::TempStorage room;
    x[0] = Reduce(room).Sum(twice(std::sqrt(x[threadIdx.x]) * 2) + FLT_MIN);
})";
    for (const Precision precision : {Precision::f32, Precision::f16}) {
        const cuda::Cubin cubin =
            compile_source(text, precision, 80, {"--include-path=" + outside.path().string()});
        EXPECT_THAT(cubin.image, testing::HasSubstr(cubin.kernels.at(0).symbol));
        EXPECT_EQ(cubin.kernels[0].parameters.at(1).element, element_type(precision));
        EXPECT_THAT(cubin.report.resources, testing::HasSubstr("registers"));
    }
}

TEST(CudaSources, TheTunedProductsCompileAndFitOnEveryLaterCard) {
    const RunSettings tuned{.kernels = {"cuda-tuned", "cuda-split", "cuda-residues"},
                            .params = {{"n", {4096}}}};
    for (const int architecture : {80, 86, 89, 90, 100, 120}) {
        if (!contains(compiler().architectures(), architecture)) {
            continue;
        }
        EXPECT_THAT(compile_points(quick_example("matmul"), tuned, architecture),
                    testing::UnorderedElementsAre("tuned_f32.cu", "tuned_f64.cu", "split.cu",
                                                  "residues.cu"));
    }
}

} // namespace
} // namespace ulpbench
