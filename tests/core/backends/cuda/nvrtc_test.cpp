// What the launcher learns from NVRTC, which needs no GPU.
#include "core/backends/cuda/nvrtc/nvrtc_compiler.h"

#include <gmock/gmock.h>

namespace ulpbench::cuda {
namespace {

TEST(NvrtcOutput, OnlyTheKernelThatSynchronisesItsGridIsCooperative) {
    const char* text = R"(
#include <cooperative_groups.h>
__global__ void before(float* x) { x[0] = 1; }
__global__ void together(float* x) { x[0] = 1; cooperative_groups::this_grid().sync(); x[1] = 2; }
__global__ void after(float* x) { x[cooperative_groups::this_grid().thread_rank()] = 3; }
)";
    const Cubin cubin = Nvrtc().compile({text, {"before", "together", "after"}}, 75);
    EXPECT_FALSE(cubin.kernels.at(0).is_cooperative);
    EXPECT_TRUE(cubin.kernels.at(1).is_cooperative);
    EXPECT_FALSE(cubin.kernels.at(2).is_cooperative);
}

TEST(NvrtcOutput, AVirtualArchitectureGivesPtxToLoad) {
    const Cubin cubin =
        Nvrtc().compile({"__global__ void k() {}", {"k"}, {"-arch=compute_75"}}, 75);
    EXPECT_THAT(cubin.image, testing::HasSubstr(".target sm_75"));
}

} // namespace
} // namespace ulpbench::cuda
