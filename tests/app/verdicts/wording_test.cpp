// What a run prints must mean what it says.
#include "core/base/instructions.h"
#include "tests/app/verdicts/trial_kernel.h"

namespace ulpbench {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Wording, NewNanHasACountACauseAndNoDigits) {
    const TrialKernel kernel{.ending = "cl",
                             .body = "const float e = exp(x[i]);\ny[i] = (e - 1) / (e + 1);",
                             .x = "shape = [128], fill = 'i + 1'"};
    EXPECT_FALSE(kernel.point()["outputs"]["y"].contains("digits"));
    EXPECT_THAT(kernel.printed(),
                AllOf(HasSubstr("k.cl:2: exp(89) is past the largest f32"),
                      HasSubstr("NaN appeared in 40 of 128 elements"), Not(HasSubstr("cancel")),
                      Not(HasSubstr("race")), Not(HasSubstr("right to"))));
}

TEST(Wording, DigitsCoverWhatTheKernelWrote) {
    const auto digits = [](const std::string& y) {
        return TrialKernel{.ending = "cl", .body = "y[i] = (x[i] + 100) - 100;", .y = y}
            .point()["outputs"]["y"]["digits"]
            .get<double>();
    };
    EXPECT_DOUBLE_EQ(digits("shape = [128, 128], fill = 'uniform(1, 2)'"), digits("shape = [128]"));
}

TEST(Wording, ArithmeticThatIsWiderThanItsDataIsSaidBesideTheDigits) {
    EXPECT_THAT(
        (TrialKernel{.ending = "cl", .body = "y[i] = x[i] / 3;", .precision = "bf16"}.printed()),
        HasSubstr("digits in bf16 (f32 arithmetic)"));
}

TEST(Wording, ALimitThatIsWiderThanTheArithmeticIsExplained) {
    const TrialKernel kernel{.ending = "cu",
                             .body = "#include <cuda_fp16.h>\n"
                                     "__global__ void k(const __half* x, float* y) {"
                                     "y[threadIdx.x] = x[threadIdx.x] * x[threadIdx.x]; }",
                             .y = "shape = [128], type = 'f32'",
                             .keys = "grid = [1]\nblock = [128]",
                             .precision = "f16"};
    EXPECT_THAT(kernel.printed(), HasSubstr("The default limit is that of f32, the type of 'y'. "
                                            "If the accuracy of f16 is enough"));
}

TEST(Wording, IntegersAreExactAndATieIsCalledOne) {
    TrialKernel kernel{.ending = "cl",
                       .body = "__kernel void k(__global const float* x, __global char* y) {\n"
                               "const int i = get_global_id(0);\n"
                               "y[i] = convert_char_sat_rte(x[i] * 0.1f); }",
                       .x = "shape = [128], fill = '10 * i'",
                       .y = "shape = [128], type = 'i8'"};
    EXPECT_THAT(kernel.printed(),
                AllOf(HasSubstr("The integers are exact"), Not(HasSubstr("right to"))));
    kernel.body = "__kernel void k(__global const float* x, __global char* y) {\n"
                  "const int i = get_global_id(0);\n"
                  "y[i] = convert_char_sat_rte(x[i] + 1e-9f); }";
    kernel.x = "shape = [128], fill = 'i == 4 ? 4.5 : i'";
    EXPECT_THAT(kernel.printed(), AllOf(HasSubstr("its integers differ. k.cl:3: "),
                                        HasSubstr("Rounding decided a tie"),
                                        HasSubstr("'outliers'"), HasSubstr("'atol'")));
}

TEST(Wording, RoundingIsNotBlamedForAWrongInteger) {
    const Workspace folder;
    folder.write("k.cl", R"(
        #define ARGUMENTS __global const float* x, __global float* y, __global int* z
        __kernel void plain(ARGUMENTS) {
            const int i = get_global_id(0);
            y[i] = x[i];
            z[i] = 100000 + i;
        }
        __kernel void slip(ARGUMENTS) {
            const int i = get_global_id(0);
            y[i] = (x[i] + 100) - 100;
            z[i] = 100000 + i + (i == 7);
        })");
    folder.write("experiment.toml", R"toml(precisions = ["f32"]
        data.x = { shape = [64], fill = "uniform(1, 2)" }
        data.y = { shape = [64], output = true }
        data.z = { shape = [64], type = "i32", output = true }
        kernel = [
            { name = "a", source = "k.cl", entry = "plain", args = ["x", "y", "z"], global = [64] },
            { name = "b", source = "k.cl", entry = "slip", args = ["x", "y", "z"], global = [64] },
        ])toml");
    EXPECT_THAT(folder.cli({"run", ".", "--device", pocl_device}).output,
                AllOf(HasSubstr("z[7]"), Not(HasSubstr("of the error")), Not(HasSubstr("cancels")),
                      Not(HasSubstr("8.000"))));
}

