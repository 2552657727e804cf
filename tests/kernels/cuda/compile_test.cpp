// NVRTC needs no GPU, so every bundled CUDA kernel is at least compiled on any machine.
#include "core/engine/engine.h"
#include "tests/kernels/catalogue.h"

#include "core/backends/cuda/nvrtc/nvrtc_compiler.h"
#include "core/experiment/plan/sweep.h"
#include "core/languages/cuda/cuda.h"

#include <gmock/gmock.h>

#include <set>

namespace ulpbench {
namespace {

/// Shared memory that a block may have, by architecture.
const std::map<int, std::size_t> shared_kib{{75, 64},  {80, 163},  {86, 99}, {89, 99},
                                            {90, 227}, {100, 227}, {120, 99}};

/// Compiles each different text once, and returns the names of the files that went into them.
std::set<std::string> compile_points(const Snapshot& snapshot, const RunSettings& settings,
                                     int architecture) {
    static const cuda::Nvrtc nvrtc;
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
        if (call.is_library || call.language != &cuda_language()) {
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
        const cuda::Cubin cubin = nvrtc.compile(
            {source.text, source.entries, call.options, {}, call.source.files}, architecture);
        EXPECT_THAT(cubin.report.diagnostics, testing::IsEmpty()) << cubin.report.log;
        for (const Launch& launch : call.launches) {
            EXPECT_EQ(cubin.kernels.at(launch.entry).parameters.size(), launch.arguments.size());
        }
        files.insert(call.source.path);
    }
    return files;
}

TEST(CudaSources, EveryOneCompilesForTheOldestCard) {
    for (const Example& example : bundled_examples()) {
        const std::set<std::string> compiled = compile_points(quick_example(example.name), {}, 75);
        for (const auto& file : std::filesystem::directory_iterator(example.file.parent_path())) {
            if (file.path().extension() == ".cu") {
                EXPECT_TRUE(compiled.contains(file.path().filename())) << file.path();
            }
        }
    }
}

TEST(CudaSources, TheTunedProductsCompileAndFitOnEveryLaterCard) {
    const RunSettings tuned{.kernels = {"cuda-tuned", "cuda-split"}, .params = {{"n", {4096}}}};
    for (const int architecture : {80, 86, 89, 90, 100, 120}) {
        EXPECT_THAT(compile_points(quick_example("matmul"), tuned, architecture),
                    testing::UnorderedElementsAre("tuned_f32.cu", "tuned_f64.cu", "split.cu"));
    }
}

} // namespace
} // namespace ulpbench
