// f16 and bf16 for kernels that were not written with them in mind.
#include "core/engine/engine.h"
#include "tests/support/run_json.h"

#ifdef ULPBENCH_NVRTC
#include "core/backends/cuda/nvrtc/nvrtc_compiler.h"
#endif

namespace ulpbench {
namespace {

const Path activation = source_folder() / "tests/app/own_kernels/projects/activation";

/// Doubling is exact, and dividing by three is one rounding: half a unit of that type at most.
void expect_right_in_16_bits(const Json& run, std::size_t points) {
    expect_all_ok(run, points);
    for (const Json& point : run["points"]) {
        EXPECT_EQ(point["outputs"]["doubled"]["max_ulp"], 0) << point;
        EXPECT_GT(point["outputs"]["thirds"]["max_ulp"], 0.3) << point;
        EXPECT_LE(point["outputs"]["thirds"]["max_ulp"], 0.5) << point;
    }
}

TEST(ShortFloats, RunOnTheCpuAndInOpenClAndSayWhereTheyAreOnlyStored) {
    const Json run = run_json({}, {activation, "--device", "cpu", "--device", pocl_device});
    expect_right_in_16_bits(run, 4);
    for (const Json& point : run["points"]) {
        const bool is_labelled = point["findings"].dump().find("storage_only") != std::string::npos;
        if (point["precision"] == "bf16" || point["kernel"] == "cpu") {
            EXPECT_EQ(is_labelled, point["precision"] == "bf16") << point;
        }
    }
}

TEST(ShortFloats, RunInOpenClWithHalfArithmetic) {
    const ProcessResult result =
        Workspace().cli({"run", "first-kernel", "--json", "--precision", "f16", "--set", "n=100",
                         "--kernel", "opencl-plain", "--device", "opencl:clover"},
                        {{"LP_CL", "1"}});
    if (result.exit.code == 3) {
        GTEST_SKIP() << "needs Mesa's Clover";
    }
    const Json point = Json::parse(result.output).at("points").at(0);
    EXPECT_EQ(point["status"], "ok");
    EXPECT_THAT(point["findings"].dump(), testing::Not(testing::HasSubstr("storage_only")));
}

TEST(ShortFloats, RunInCuda) {
    if (!has_cuda_device()) {
        GTEST_SKIP() << "needs a CUDA device";
    }
    expect_right_in_16_bits(run_json({}, {activation, "--device", "cuda"}), 2);
}

TEST(ShortFloats, CompileToCudasOwnInstructions) {
#ifdef ULPBENCH_NVRTC
    const KernelSource source{.dialect = Dialect::cuda,
                              .path = "k.cu",
                              .files = {{"k.cu", read_text(activation / "activate.cu")}},
                              .entries = {"activate"}};
    for (const Precision precision : {Precision::f16, Precision::bf16}) {
        const PreparedSource prepared =
            prepare_source(source, precision, false, engine::source_reader());
        const cuda::Cubin cubin = cuda::Nvrtc().compile({prepared.text, prepared.entries}, 90);
        EXPECT_THAT(cubin.report.assembly,
                    testing::HasSubstr("mul." + std::string(name_of(precision))));
        EXPECT_EQ(cubin.kernels.at(0).parameters.at(0).element, element_type(precision));
    }
#else
    GTEST_SKIP() << "needs the CUDA Toolkit";
#endif
}

TEST(ShortFloats, WhatCannotBeStoredNarrowIsRefusedAtItsLine) {
    for (const char* text : {"typedef struct { real x; } P;\nkernel void k(global P* p) {}",
                             "kernel void k(global real4* y) {\ny[0].x = 1; }"}) {
        const KernelSource source{Dialect::opencl, "k.cl", {{"k.cl", text}}, {}, {}, {"k"}};
        EXPECT_THAT([&] { prepare_source(source, Precision::bf16, true, engine::source_reader()); },
                    testing::ThrowsMessage<Error>(
                        testing::StartsWith("k.cl:2: this device only stores bf16")));
    }
}

} // namespace
} // namespace ulpbench
