// The faults that take several work-items, and the sound code that looks like them.
#include "tests/app/verdicts/trial_kernel.h"

namespace ulpbench {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST(Teamwork, AMissingBarrierIsARaceWithBothItsLines) {
    const TrialKernel kernel{"cl", "__local float s[64]; s[t] = 0; barrier(CLK_LOCAL_MEM_FENCE);\n"
                                   "s[t] = x[i];\ny[i] = s[63 - t];"};
    EXPECT_THAT(kernel.printed(),
                testing::AllOf(HasSubstr("k.cl:3: work-item 32 of group 0 changes s[32]"),
                               HasSubstr("work-item 31 of group 0 reads on line 4")));
}

TEST(Teamwork, RacesAreFoundInEachLanguage) {
    for (const TrialKernel& kernel : std::vector<TrialKernel>{
             {.ending = "cl", .body = "if (t == 0) y[0] += x[i];", .y = "shape = [1], fill = 0"},
             {"cu",
              "__shared__ float s[64]; s[t] = 1; __syncthreads(); y[i] = s[t ^ 1]; s[t] = 2;"},
             {"cl", "y[i] = 1; barrier(CLK_GLOBAL_MEM_FENCE); y[i - t] = x[i];"},
             {"cpp", "float last; _Pragma(\"omp parallel for\") "
                     "for (int i = 0; i < 128; ++i) { last = x[i]; y[i] = last; }"}}) {
        EXPECT_THAT(findings_of(kernel.point()), Contains("race:2")) << kernel.body;
    }
}

TEST(Teamwork, ABarrierThatPartOfAGroupReachesIsPrinted) {
    EXPECT_THAT(
        (TrialKernel{"cu", "y[i] = x[i];\nif (t < 32) __syncthreads();\nelse __syncthreads();"}
             .printed()),
        HasSubstr("k.cu:3: "));
    EXPECT_THAT(
        findings_of(
            TrialKernel{"cl", "y[i] = x[i];\nif (t < 32) barrier(CLK_LOCAL_MEM_FENCE);"}.point()),
        Contains("divergent_barrier:3"));
}

TEST(Teamwork, AShuffleFromALaneThatHasLeftIsWarnedOf) {
    EXPECT_THAT(findings_of(TrialKernel{"cu", "y[i] = 1; if (t >= 8) return;\n"
                                              "y[i] += __shfl_down_sync(0xff, x[i], 4);"}
                                .point()),
                Contains("inactive_lane:3"));
    expect_clean({"cu", "y[i] = 1; if (t >= 8) return;\n"
                        "const float v = __shfl_down_sync(0xff, x[i], 4); if (t < 4) y[i] += v;"});
}

TEST(Teamwork, AnAbsentLaneGivesZeroAsACardDoes) {
    const Json point = TrialKernel{.ending = "cu",
                                   .body = "if (t > 0) return;\n"
                                           "y[0] = 3 + __shfl_down_sync(1, 5.0f, 1);",
                                   .y = "shape = [1], expected = [3]"}
                           .point();
    EXPECT_EQ(point["status"], "ok");
    EXPECT_THAT(findings_of(point), Contains("inactive_lane:3"));
}

TEST(Teamwork, LocalMemoryHasBoundsAndStartsUnwritten) {
    const std::string start = "__local float a[64], b[64]; a[t] = x[i]; if (t < 60) b[t] = 1;"
                              "barrier(CLK_LOCAL_MEM_FENCE);\n";
    for (const auto& [body, finding] : Named<std::string>{{"y[i] = a[t + 1];", "out_of_bounds:3"},
                                                          {"y[i] = b[t];", "unwritten_read:3"}}) {
        const Json point = TrialKernel{"cl", start + body}.point();
        EXPECT_EQ(point["status"], "wrong");
        EXPECT_THAT(findings_of(point), Contains(finding));
    }
}

TEST(Teamwork, ThePaddingOfAStructNeedsNoValue) {
    const std::string types = "struct A { short n; float v; }; struct alignas(8) B { float v; };"
                              "struct C { float u; float v; };\n";
    const auto findings = [&](const std::string& type, const std::string& others) {
        const std::string body =
            fmt::format("{0} s; s.v = x[i]; {1} reinterpret_cast<{0}*>(y)[i] = s;", type, others);
        return findings_of(
            TrialKernel{.ending = "cu", .body = types + body, .y = "shape = [256], fill = 0"}
                .point());
    };
    EXPECT_THAT(findings("A", "s.n = 0;"), testing::Not(Contains("unwritten_read:3")));
    EXPECT_THAT(findings("B", ""), testing::Not(Contains("unwritten_read:3")));
    EXPECT_THAT(findings("C", ""), Contains("unwritten_read:3"));
}

TEST(Teamwork, APackedLoadAcrossTheEndKeepsThePartInside) {
    const Json point =
        TrialKernel{.ending = "cl",
                    .body =
                        "y[i] = as_float((uint)(((__global const ulong*)x)[i / 2] >> i % 2 * 32));",
                    .x = "shape = [3], fill = 'uniform(1, 2)'",
                    .y = "shape = [3]",
                    .keys = "global = [3]"}
            .point();
    EXPECT_EQ(point["status"], "ok") << point;
    EXPECT_THAT(findings_of(point), Contains("out_of_bounds:2"));
}

TEST(Teamwork, ScratchThatNoLaunchWroteIsWarnedOf) {
    const Workspace folder;
    folder.write("k.cl", "__kernel void k(__global const real* a, __global real* b) {\n"
                         "b[get_global_id(0)] = a[get_global_id(0)] / 3; }");
    folder.write("experiment.toml", R"toml(budget = 0.001
        data.u = { shape = [64], fill = "uniform(1, 2)", output = true }
        data.next = { shape = [64], scratch = true }
        [[kernel]]
        source = "k.cl"
        entry = "k"
        args = ["u", "next"]
        global = [40]
        steps = [{}, { swap = ["u", "next"] }])toml");
    EXPECT_THAT(folder.cli({"run", ".", "--device", pocl_device}).output,
                HasSubstr("the zeros in 24 of 64 elements of u"));
}

TEST(Teamwork, LanesThatSkipAVolatileAccessStayInStep) {
    const std::string start = "__shared__ volatile float s[64]; s[t] = x[i]; __syncthreads();\n";
    const std::string end = "\n__syncthreads(); y[i] = s[t];";
    for (const char* const sound :
         {"for (int d = 1; d < 32; d *= 2) if (t % (2 * d) == 0) s[t] += s[t + d];",
          "if (t == 5) s[0] = 2; if (t == 9) s[1] = s[0];"}) {
        expect_clean({"cu", start + sound + end});
    }
    for (const char* const racy :
         {"for (int d = 1; d < 64; d *= 2) if (t % (2 * d) == 0) s[t] += s[t + d];",
          "if (t < 4) s[0] = t;"}) {
        EXPECT_THAT(findings_of(TrialKernel{"cu", start + racy + end}.point()), Contains("race:3"))
            << racy;
    }
}

TEST(Teamwork, ADeviceThatIsNotInStepIsNamedAsACause) {
    const TrialKernel kernel{"cl", "__local volatile float s[64]; s[t] = 0;"
                                   "barrier(CLK_LOCAL_MEM_FENCE); s[t] = x[i]; y[i] = s[t ^ 1];"};
    EXPECT_THAT(kernel.printed(), HasSubstr("where work-items do not run in step"));
}

TEST(Teamwork, RacesAreFoundByteByByte) {
    const std::string start = "__shared__ int words[64]; char* const bytes = (char*)words;\n";
    expect_clean({"cu", start + "bytes[t] = t; y[i] = bytes[t] * x[i];"});
    expect_clean({"cu", start + "words[t] = t; __syncthreads(); bytes[t] = 1; y[i] = bytes[t];"});
    for (const char* const racy :
         {"if (t == 0) words[0] = 258; if (t == 1) y[i] = bytes[1]; else y[i] = 1;",
          "if (t == 0) bytes[3] = 2; if (t == 1) words[0] = 7; y[i] = 1;"}) {
        EXPECT_THAT(findings_of(TrialKernel{"cu", start + racy}.point()), Contains("race:3"))
            << racy;
    }
}

TEST(Teamwork, AnAtomicSumOfZeroOrdersNothing) {
    const TrialKernel kernel{"cl", "__local float s[64]; __local int n; s[t] = n = 0;"
                                   "barrier(CLK_LOCAL_MEM_FENCE);\n"
                                   "s[t] = t + 1; atomic_add(&n, t > 100); y[i] = s[63 - t];"};
    EXPECT_THAT(findings_of(kernel.point()), Contains("race:3"));
}

TEST(Teamwork, ALaneMustBeInItsOwnMask) {
    const auto with_mask = [](const std::string& mask) {
        return TrialKernel{"cu", "y[i] = __shfl_xor_sync(" + mask + ", x[i], 1);"};
    };
    EXPECT_THAT(with_mask("0xffff").printed(),
                HasSubstr("k.cu:2: thread 16 of block 0 gives the mask 0xffff"));
    expect_clean(with_mask("t & 16 ? 0xffff0000 : 0xffff"));
}

TEST(Teamwork, ADynamicScheduleHasRacesToo) {
    const auto loop = [](const std::string& clauses, const std::string& body) {
        return TrialKernel{"cpp", "float last = 0; _Pragma(\"omp parallel for " + clauses +
                                      "\") for (int i = 0; i < 128; ++i) { " + body + " }"};
    };
    for (const std::string schedule : {"schedule(dynamic)", "schedule(guided, 5)"}) {
        EXPECT_THAT(findings_of(loop(schedule, "last = x[i]; y[i] = last;").point()),
                    Contains("race:2"));
        expect_clean(loop(schedule + " lastprivate(last)", "last = x[i]; y[i] = last / 3;"));
    }
    expect_clean(
        loop("schedule(dynamic) ordered", "_Pragma(\"omp ordered\") y[i] = last += x[i];"));
}

TEST(Teamwork, TwoDynamicLoopsAreNotSharedAlike) {
    const auto with = [](const std::string& clause) {
        return TrialKernel{
            "cpp", "float t[128]; _Pragma(\"omp parallel\") { _Pragma(\"omp for schedule(dynamic)" +
                       clause +
                       "\") for (int i = 0; i < 128; ++i) t[i] = x[i]; _Pragma(\"omp for "
                       "schedule(dynamic)\")"
                       "for (int i = 0; i < 128; ++i) y[i] = t[i] / 3; }"};
    };
    expect_clean(with(""));
    EXPECT_THAT(findings_of(with(" nowait").point()), Contains("race:2"));
}

TEST(Teamwork, TasksAreSaidToBeUnchecked) {
    const TrialKernel kernel{
        "cpp", "_Pragma(\"omp parallel\") _Pragma(\"omp single\")"
               "for (int i = 0; i < 128; ++i) { _Pragma(\"omp task\") y[i] = x[i] / 3; }"};
    EXPECT_THAT(findings_of(kernel.point()), Contains("faults_unchecked:2"));
}

TEST(Teamwork, SoundHabitsRaiseNoAlarm) {
    expect_clean({"cl", "__local int flag; flag = 1; barrier(CLK_LOCAL_MEM_FENCE);"
                        "y[i] = flag * x[i];"});
    expect_clean({"cu", "__shared__ volatile float s[64]; s[t] = x[i]; __syncthreads();"
                        "if (t < 32) for (int d = 32; d; d /= 2) s[t] += s[t + d];"
                        "__syncthreads(); y[i] = s[0];"});
    expect_clean({"cu", "y[i] = x[i]; __syncthreads(); const float v = y[i - t + min(t, 50)];"
                        "if (t <= 50) y[i] = v / 3;"});
    expect_clean({"cu", "__shared__ float s[64]; s[t] = x[i]; __syncwarp(); y[i] = s[t ^ 1];"});
    expect_clean({.ending = "cu", .body = "atomicAdd(y, x[i]);", .y = "shape = [1], fill = 0"});
    expect_clean({.ending = "cpp",
                  .body = "float sum = 0; _Pragma(\"omp parallel for reduction(+ : sum)\")"
                          "for (int i = 0; i < 128; ++i) sum += x[i]; y[0] = sum;",
                  .y = "shape = [1]"});
    expect_clean({.ending = "cpp",
                  .body = "#include <stdlib.h>\n#include <vector>\n"
                          "void k(const float* x, float* y) { std::vector<float> v;"
                          "for (int i = 0; i < 128; ++i) v.push_back(x[i]);"
                          "float* p = (float*)malloc(4); *p = v[9]; p = (float*)realloc(p, 400);"
                          "y[0] = *p; free(p); }",
                  .y = "shape = [1]"});
}

} // namespace
} // namespace ulpbench
