// Code that gives the right answer here, and that its language does not promise one for.
#include "tests/app/verdicts/trial_kernel.h"

namespace ulpbench {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// For a kernel with a second output.
std::string printed_with_z(const TrialKernel& kernel, const std::string& type) {
    const Workspace folder;
    const std::vector<std::string> words = kernel.write_to(folder);
    std::string text = read_text(folder.path() / "experiment.toml");
    text.replace(text.find("'y']"), 4, "'y', 'z']");
    folder.write("experiment.toml",
                 "data.z = { shape = [128], output = true, type = '" + type + "' }\n" + text);
    return folder.cli(words).output;
}

TEST(Undefined, AFactorOfMul24HasOnly24Bits) {
    expect_clean({"cl", "y[i] = x[i] * mad24(i - 64, 8388607, 1 << 30);"});
    EXPECT_THAT(
        findings_of(TrialKernel{"cl", "y[i] = x[i] * mad24(i, 8388607, 2000000000);"}.point()),
        Contains("integer_overflow:2"));
    EXPECT_THAT(findings_of(TrialKernel{"cl", "y[i] = x[i] * mul24(i, 8388608);"}.point()),
                Contains("undefined_operand:2"));
}

TEST(Undefined, AFreedArrayIsOutOfBounds) {
    const TrialKernel kernel{
        "cpp", "#include <vector>\nvoid k(const float* x, float* y) {"
               "std::vector<float> v(x, x + 128); const float* p = &v[64]; v.push_back(1);\n"
               "for (int i = 0; i < 128; ++i) y[i] = p[i / 4] / 3; }"};
    EXPECT_THAT(kernel.printed(), HasSubstr("which has been freed"));
    EXPECT_EQ(kernel.point()["status"], "wrong");
}

TEST(Undefined, WhatAFreedArrayHoldsIsNotBlamedOnTheWidthOfFloats) {
    TrialKernel kernel{"cpp",
                       "#include <vector>\nvoid k(const float* x, float* y) {"
                       "std::vector<float> v(16); for (int i = 0; i < 16; ++i) v[i] = x[i] / 3;"
                       "const float* p = v.data(); v.push_back(1);\n"
                       "for (int i = 0; i < 128; ++i) y[i] = p[i % 16] + x[i]; }"};
    EXPECT_THAT(findings_of(kernel.point()), testing::Not(Contains("narrowed:3")));
    kernel.precision = "f64";
    const std::string message = kernel.point()["message"];
    EXPECT_THAT(message, testing::AllOf(HasSubstr("k.cpp:3"), HasSubstr("which has been freed")));
}

TEST(Undefined, ARewriteThatDiffersSaysIfNoFaultWasLookedFor) {
    const TrialKernel kernel{
        .ending = "cpp", .body = "__builtin_memcpy(y, x, 512);", .precision = "f64"};
    const std::string message =
        kernel.answer({"run", "--no-fault-checks"})["points"].at(0)["message"];
    EXPECT_THAT(message, HasSubstr("none was looked for"));
}

TEST(Undefined, AVectorsElementsEndWithItsSize) {
    const auto reading = [](const std::string& index) {
        return TrialKernel{"cpp",
                           "#include <vector>\nvoid k(const float* x, float* y) {"
                           "std::vector<float> v(x, x + 128); v.resize(60); v.push_back(2);\n"
                           "for (int i = 0; i < 128; ++i) y[i] = v[" +
                               index + "] / 3; }"};
    };
    expect_clean(reading("i % 61"));
    EXPECT_THAT(findings_of(reading("i % 62").point()), Contains("unwritten_read:3"));
}

TEST(Undefined, AStandardAlgorithmOverflowsForItsCaller) {
    const TrialKernel kernel{
        "cpp", "#include <numeric>\nvoid k(const float* x, float* y) {"
               "int v[128]; for (int i = 0; i < 128; ++i) v[i] = x[i] * 1e8f;\n"
               "for (int i = 0; i < 128; ++i) y[i] = std::accumulate(v, v + i, 1); }"};
    EXPECT_THAT(findings_of(kernel.point()), Contains("integer_overflow:3"));
}

TEST(Undefined, AnUnwrittenValueCountsEvenIfOnlyANegativeOneWouldShow) {
    const TrialKernel kernel{"cl", "__local float s[64]; if (t < 60) s[t] = -1;"
                                   "barrier(CLK_LOCAL_MEM_FENCE);\ny[i] = fmin(s[t], -x[i]);"};
    EXPECT_THAT(findings_of(kernel.point()), Contains("unwritten_read:3"));
}

TEST(Undefined, AbsTakesAnIntInC) {
    const Json point =
        TrialKernel{.ending = "c", .body = "y[0] = abs(-x[0]);", .y = "shape = [1], expected = [1]"}
            .point();
    EXPECT_EQ(point["status"], "ok") << point;
}

TEST(Undefined, AScalarSelectAndPtxWithNoOperandsCanBeRewritten) {
    expect_clean({.ending = "cl",
                  .body = "y[i] = select(1.0f, x[i] / 3, i > 3 && t < 9);",
                  .precision = "f64"});
    expect_clean(
        {.ending = "cu", .body = R"(y[i] = x[i] / 3; asm("membar.gl;");)", .precision = "f64"});
}

TEST(Undefined, TheLowPartOfASplitNumberCannotBeJudged) {
    const TrialKernel kernel{
        "cl",
        "__kernel void k(__global const float* x, __global float* y, __global float* z) {"
        "const int i = get_global_id(0); y[i] = x[i] * x[i]; z[i] = fma(x[i], x[i], -y[i]); }"};
    EXPECT_THAT(printed_with_z(kernel, "f32"),
                HasSubstr("nothing could check it. With no rounding 'z'"));
}

TEST(Undefined, NorCanIntegersThatFollowAStoredScale) {
    const auto storing = [](const std::string& integer) {
        return printed_with_z(
            {.ending = "cu",
             .body = "#include <cuda_fp16.h>\n__global__ void k(const float* x, int* y, half* z) {"
                     "const int i = blockIdx.x * 64 + threadIdx.x; z[i] = __float2half(x[i] / 127);"
                     "y[i] = " +
                     integer + "; }",
             .y = "shape = [128], type = 'i32'"},
            "f16");
    };
    const auto is_unchecked = HasSubstr("nothing could check it. Rounding changes some integers");
    EXPECT_THAT(storing("roundf(9 / __half2float(z[i]))"), is_unchecked);
    EXPECT_THAT(storing("(int)roundf(9 / __half2float(z[i])) << 4"), is_unchecked);
    EXPECT_THAT(storing("(int)(float)(16777216 + i) % 100"),
                AllOf(HasSubstr("its integers differ"),
                      HasSubstr("Its floating type cannot hold every integer")));
    EXPECT_THAT(storing("__half2float(__float2half(2048 + 4 * i + 1))"),
                AllOf(is_unchecked, Not(HasSubstr("a tie"))));
    EXPECT_THAT(storing("((x[i] + 1e7f) - 1e7f) * 100"), HasSubstr("its integers differ"));
}

TEST(Undefined, AWritePastAnyArrayIsWrong) {
    for (const TrialKernel& kernel :
         {TrialKernel{"cu", "float h[4] = {0};\nh[t % 5] += 1; y[i] = x[i] + h[t % 4];"},
          TrialKernel{"cu", "__shared__ int c[64]; c[t] = 0; __syncthreads();\n"
                            "atomicAdd(&c[t + 1], 1); __syncthreads(); y[i] = x[i] + c[t];"}}) {
        const Json point = kernel.point();
        EXPECT_EQ(point["status"], "wrong") << point;
        EXPECT_THAT(point["message"].get<std::string>(),
                    testing::ContainsRegex("k.cu:3: .* writes"));
    }
}

TEST(Undefined, AKernelThatWritesPastAHeapBlockIsNotCalled) {
    for (const int floats : {25, 101, 125, 127}) {
        const Json point = keeping_on_heap(floats).point();
        EXPECT_EQ(point["status"], "wrong") << point;
        EXPECT_THAT(findings_of(point), Contains("out_of_bounds:3")) << point;
        EXPECT_FALSE(point.contains("time")) << point;
    }
}

TEST(Undefined, AnErrorAfterTheCallDoesNotHideAStrayWrite) {
    // What a stray write damages is left to chance. This kernel is sure to take away the memory.
    const auto writing_to = [](int index) {
        return TrialKernel{
            .ending = "cpp",
            .body = fmt::format("#include <sys/resource.h>\n"
                                "void k(const float* x, float* y) {{"
                                "y[{}] = x[0];\n"
                                "#ifndef __clang__\n"
                                "const rlimit none{{}}; setrlimit(RLIMIT_AS, &none);\n#endif\n}}",
                                index),
            .y = "shape = [10000000]"};
    };
    const Json point = writing_to(10000000).point();
    EXPECT_EQ(point["status"], "wrong") << point;
    EXPECT_THAT(findings_of(point), Contains("out_of_bounds:2")) << point;
    EXPECT_THAT(writing_to(0).point()["status"], testing::AnyOf("unsupported", "crashed"));
}

TEST(Undefined, AnOverrunCountsTheElementsOfTheArray) {
    const auto writing = [](const std::string& declaration, const std::string& array) {
        return TrialKernel{"cpp",
                           fmt::format("#include <array>\nvoid k(const float* x, float* y) {{ {};"
                                       "for (int i = 0; i < 128; ++i) {{ {}[i % 7] = x[i];"
                                       "y[i] = {}[0]; }} }}",
                                       declaration, array, array)}
            .printed();
    };
    EXPECT_THAT(writing("std::array<float, 6> w{}", "w"),
                HasSubstr("writes w[6], past the end of its 6 elements"));
    EXPECT_THAT(writing("struct { int n; float a[6]; } w{}", "w.a"),
                HasSubstr("writes past the end of 'w'"));
}

TEST(Undefined, MemcpyTakesNoBlocksThatOverlap) {
    const auto shifting = [](const std::string& call) {
        return TrialKernel{"cpp", "#include <cstring>\nvoid k(const float* x, float* y) {"
                                  "for (int i = 0; i < 128; ++i) y[i] = x[i] / 3;\n" +
                                      call + "; }"};
    };
    expect_clean(shifting("memmove(y, y + 1, 256)"));
    expect_clean(shifting("memcpy(y, y + 64, 256)"));
    EXPECT_THAT(findings_of(shifting("memcpy(y, y + 63, 256)").point()),
                Contains("undefined_operand:3"));
}

TEST(Undefined, AReferenceDoesNotKeepTheArgumentOfACall) {
    const auto keeping = [](const std::string& declaration) {
        return TrialKernel{"cpp", "#include <algorithm>\nvoid k(const float* x, float* y) {"
                                  "for (int i = 0; i < 128; ++i) {\n" +
                                      declaration + "; y[i] = v / 3; } }"};
    };
    expect_clean(keeping("const float v = std::max(x[i], 1.5f)"));
    expect_clean(keeping("const float& v = x[i] * 2"));
    expect_clean(keeping("const float& v = std::max(x[i], x[0])"));
    for (const char* dangling :
         {"const float& v = std::max(x[i], 1.5f)",
          "const auto& v = std::max(x[0], std::min(x[i] * 2, x[1] + 9))",
          "const auto& [v, at] = std::max(std::pair(x[i], i), std::pair(0.f, -1))"}) {
        EXPECT_THAT(findings_of(keeping(dangling).point()), Contains("undefined_operand:3"));
    }
}

TEST(Undefined, AJumpThatOnlyCAllowsIsNoFaultOfTheSource) {
    const Json point =
        TrialKernel{"c", "if (x[0] < 0) goto end; int n = 1; y[0] = n;\nend:;"}.point();
    EXPECT_EQ(point["status"], "unsupported") << point;
}

#ifdef __x86_64__
TEST(Undefined, APackedSumThatWrapsIsToldOf) {
    const auto adding = [](const std::string& term) {
        return TrialKernel{"cpp",
                           "#include <emmintrin.h>\nvoid k(const float* x, float* y) { for (int i "
                           "= 0; i < 128; i += 4)\n"
                           "_mm_storeu_ps(y + i, _mm_cvtepi32_ps(_mm_add_epi32(_mm_set1_epi32(i), "
                           "_mm_set1_epi32(" +
                               term + ")))); }"};
    };
    expect_clean(adding("-7"));
    EXPECT_THAT(findings_of(adding("2147483600").point()), Contains("faults_unchecked:3"));
}
#endif

TEST(Undefined, ZerosThatOnlyTheKernelVouchesForAreNoPass) {
    TrialKernel kernel{
        .ending = "cl", .body = "if (i < 2) y[i] = 1 / 2 * x[i];", .y = "shape = [2]"};
    EXPECT_EQ(kernel.point()["status"], "unchecked");
    kernel.y += ", expected = [0, 0]";
    EXPECT_EQ(kernel.point()["status"], "ok");
}

} // namespace
} // namespace ulpbench
