// Double-double gives what binary128 gives, on the host's lanes and on a GPU, or else it declines.
#include "tests/core/reference/pairs_rig.h"
#include "tests/core/reference/reference_rig.h"

namespace ulpbench {
namespace {

class Pairs : public testing::TestWithParam<bool> {
protected:
    void SetUp() override {
        if (GetParam() && first_cuda_device() == nullptr) {
            GTEST_SKIP() << "there is no CUDA device";
        }
    }

    /// The groups have 7 x 3 items, so no row fills the lanes.
    std::optional<double> gap_of(const std::string& body,
                                 const std::string& fill = "uniform(-4, 4)",
                                 const std::string& before = "", bool normwise = true) {
        folder_.write(
            "k.cl", fmt::format("{}\n__kernel void k(int n, double a, __global const double* x, "
                                "__global const int* m, __global double* y, __global long* j) {{\n"
                                "const int i = get_global_id(1) * 70 + get_global_id(0);\n"
                                "const int me = get_local_id(1) * 7 + get_local_id(0);\n{}\n}}",
                                before, body));
        return gap_of_file(fmt::format(R"toml(
            precisions = ["f64"]
            params.n = 4200
            data.a.value = 0.1
            data.x = {{ shape = ["n"], fill = "{}" }}
            data.m = {{ type = "i32", shape = ["n"], fill = "mod(i * 37, 11)" }}
            data.y = {{ shape = ["n"], fill = "uniform(1, 2)", output = true }}
            data.j = {{ type = "i64", shape = ["n"], fill = "i", output = true }}
            [[kernel]]
            source = "k.cl"
            args = ["n", "a", "x", "m", "y", "j"]
            global = [70, 60]
            local = [7, 3]
            entry = "k"
        )toml",
                                       fill),
                           normwise);
    }

    std::optional<double> gap_of_file(const std::string& text, bool normwise = true) {
        const SharedExperiment loaded =
            load_experiment(folder_.write("e.toml", text), {}, engine::list_kernels);
        const Experiment& experiment = loaded->experiment;
        const Problem problem(experiment, {{"n", 4200}});
        const Precision precision = experiment.precisions.front();
        return gap_of_pairs(
            problem, plan_emulation(problem, experiment.kernels[0], precision, precision, {}),
            GetParam() ? first_cuda_device() : nullptr, normwise);
    }

