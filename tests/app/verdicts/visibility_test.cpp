// Writes that come before a read, and that a device may still not show to it.
#include "tests/app/verdicts/trial_kernel.h"

namespace ulpbench {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST(Visibility, ABarrierFencesOnlyTheMemoryThatItNames) {
    const auto through = [](const std::string& array, const std::string& barrier) {
        return TrialKernel{"cl", fmt::format("__local float s[64]; __global float* g = y + i - t;"
                                             "{0}[t] = x[i]; {1};\n"
                                             "const float v = {0}[63 - t] / 3;"
                                             "barrier(CLK_LOCAL_MEM_FENCE); y[i] = v;",
                                             array, barrier)};
    };
    EXPECT_THAT(through("g", "barrier(CLK_LOCAL_MEM_FENCE)").printed(),
                HasSubstr("no fence makes that write visible"));
    EXPECT_THAT(findings_of(through("s", "barrier(CLK_GLOBAL_MEM_FENCE)").point()),
                Contains("race:3"));
    expect_clean(through("g", "barrier(CLK_GLOBAL_MEM_FENCE)"));
    expect_clean(through("g", "mem_fence(CLK_GLOBAL_MEM_FENCE); barrier(CLK_LOCAL_MEM_FENCE)"));
    expect_clean(through("s", "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)"));
}

TEST(Visibility, AnAtomicPublishesToOtherBlocksOnlyAfterAFence) {
    const auto last_block_adds = [](const std::string& ticket) {
        return TrialKernel{.ending = "cu",
                           .body = "if (t > 0) return; y[blockIdx.x] = x[i]; unsigned n;"
                                   "unsigned* const count = (unsigned*)&y[3]; " +
                                   ticket +
                                   "\nif (n == 1) { y[2] = y[0] + y[1]; atomicExch(count, 0); }",
                           .y = "shape = [4], fill = 0"};
    };
    for (const char* racy :
         {"n = atomicAdd(count, 1);", "__threadfence_block(); n = atomicAdd(count, 1);",
          "n = atomicAdd(count, 1); __threadfence();"}) {
        EXPECT_THAT(last_block_adds(racy).printed(), HasSubstr("Call __threadfence()")) << racy;
    }
    for (const char* sound :
         {"__threadfence(); n = atomicAdd(count, 1);",
          "n = __nv_atomic_fetch_add(count, 1, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);",
          R"(asm volatile("membar.gl;"); n = atomicAdd(count, 1);)",
          R"(asm volatile("atom.acq_rel.gpu.add.u32 %0, [%1], 1;" : "=r"(n) : "l"(count));)"}) {
        expect_clean(last_block_adds(sound));
    }
}

TEST(Visibility, AnAsynchronousCopyMustBeWaitedFor) {
    const auto two_stages = [](const std::string& waiting, const std::string& read) {
        return TrialKernel{
            "cu", "#include <cuda_pipeline.h>\n"
                  "__global__ void k(const float* x, float* y) { __shared__ float s[2][64];"
                  "const int t = threadIdx.x, i = blockIdx.x * 64 + t;"
                  "for (int b = 0; b < 2; ++b) {"
                  "__pipeline_memcpy_async(&s[b][t], x + i, 4); __pipeline_commit(); }" +
                      waiting + "\ny[i] = " + read + " / 3; __pipeline_wait_prior(0); }"};
    };
    expect_clean(two_stages("__pipeline_wait_prior(1);", "s[0][t]"));
    expect_clean(two_stages("__pipeline_wait_prior(0); __syncthreads();", "s[1][63 - t]"));
    for (const auto& [waiting, read] :
         Named<std::string>{{"__syncthreads();", "s[0][t]"},
                            {"__pipeline_wait_prior(1);", "s[1][t]"},
                            {"__syncthreads(); __pipeline_wait_prior(0);", "s[0][t & 31]"}}) {
        EXPECT_THAT(findings_of(two_stages(waiting, read).point()), Contains("race:3")) << waiting;
    }
}

TEST(Visibility, AnAtomicForOneBlockOrdersNoOther) {
    const auto adding_to = [](const std::string& place) {
        return TrialKernel{.ending = "cu",
                           .body = "atomicAdd_block(" + place + ", x[i]);",
                           .y = "shape = [2], fill = 0"};
    };
    expect_clean(adding_to("y + blockIdx.x"));
    EXPECT_THAT(adding_to("y + t % 2").printed(), HasSubstr("atomic only within its block"));
}

TEST(Visibility, TheReadOnlyCacheSeesNoWriteOfItsLaunch) {
    expect_clean({.ending = "cu",
                  .body = "y[i] = __ldg(y + i) + __ldg(x + i) / 3;",
                  .y = "shape = [128], fill = 1"});
    const TrialKernel stale{"cu", "y[i] = x[i]; __syncthreads();\nconst float v = __ldg(y + (i ^ "
                                  "1)); __syncthreads(); y[i] = v / 3;"};
    EXPECT_THAT(findings_of(stale.point()), Contains("race:3"));
}

TEST(Visibility, TheSourceOfACopyMustStayUntilTheWait) {
    const auto with = [](const std::string& ending) {
        return TrialKernel{"cl",
                           "__local float s[64]; s[t] = x[i] / 3; barrier(CLK_LOCAL_MEM_FENCE);"
                           "event_t e = async_work_group_copy(y + i - t, s, 64, 0);\n" +
                               ending};
    };
    expect_clean(with("wait_group_events(1, &e); s[t] = 0;"));
    EXPECT_THAT(with("barrier(CLK_LOCAL_MEM_FENCE); s[t] = 0; wait_group_events(1, &e);").printed(),
                HasSubstr("may still be reading it"));
}

TEST(Visibility, ACopyByAGroupMustBeWaitedFor) {
    const auto after = [](const std::string& waiting) {
        return TrialKernel{
            "cl", "__local float s[64]; event_t e = async_work_group_copy(s, x + i - t, 64, 0);" +
                      waiting + "\ny[i] = s[t] / 3;"};
    };
    expect_clean(after("wait_group_events(1, &e);"));
    EXPECT_THAT(after("barrier(CLK_LOCAL_MEM_FENCE);").printed(),
                HasSubstr("the asynchronous copy on line 2"));
}

} // namespace
} // namespace ulpbench