TEST(Wording, AnIntegerThatIsFarOffBlamesTheLineThatRounds) {
    const TrialKernel kernel{.ending = "cl",
                             .body = "__kernel void k(__global const float* x, __global int* y) {\n"
                                     "const float a = x[get_global_id(0)] + 1e5f;\n"
                                     "y[get_global_id(0)] = (a - 1e5f) * 1e8f; }",
                             .y = "shape = [128], type = 'i32'"};
    EXPECT_THAT(kernel.printed(), AllOf(HasSubstr("its integers differ. Line 2 makes"),
                                        Not(HasSubstr("cannot hold every integer"))));
}

TEST(Wording, PackedTriplesAreRefusedWithTheReason) {
    const Json point =
        TrialKernel{.ending = "cl",
                    .body = "__kernel void k(__global const float3* x, __global float* y) {"
                            "y[get_global_id(0)] = x[get_global_id(0)].z; }",
                    .x = "shape = [128, 3], fill = 1"}
            .point();
    EXPECT_EQ(point["status"], "build_error");
    EXPECT_THAT(point["message"].get<std::string>(), HasSubstr("the room of four"));
}

TEST(Wording, LiteralsThatAnOptionNarrowsAreNotBlamed) {
    TrialKernel kernel{"cl", "y[i] = x[i] * 0.1;"};
    EXPECT_THAT(findings_of(kernel.point()), testing::Contains("f64_in_f32:2"));
    kernel.keys += "\noptions = ['-cl-single-precision-constant']";
    EXPECT_THAT(findings_of(kernel.point()), Not(testing::Contains("f64_in_f32:2")));
}

TEST(Wording, CudasRarerFunctionsAreRewrittenToo) {
    const Json point = TrialKernel{.ending = "cu",
                                   .body = "y[i] = erfcxf(x[i]) + erfcinvf(x[i] / 4) + "
                                           "normcdfinvf(x[i] / 2 + 0.0f) ;",
                                   .precision = "f64"}
                           .point();
    EXPECT_GT(point["outputs"]["y"]["digits"].get<double>(), 14) << point;
}

TEST(Wording, EachReasonForNotRunningIsGiven) {
    const Workspace folder;
    folder.write("k.cl", "__kernel void k(__global float* y, __local float* s) { *y = 1; }");
    folder.write("k.cu", "__global__ void k(float* y) { *y = 1; }");
    folder.write("experiment.toml", R"toml(precisions = ["f32"]
        data.y = { shape = [1], output = true }
        [[kernel]]
        name = "wide"
        source = "k.cl"
        entry = "k"
        args = ["y", "local(1)"]
        global = [65536]
        local = [65536]
        [[kernel]]
        name = "greedy"
        source = "k.cl"
        entry = "k"
        args = ["y", "local(100000000)"]
        global = [1]
        [[kernel]]
        name = "cuda"
        source = "k.cu"
        entry = "k"
        args = ["y"]
        global = [1])toml");
    EXPECT_THAT(folder.cli({"run", ".", "--device", pocl_device}).output,
                AllOf(HasSubstr("wide f32 on PoCL cannot run"),
                      HasSubstr("greedy f32 on PoCL cannot run"),
                      HasSubstr("No CUDA device was chosen")));
}

TEST(Wording, ACopyOfAKernelDoesNotCheckItsLogic) {
    const Workspace folder;
    folder.write("a.cpp", "void k(const float* x, float* y) { *y = *x * *x; }");
    folder.write("copy.cpp",
                 "// Moved.\nvoid f(const double* in, double* out) { *out = *in * *in; }");
    folder.write("other.cpp", "void k(const float* x, float* y) { *y = *x; *y *= *y; }");
    folder.write("experiment.toml", R"(precisions = ["f32"]
        budget = 0.001
        data.x = { values = [1.1] }
        data.y = { shape = [1], output = true }
        kernel = [{ source = "a.cpp", entry = "k", args = ["x", "y"] },
                  { source = "copy.cpp", entry = "f", args = ["x", "y"] },
                  { source = "other.cpp", entry = "k", args = ["x", "y"] }])");
    const Json run = run_json(folder, {".", "--device", "cpu"});
    std::vector<bool> independent;
    for (const Json& point : run["points"]) {
        independent.push_back(point["outputs"]["y"]["independent"]);
    }
    EXPECT_THAT(independent, testing::ElementsAre(false, false, true));
}

TEST(Wording, ABaselineThatRunsOldCodeSaysSo) {
    const Workspace folder;
    const std::vector<std::string> words{"run",  "matmul",   "--device", "cpu",         "--set",
                                         "n=32", "--kernel", "library",  "--precision", "f32"};
    EXPECT_THAT(folder.cli(words, {{"OPENBLAS_CORETYPE", std::nullopt}}).output,
                Not(HasSubstr("OpenBLAS ran its")));
    if (vector_instructions().find("avx2") == std::string::npos) {
        GTEST_SKIP() << "This processor has nothing that those kernels lack";
    }
    EXPECT_THAT(folder.cli(words, {{"OPENBLAS_CORETYPE", "Nehalem"}}).output,
                HasSubstr("OpenBLAS ran its Nehalem kernels"));
}

} // namespace
} // namespace ulpbench