    Workspace folder_;
};

TEST_P(Pairs, EachOperationIsRightTo100Bits) {
    // A product of two doubles is exact in both arithmetics, and has a full low part.
    for (const char* formula :
         {"p + q", "p - q", "p * q", "p / q", "sqrt(fabs(p))", "rsqrt(fabs(q))", "fmin(p, q)",
          "fmax(p, q)", "copysign(p, q)", "floor(p * 1e25)", "ceil(p)", "trunc(q)", "p * 0.1",
          "(double)(j[i] * 0x7654321fedcbL)"}) {
        const std::string body = fmt::format(
            "const double p = x[i] * y[i], q = x[n - 1 - i] * y[i]; y[i] = {};", formula);
        const bool may_decline = std::string_view(formula).starts_with("floor");
        EXPECT_LT(gap_of(body, "uniform(-4, 4)", "", false).value_or(may_decline ? 0 : 1), 0x1p-100)
            << formula;
    }
}

TEST_P(Pairs, ZerosKeepTheirSigns) {
    EXPECT_EQ(gap_of("const double z = x[i] * 0; y[i] = copysign(1.0, z + z) + "
                     "2 * copysign(1.0, z / y[i]) + 4 * copysign(1.0, fmin(z, -z)) + "
                     "8 * copysign(1.0, z - z) + 16 * copysign(1.0, trunc(x[i] / 8));"),
              0);
}

TEST_P(Pairs, LanesThatPartMeetAgain) {
    for (const char* body :
         {"double s = 0; for (int k = 0; k < m[i]; ++k) { if (k == 3) continue; s += x[k] / 3;"
          "  if (s > 2) break; } y[i] = s;",
          "int k = 0; double s = a; while (s < 50) { for (int l = k; l < m[i]; l += 2) { s += y[i] "
          "/ 7;"
          "  if (l == 8 && x[i] > 0) goto out; } s *= 1.7; ++k; } out: y[i] = s; j[i] = k;",
          "switch (m[i]) { case 1: y[i] /= 3; case 2: y[i] += a; break; case 7: return;"
          "  default: y[i] *= x[i]; } j[i] = m[i] > 1 ? i / m[i] : (long)(x[i] * 100 / 3);",
          "double own[12] = {0}; for (int k = 0; k <= m[i]; ++k) own[k] = x[(i + k * k) % n] / 3;"
          "  y[i] = own[m[n - 1 - i]] + own[0];",
          "__global const double* from = m[i] > 4 ? x + i : y + i; y[i] = *from / 3;"}) {
        EXPECT_LT(gap_of(body).value_or(1), 0x1p-98) << body;
    }
}

TEST_P(Pairs, GroupsShareMemoryAcrossBarriers) {
    EXPECT_LT(gap_of("__local double all[21]; all[me] = x[i] / 3;"
                     "for (int step = 1; step < 21; step *= 2) { barrier(CLK_LOCAL_MEM_FENCE);"
                     "  double other = 0; if (me >= step) other = all[me - step];"
                     "  barrier(CLK_LOCAL_MEM_FENCE); all[me] += other; }"
                     "barrier(CLK_LOCAL_MEM_FENCE); y[i] = all[20 - me];")
                  .value_or(1),
              0x1p-98);
}

TEST_P(Pairs, ConstantsMeanWhatIsWritten) {
    EXPECT_LT(gap_of("y[i] = table[m[i] % 3] * x[i];", "uniform(-4, 4)",
                     "__constant double table[] = {0.1, 0.7, 1.0 / 3};")
                  .value_or(1),
              0x1p-100);
}

TEST_P(Pairs, StepsSwapTheirBuffers) {
    folder_.write("k.cu", "__global__ void k(int n, int step, const float4* u, float* next) {"
                          "const int i = blockIdx.x * blockDim.x + threadIdx.x; if (i >= n) return;"
                          "const float4 v = u[i / 4]; next[i] = (v.x + v.w * step + i) / 3; }");
    EXPECT_LT(gap_of_file(R"toml(
        precisions = ["f32"]
        params.n = 4200
        data.u = { shape = ["n"], fill = "uniform(0, 1)", output = true }
        data.next = { shape = ["n"], scratch = true }
        [[kernel]]
        source = "k.cu"
        args = ["n", "step", "u", "next"]
        global = ["n"]
        local = [128]
        steps = [{ repeat = 41, steps = [{ entry = "k" }, { swap = ["u", "next"] }] }]
    )toml")
                  .value_or(1),
              0x1p-96);
}

TEST_P(Pairs, DeclinesWhatNeedsBinary128) {
    for (const auto& [body, fill] : std::vector<std::pair<std::string, std::string>>{
             {"y[i] = x[i] * x[i] * 1e300;", "i == 777 ? 1e-200 : 1"},
             {"y[i] = x[i] * x[i] / 1e300;", "i == 777 ? 1e200 : 1"},
             {"y[i] += x[i];", "i == 777 ? inf : 1"},
             {"y[i] = x[i] + 1e-30 * x[i] > x[i];", "1"},
             {"j[i] = (long)(x[i] - 1e-30);", "1"},
             {"y[i] = x[i + 1];", "1"},
             {"y[i] = exp(x[i]);", "1"},
             {"y[i] = as_double(as_long(x[i] / 3) + 1);", "1"},
             {"y[i] = x[i] / 3; j[i] = ((__global int*)y)[2 * i];", "1"},
             {"y[i] = x[i] / 3 + 6755399441055744.0;", "1"},
             {"atomic_inc((__global int*)j);", "1"},
             {"if (me > 2) { barrier(CLK_LOCAL_MEM_FENCE); y[i] = x[i + 1]; }", "1"},
             {"while (x[i] > 0) y[i] += 1;", "1"}}) {
        EXPECT_EQ(gap_of(body, fill), std::nullopt) << body;
    }
}

INSTANTIATE_TEST_SUITE_P(Reference, Pairs, testing::Bool(),
                         [](const auto& test) { return test.param ? "Gpu" : "Host"; });

class CostlyReference : public ReferenceRig {
protected:
    Answer answer_of(const std::string& fill) {
        return reference_of(fmt::format(R"toml(
            data.x = {{ shape = [2000], fill = "{}" }}
            data.y = {{ shape = [20000], output = true }}
            kernel = [{{ source = "k.cpp", entry = "k", args = ["y"] }}]
            reference = {{ source = "k.cpp", entry = "one", args = ["x"], element = true }}
        )toml",
                                        fill),
                            {{"k.cpp", "void k(double*) {} double one(long i, const double* x) {"
                                       "double s = 0; for (int k = 0; k < 1000; ++k)"
                                       " s += x[i % 1000 + k] * x[k]; return s / 3; }"}},
                            Precision::f64)
            .outputs.at("y");
    }
};

TEST_F(CostlyReference, SaysWhichArithmeticItTookAlsoFromTheCache) {
    for (int round = 0; round < 2; ++round) {
        const Answer answer = answer_of("i");
        EXPECT_EQ(answer.arithmetic, "double-double");
        EXPECT_EQ(format_wide(answer.values->at(1001), 25), "111111000.0000000000000000");
    }
    EXPECT_EQ(attempts.size(), 1);
    const Answer tiny = answer_of("2^-600");
    EXPECT_EQ(tiny.arithmetic, "binary128");
    EXPECT_EQ(tiny.values->at(0) * 0x1p600 * 0x1p600, Wide(1000) / 3);
}

} // namespace
} // namespace ulpbench
