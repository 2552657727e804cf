// The reference is the program that was timed, and Ulpbench checks its own part in a verdict.
#include "tests/support/run_json.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

using testing::HasSubstr;

/// The kernel `k` takes 256 numbers in (1, 2) as `x`, and gives 64 as `y`.
Json points_of(const std::string& file, const std::string& source, const std::string& precision,
               const std::string& device = pocl_device) {
    const Workspace folder;
    folder.write(file, source);
    folder.write("experiment.toml",
                 fmt::format("budget = 0.001\n"
                             "data.x = {{ shape = [256], fill = 'uniform(1, 2)' }}\n"
                             "data.y = {{ shape = [64], output = true }}\n"
                             "[[kernel]]\nsource = '{}'\nentry = 'k'\nargs = ['x', 'y']\n{}",
                             file, file.ends_with(".cpp") ? "" : "global = [64]\nlocal = [64]\n"));
    return run_json(folder, {".", "--device", device, "--precision", precision});
}

std::string opencl_with(const std::string& body) {
    return "__kernel void k(__global const float* x, __global float* y) {\n"
           "const int i = get_global_id(0);\n" +
           body + "\n}\n";
}

TEST(ReferenceChecks, ConditionsSeeTheDevicesMacros) {
    expect_all_ok(
        points_of("k.cl",
                  opencl_with("#if __OPENCL_C_VERSION__ > 120 && !defined(cl_khr_subgroup_rotate)\n"
                              "y[i] = x[i] / 3;\n#else\ny[i] = x[i] / 7;\n#endif"),
                  "f32"),
        1);
    expect_all_ok(points_of("k.cpp",
                            "#include <cmath>\nvoid k(const float* x, float* y) {\n"
                            "#if defined(__clang__) || __GNUC__ < 5 || !defined(__GLIBCXX__)\n"
                            "return;\n#endif\n"
                            "for (int i = 0; i < 64; ++i) y[i] = std::sqrt(x[i]); }",
                            "f32", "cpu"),
                  1);
}

TEST(ReferenceChecks, ARewriteThatChangesTheMeaningIsRefused) {
    const std::string pitch = "y[i] = *(__global const float*)((__global const char*)x + 16 * i);";
    const std::string magic = "y[i] = (x[i] * 4 + 12582912.0f) - 12582912.0f;";
    for (const auto& [body, start] :
         Named<std::string>{{pitch, "Rewriting"}, {magic, "k.cl:3: "}}) {
        const Json points = points_of("k.cl", opencl_with(body), "f32,f64")["points"];
        ASSERT_EQ(points.size(), 2);
        EXPECT_EQ(points[0]["status"], "unsupported") << points[0];
        EXPECT_THAT(points[0]["message"].get<std::string>(),
                    testing::AllOf(testing::StartsWith(start), HasSubstr("from f32 to f64")));
        EXPECT_EQ(points[1]["status"], "ok") << points[1];
    }
}

TEST(ReferenceChecks, ARewriteMayChangeLimitsAndPitchesThatFollowTheType) {
    expect_all_ok(points_of("k.cl",
                            opencl_with("y[i] = i % 2 ? FLT_MAX : FLT_EPSILON + "
                                        "*(__global const float*)((__global const char*)x + "
                                        "4 * sizeof(float) * i);"),
                            "f64"),
                  1);
}

TEST(ReferenceChecks, ADeviceThatComputesSomethingElseIsAMismatch) {
    // The two compilers evaluate arguments in opposite orders.
    const Json point = points_of("k.cpp", R"(static float minus(float a, float b) { return a - b; }
        static float next(const float*& x) { return *x++; }
        void k(const float* x, float* y) { for (int i = 0; i < 64; ++i) y[i] = minus(next(x), next(x)); })",
                                 "f32", "cpu")["points"][0];
    EXPECT_EQ(point["status"], "wrong");
    EXPECT_EQ(point["findings"][0]["code"], "reference_mismatch") << point;
}

TEST(ReferenceChecks, BytesMayBeCastToTheTypeThatTheDataStates) {
    const Workspace folder;
    folder.write("k.cl", "__kernel void k(__global char* y) { *(__global float*)y = 1.0f / 3; }");
    folder.write("experiment.toml", R"(precisions = ["f32"]
        data.y = { shape = [1], type = "f32", output = true }
        kernel = [{ source = "k.cl", entry = "k", args = ["y"], global = [1] }])");
    expect_all_ok(run_json(folder, {".", "--device", pocl_device}), 1);
}

TEST(ReferenceChecks, WhatMayBeFixedPointIsLeftToTheUser) {
    const auto status_of = [](const std::string& value, const std::string& limit = "") {
        const Workspace folder;
        folder.write("k.cl", "__kernel void k(__global const float* xs, __global long* y) {"
                             "float x = xs[get_global_id(0)]; y[get_global_id(0)] = " +
                                 value + "; }");
        folder.write("experiment.toml", R"toml(precisions = ["f32"]
            kernel = [{ source = "k.cl", entry = "k", args = ["x", "y"], global = [64] }]
            data.x = { shape = [64], fill = "uniform(1, 2)" }
            data.y = { shape = [64], type = "i64", output = true)toml" +
                                            limit + " }");
        return run_json(folder, {".", "--device", pocl_device})["points"][0]["status"];
    };
    const std::string fixed_point = "x / 3 * 0x100000000";
    const std::string index = "(float)(1000000001 + get_global_id(0))";
    EXPECT_EQ(status_of(fixed_point), "unchecked");
    EXPECT_EQ(status_of(fixed_point, ", rtol = 1e-6"), "ok");
    EXPECT_EQ(status_of(index), "unchecked");
    EXPECT_EQ(status_of(index, ", atol = 0"), "inaccurate");
    EXPECT_EQ(status_of("((x + 1e7f) - 1e7f) * 0x100000000"), "inaccurate");
    EXPECT_EQ(status_of("((x + 1e7f) - 1e7f) * 2"), "inaccurate");
}

TEST(ReferenceChecks, CancellationIsNoMismatch) {
    for (const char* body :
         {"y[i] = (x[i] + 1e7f) - 1e7f;", "y[i] = x[i] * x[i] - pow(x[i], 2.0000001f);"}) {
        const Json point = points_of("k.cl", opencl_with(body), "f32")["points"][0];
        EXPECT_EQ(point["status"], "inaccurate") << point;
    }
}

} // namespace
} // namespace ulpbench
