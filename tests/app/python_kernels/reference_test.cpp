// What a Python kernel is held to, and that it is never something as narrow as itself.
#include "tests/app/python_kernels/python_kernel.h"

#include "core/runner/session.h"

namespace ulpbench {
namespace {

using testing::Contains;
using testing::IsEmpty;

class PythonReference : public testing::Test {
protected:
    void SetUp() override { SKIP_WITHOUT("numpy as np") }
};

const std::string written = "\n[reference]\nsource = 'truth.py'\nentry = 'truth'\nargs = ['x']";

TEST_F(PythonReference, ItsOwnCodeInLongDoubleShowsACancellation) {
    const Json points = PythonKernel{"def k(x): return (x + 1e6) - 1e6"}.points("f32,f64");
    EXPECT_EQ(verdict_of(points[1]), "inaccurate 1");
    // An f64 has 33 bits to spare there.
    EXPECT_EQ(verdict_of(points[0]), "inaccurate 10");
    EXPECT_EQ(reference_of(points[0]), "widened, long double");
    EXPECT_EQ(points[0]["outputs"]["y"]["independent"], false);
}

TEST_F(PythonReference, AgreesWithBinary128OnTheErrorOfF64) {
    const PythonKernel own{"def k(x): return np.log(x * x + 3) / x"};
    PythonKernel judged = own;
    judged.keys += "\n[reference]\nsource = 'r.cpp'\nentry = 'r'\nargs = ['x']\nelement = true";
    judged.files = {{"r.cpp", "#include <cmath>\nreal r(long i, const real* x) {\n"
                              "return std::log(x[i] * x[i] + 3) / x[i]; }"}};
    EXPECT_NEAR(own.point("f64")["outputs"]["y"]["max_ulp"].get<double>(),
                judged.point("f64")["outputs"]["y"]["max_ulp"].get<double>(), 0.005);
}

TEST_F(PythonReference, ACastDoesNotRoundInTheReference) {
    for (const char* body : {"return x.astype(np.float32) / 3", "return x.astype('f4') / 3",
                             "return np.asarray(x, np.float32) / 3", "return np.float32(x) / 3",
                             "t = np.zeros(x.shape, dtype='float32'); t += x; return t / 3"}) {
        const Json point = PythonKernel{fmt::format("def k(x): {}", body)}.point("f64");
        EXPECT_THAT(verdict_of(point), testing::AnyOf("inaccurate 7", "inaccurate 6")) << body;
        EXPECT_EQ(reference_of(point), "widened, long double");
    }
}

TEST_F(PythonReference, PythonsOwnFloatsAreWidenedToo) {
    const Json point = PythonKernel{"import math\ndef k(x):\n  y = np.empty(x.size)\n"
                                    "  for i, one in enumerate(x.flat):\n"
                                    "    y[i] = math.exp(float(one) * 1e-9) - 1\n  return y"}
                           .point("f64");
    EXPECT_EQ(verdict_of(point), "inaccurate 7");
}

TEST_F(PythonReference, TheLimitsOfTheTypeKeepTheirValues) {
    const PythonKernel kernel{"def k(x):\n  assert x.dtype == np.float32\n"
                              "  return x * np.finfo(x.dtype).eps / 3"};
    EXPECT_EQ(verdict_of(kernel.point()), "ok 7");
}

TEST_F(PythonReference, AModuleFromElsewhereIsWidenedAndAChangeToItIsNoticed) {
    const Workspace folder;
    PythonKernel{"from elsewhere import k"}.write_to(folder);
    Session session({{"ULPBENCH_PYTHON", python_with("numpy as np")},
                     {"PYTHONPATH", folder.path() / "site"},
                     {"PYTHONDONTWRITEBYTECODE", "1"}});
    const auto status_with = [&](const std::string& body) {
        folder.write("site/elsewhere.py", "def k(x): return " + body);
        const RunRequest request{load_experiment(folder.path() / "experiment.toml"),
                                 {.precisions = {Precision::f64}}};
        return name_of(session.run(request, nullptr, {}, {}).run.points.at(0).status);
    };
    EXPECT_EQ(status_with("x / 3"), "ok");
    EXPECT_EQ(status_with("x.astype('float32') / 3 + x"), "inaccurate");
}

TEST_F(PythonReference, ARoutineWithNoLongDoubleJudgesF32AndNotF64) {
    const Json points =
        PythonKernel{"def k(x):\n  return np.linalg.inv(x + 64 * np.eye(64, dtype=x.dtype))"}
            .points("f32,f64");
    EXPECT_EQ(verdict_of(points[0]), "unchecked");
    EXPECT_THAT(findings_in(points[0]), Contains("not_widened:3"));
    EXPECT_EQ(verdict_of(points[1]), "ok 7");
    EXPECT_EQ(reference_of(points[1]), "f64, f64");
}

TEST_F(PythonReference, ARoutineThatComputesInF64IsNamed) {
    const Json points =
        PythonKernel{"import statistics\ndef k(x):\n  return x * statistics.fmean(list(x[0]))"}
            .points("f32,f64");
    EXPECT_EQ(verdict_of(points[0]), "unchecked");
    EXPECT_EQ(verdict_of(points[1]), "ok 7");
    EXPECT_EQ(reference_of(points[1]), "f64, long double, partly f64");
    for (const Json& point : points) {
        EXPECT_THAT(findings_in(point), Contains("narrowed:4"));
    }
}

TEST_F(PythonReference, RoundingOutOfSightIsFoundInTheValues) {
    const Json hidden =
        PythonKernel{"k = eval('lambda x: (x / 3).astype(np.float32).astype(x.dtype)')"}.point();
    EXPECT_EQ(verdict_of(hidden), "unchecked");
    EXPECT_THAT(findings_in(hidden), Contains("narrowed:0"));
    const Json exact = PythonKernel{"def k(x): return np.maximum(x, x.T)"}.point();
    EXPECT_EQ(verdict_of(exact), "ok 7");
    EXPECT_THAT(findings_in(exact), IsEmpty());
}

TEST_F(PythonReference, WhatHasAnotherMeaningWhenWideIsRefused) {
    for (const char* source :
         {"def k(x): return (x.view(np.int32) + 1).view(np.float32)",
          "W = np.random.default_rng().random(64, np.float32)\ndef k(x): return x * W"}) {
        EXPECT_EQ(verdict_of(PythonKernel{source}.point()), "unchecked") << source;
    }
    EXPECT_EQ(verdict_of(PythonKernel{"W = np.random.default_rng(1).random(64, np.float32)\n"
                                      "def k(x): return x * W"}
                             .point()),
              "ok 7");
}

TEST_F(PythonReference, IntegersThatFollowAStoredScaleCannotBeJudged) {
    const auto status_of = [](const std::string& divisor) {
        return PythonKernel{.source = "def k(x):\n  scale = (x.max(1) / 127).astype(np.float16)\n"
                                      "  return np.rint(x / " +
                                      divisor + ").astype(np.int32), scale",
                            .data = "x = { shape = [64, 64], fill = 'uniform(1, 2)' }\n"
                                    "y = { output = true, shape = [64, 64], type = 'i32' }\n"
                                    "z = { output = true, shape = [64], type = 'f16' }"}
            .point()["status"];
    };
    EXPECT_EQ(status_of("scale[:, None]"), "unchecked");
    EXPECT_EQ(status_of("((scale[:, None] + np.float32(1e5)) - np.float32(1e5))"), "inaccurate");
}

TEST_F(PythonReference, AWrittenOneChecksTheLogicOfAnyLanguage) {
    const Json points =
        PythonKernel{
            .source = "def k(x): return x / 3.001",
            .keys = "args = ['x']\n[[kernel]]\nsource = 'c.cpp'\nentry = 'c'\nargs = ['x', 'y']\n"
                    "[[kernel]]\nsource = 'o.cl'\nentry = 'o'\nargs = ['x', 'y']\nglobal = [4096]" +
                    written,
            .files = {{"truth.py", "def truth(x): return x * 2 / 6"},
                      {"c.cpp", "void c(const real* x, real* y) {"
                                "for (int i = 0; i < 4096; ++i) y[i] = x[i] / 3; }"},
                      {"o.cl", "__kernel void o(__global const real* x, __global real* y) {"
                               "y[get_global_id(0)] = x[get_global_id(0)] / 3; }"}}}
            .points("f64", {"--device", "cpu", "--device", pocl_device});
    ASSERT_EQ(points.size(), 3U) << points;
    for (const Json& point : points) {
        EXPECT_EQ(verdict_of(point), point["kernel"] == "k" ? "inaccurate 3" : "ok 15");
        EXPECT_EQ(reference_of(point), "written, long double");
        EXPECT_EQ(point["outputs"]["y"]["independent"], true);
    }
}

TEST_F(PythonReference, ACopyOfTheKernelIsNotIndependent) {
    for (const char* truth : {"import numpy as np\ndef truth(a):\n  return np.sqrt(a) / 3  # Mine.",
                              "from k import k\ndef truth(x): return k(x)"}) {
        const PythonKernel kernel{.source = "def k(x): return np.sqrt(x) / 3",
                                  .keys = "args = ['x']" + written,
                                  .files = {{"truth.py", truth}}};
        EXPECT_EQ(kernel.point()["outputs"]["y"]["independent"], false) << truth;
    }
}

TEST_F(PythonReference, AFaultyWrittenOneIsNotBlamedOnTheKernel) {
    PythonKernel kernel{"def k(x): return x / 3", "args = ['x']" + written};
    kernel.files = {{"truth.py", "def truth(x):\n  return x[100]"}};
    const Json point = kernel.point();
    EXPECT_EQ(reference_of(point), "widened, long double");
    EXPECT_THAT(findings_in(point), Contains("no_reference:2"));
    kernel.files = {{"truth.py", "def truth(x:"}};
    EXPECT_THAT(kernel.point().value("message", ""), testing::StartsWith("truth.py:1:"));
}

TEST_F(PythonReference, AnUnstableWrittenOneDoesNotJudgeF64) {
    PythonKernel kernel{"def k(x): return np.log1p(x / 1e11)", "args = ['x']" + written};
    kernel.files = {{"truth.py", "import numpy as np\ndef truth(x): return np.log(1 + x * 1e-11)"}};
    const Json points = kernel.points("f32,f64");
    EXPECT_EQ(verdict_of(points[0]), "ok 15");
    EXPECT_EQ(reference_of(points[0]), "widened, long double");
    EXPECT_THAT(findings_in(points[0]), Contains("no_reference:0"));
    EXPECT_EQ(reference_of(points[1]), "written, long double");
}

TEST_F(PythonReference, TheFirstKernelJudgesTheOthersWhateverItsLanguage) {
    PythonKernel kernel{
        .source = "def k(x): return x / 3",
        .keys = "args = ['x']\n[[kernel]]\nsource = 'c.cpp'\nentry = 'c'\nargs = ['x', 'y']",
        .files = {{"c.cpp", "void c(const real* x, real* y) {"
                            "for (int i = 0; i < 4096; ++i) y[i] = x[i] / 4; }"}}};
    Json points = kernel.points("f64");
    EXPECT_EQ(verdict_of(points[0]) + ", " + verdict_of(points[1]), "ok 15, inaccurate 0");
    kernel.keys += "\n[reference]\nkernel = 'c'";
    points = kernel.points("f64");
    EXPECT_EQ(verdict_of(points[0]) + ", " + verdict_of(points[1]), "inaccurate 0, ok 15");
    EXPECT_EQ(reference_of(points[0]), "widened, binary128");
}

TEST(NumbaReference, IsCompiledInF64ForF32AndInterpretedForF64) {
    SKIP_WITHOUT("numba, numpy as np")
    const Json points = PythonKernel{.source = "@numba.njit\ndef k(x):\n  total = np.float32(0)\n"
                                               "  for one in x: total += np.float32(one)\n"
                                               "  return total",
                                     .data = "x = { shape = [100000], fill = '0.1' }\n"
                                             "y = { output = true }",
                                     .modules = "numba, numpy as np"}
                            .points("f32,f64");
    EXPECT_EQ(verdict_of(points[0]) + ", " + verdict_of(points[1]), "inaccurate 3, inaccurate 3");
    EXPECT_EQ(reference_of(points[0]), "widened, long double");
    EXPECT_EQ(reference_of(points[1]), "f64, f64");
}

TEST_F(PythonReference, AnArrayFromEmptyMustBeWrittenBeforeItIsRead) {
    const auto from_row = [](int row) {
        return PythonKernel{
            fmt::format(
                "def k(x):\n  t = np.empty_like(x)\n  t[{0}:] = x[{0}:] / 3\n  return t + x", row)}
            .point();
    };
    EXPECT_EQ(from_row(0)["status"], "ok");
    EXPECT_THAT(from_row(1)["status"], testing::AnyOf("wrong", "inaccurate"));
}

TEST(NumbaReference, ChecksItsIndices) {
    SKIP_WITHOUT("numba, numpy as np")
    const Json point =
        PythonKernel{.source = "@numba.njit\ndef k(x):\n  y = x.copy()\n"
                               "  for i in range(64): y[0, i] = x[0, i + 1]\n  return y",
                     .modules = "numba, numpy as np"}
            .point();
    EXPECT_NE(point["status"], "ok");
    EXPECT_THAT(findings_in(point), Contains("out_of_bounds:5"));
}

TEST(NumbaReference, AScalarDoesNotWidenTheArrays) {
    SKIP_WITHOUT("numba, numpy as np")
    const Json point = PythonKernel{.source = "@numba.njit\ndef k(a, x): return a * x",
                                    .keys = "args = ['0.1', 'x']",
                                    .modules = "numba, numpy as np"}
                           .point();
    EXPECT_EQ(verdict_of(point), "ok 7");
    EXPECT_THAT(findings_in(point), IsEmpty());
}

TEST(NumbaReference, ATypingErrorNamesItsLine) {
    SKIP_WITHOUT("numba, numpy as np")
    const Json point = PythonKernel{.source = "@numba.njit\ndef k(x):\n  return x.nothing",
                                    .modules = "numba, numpy as np"}
                           .point();
    EXPECT_EQ(point["status"], "build_error");
    EXPECT_THAT(point.value("message", ""), testing::StartsWith("k.py:4:"));
}

} // namespace
} // namespace ulpbench
