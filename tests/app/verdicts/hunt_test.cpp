// `hunt` breaks unstable formulas that pass on tame data, and clears their stable forms.
#include "tests/app/verdicts/trial_kernel.h"

namespace ulpbench {
namespace {

using testing::HasSubstr;

/// Each work-item has a row `r` of 16 elements.
TrialKernel on_rows(const std::string& body, const std::string& range = "") {
    return {"cl", "__global const float* r = x + 16 * i;\n" + body,
            "shape = [128, 16], fill = 'uniform(-1, 1)'" + range};
}

const std::string each = "for (int j = 0; j < 16; ++j) ";

void expect_only_first_breaks(const std::string& unstable, const std::string& stable) {
    const Workspace folder;
    EXPECT_EQ(on_rows(unstable).point()["status"], "ok");
    const Json broken =
        on_rows(unstable).answer({"hunt", "--seconds", "60", "--output", "found"}, folder);
    EXPECT_EQ(broken["exit"], 1) << broken;
    EXPECT_EQ(run_json(folder, {"found", "--device", pocl_device})["points"][0]["status"],
              broken["worst"]["status"]);
    const Json cleared = on_rows(stable).answer({"hunt", "--seconds", "3"});
    EXPECT_EQ(cleared["exit"], 0) << cleared;
    EXPECT_GT(cleared["tried"], 10);
}

TEST(Hunt, Variance) {
    const std::string mean = "float s = 0, q = 0; " + each + "s += r[j] / 16; " + each;
    expect_only_first_breaks(mean + "q += r[j] * r[j]; y[i] = q / 16 - s * s;",
                             mean + "q += (r[j] - s) * (r[j] - s); y[i] = q / 16;");
}

TEST(Hunt, Softmax) {
    const std::string rest =
        "float s = 0; " + each + "s += exp(r[j] - m); y[i] = exp(r[3] - m) / s;";
    expect_only_first_breaks("float m = 0; " + rest,
                             "float m = r[0]; " + each + "m = fmax(m, r[j]); " + rest);
}

TEST(Hunt, Gelu) {
    const std::string inner = "float v = r[0], u = 0.79788456f * (v + 0.044715f * v * v * v); ";
    expect_only_first_breaks(inner +
                                 "float e = exp(2 * u); y[i] = v / 2 * (1 + (e - 1) / (e + 1));",
                             inner + "y[i] = v / 2 * (1 + tanh(u));");
}

TEST(Hunt, ComplexDivision) {
    const std::string parts = "float a = r[0], b = r[1], c = r[2], d = r[3]; ";
    expect_only_first_breaks(parts + "y[i] = (a * c + b * d) / (c * c + d * d);",
                             parts +
                                 "y[i] = fabs(c) >= fabs(d) ? (a + b * (d / c)) / (c + d * (d / c))"
                                 " : (a * (c / d) + b) / (c * (c / d) + d);");
}

TEST(Hunt, StaysInsideTheRangeAndOtherwiseReportsOne) {
    const std::string body = "y[i] = exp(r[0]) / (1 + exp(r[0]));";
    EXPECT_EQ(on_rows(body, ", range = [-50, 50]").answer({"hunt", "--seconds", "2"})["exit"], 0);
    const Json unbounded = on_rows(body).answer({"hunt", "--seconds", "60"});
    EXPECT_EQ(unbounded["exit"], 1);
    EXPECT_THAT(unbounded["summary"].dump(), HasSubstr(" to 10, and fail above"));
    EXPECT_EQ(on_rows(body, ", range = [1, -1]").answer({"hunt"})["exit"], 2);
}

TEST(Hunt, TriesASizeThatIsNoMultipleOfTheGroupAndReplacesGivenValues) {
    const Workspace folder;
    const auto hunt = [&](const std::string& body, const std::string& data) {
        folder.write("k.cl", "__kernel void k(__global const float* x, __global float* y) {\n"
                             "const int i = get_global_id(0); " +
                                 body + " }");
        folder.write("experiment.toml",
                     "precisions = ['f32']\nkernel = [{ source = 'k.cl', entry = 'k', args = ['x', "
                     "'y'], global = ['n'], local = [2] }]\n" +
                         data);
        return Json::parse(
            folder.cli({"hunt", ".", "--json", "--seconds", "2", "--device", pocl_device}).output);
    };
    const Json ragged = hunt("y[i] = x[i];", "params.n = 64\ndata.x = { shape = ['n'], fill = 1 }\n"
                                             "data.y = { shape = ['n'], output = true }");
    EXPECT_EQ(ragged.at("worst")["params"]["n"], 67);
    EXPECT_EQ(ragged.at("worst")["status"], "wrong");
    const Json given =
        hunt("y[i] = sqrt(x[i] * x[i]);", "data.x = { values = [1, 2], shape = ['n'] }\n"
                                          "data.y = { output = true, expected = [1, 2] }");
    EXPECT_EQ(given.at("worst")["status"], "inaccurate") << given;
}

} // namespace
} // namespace ulpbench
