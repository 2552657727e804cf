// A kernel is not failed for the fault of its reference, or of its own rewrite.
#include "tests/app/verdicts/trial_kernel.h"

namespace ulpbench {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string plain_third = "y[i] = x[i] / 3;";
const std::string third_or_nan = "y[i] = x[i] / 3 + 0 * sqrt(1.5f - x[i]);";

/// C++ kernels k0, k1 and so on, each with its body on line 3, in a loop over `i`.
class Siblings {
public:
    explicit Siblings(const std::vector<std::string>& bodies, int size = 128,
                      const std::string& reference = "", const std::string& first_keys = "") {
        std::string text = fmt::format("budget = 0.001\nprecisions = ['f32']\nparams.n = {}\n"
                                       "data.x = {{ shape = ['n'], fill = 'uniform(1, 2)' }}\n"
                                       "data.y = {{ shape = ['n'], output = true }}\n",
                                       size);
        for (std::size_t at = 0; at < bodies.size(); ++at) {
            text += "[[kernel]]\n" + add_source(fmt::format("k{}", at), bodies[at]) +
                    (at == 0 ? first_keys : "");
        }
        text += reference.empty() ? "" : "[reference]\n" + add_source("truth", reference);
        folder_.write("experiment.toml", text);
    }

    Json ask(std::vector<std::string> words) const {
        words.insert(words.begin() + 1, {".", "--device", "cpu", "--json"});
        return Json::parse(folder_.cli(words).output);
    }

    std::vector<std::string> statuses() const {
        std::vector<std::string> found;
        const Json run = ask({"run"});
        for (const Json& point : run.at("points")) {
            found.push_back(point.at("status"));
        }
        return found;
    }

private:
    std::string add_source(const std::string& name, const std::string& body) const {
        folder_.write(name + ".cpp",
                      fmt::format("#include <cmath>\nvoid {}(int n, const real* x, real* y) {{ "
                                  "for (int i = 0; i < n; ++i) {{\n{}\n}} }}\n",
                                  name, body));
        return fmt::format("source = '{0}.cpp'\nentry = '{0}'\nargs = ['n', 'x', 'y']\n", name);
    }

    Workspace folder_;
};

TEST(Vetting, AGapBeyondTheSearchIsFoundOnceItFailsAnotherKernel) {
    const Siblings kernels({"if (i < n - 1) " + plain_third, plain_third}, 3000000);
    EXPECT_THAT(kernels.statuses(), ElementsAre("wrong", "ok"));
}

TEST(Vetting, AZeroThatIsWrittenIsNoGap) {
    const Siblings kernels({"y[i] = i < n - 1 ? x[i] / 3 : 0;", plain_third});
    EXPECT_THAT(kernels.statuses(), ElementsAre("ok", "inaccurate"));
}

TEST(Vetting, ANamedReferenceMayTakeZerosFromScratch) {
    const Workspace folder;
    folder.write("k.cpp",
                 "void inner(const real* x, real* y) { for (int i = 1; i < 9; ++i) y[i] = x[i]; }\n"
                 "void all(const real* x, real* y) { for (int i = 0; i < 9; ++i) y[i] = x[i]; }");
    folder.write("experiment.toml", R"toml(budget = 0.001
data.x = { shape = [9], fill = 'uniform(1, 2)' }
data.y = { shape = [9], output = true }
data.s = { shape = [9], scratch = true }
reference.kernel = 'inner'
[[kernel]]
name = 'inner'
source = 'k.cpp'
steps = [{ entry = 'inner', args = ['x', 's'] }, { swap = ['y', 's'] }]
[[kernel]]
name = 'all'
source = 'k.cpp'
entry = 'all'
args = ['x', 'y'])toml");
    const Json run = run_json(folder, {".", "--device", "cpu", "--kernel", "all"});
    EXPECT_EQ(run.at("points").at(0).at("status"), "inaccurate") << run;
}

TEST(Vetting, KernelsThatMakeNanDoNotVouchForEachOther) {
    const Siblings kernels(
        {third_or_nan, "y[i] = x[i] < 1.5f ? x[i] / 3 : log(-x[i]);", plain_third});
    EXPECT_THAT(kernels.statuses(), ElementsAre("wrong", "wrong", "ok"));
    EXPECT_EQ(kernels.ask({"mend", "--kernel", "k2", "--digits", "5"}).at("reached"), true);
    const Json mending = kernels.ask({"mend", "--kernel", "k0", "--digits", "5"});
    EXPECT_EQ(mending.at("reached"), false);
    EXPECT_THAT(findings_of(mending.at("original")), Contains("nan_made:3"));
}

TEST(Vetting, AnotherKernelJudgesTunedValuesBeforeTheyJudgeThemselves) {
    // The untuned values make NaN, and the others are wrong in their logic.
    const Siblings kernels({"y[i] = WAY == 0 ? log(-x[i]) : x[i];", plain_third}, 128, "",
                           "tune = { WAY = [0, 1] }\n");
    const Json search = kernels.ask({"tune", "--kernel", "k0"}).at("searches").at(0);
    EXPECT_FALSE(search.contains("winner")) << search;
    EXPECT_EQ(search.at("candidates").at(1).at("status"), "inaccurate");
}

TEST(Vetting, AFailureNamesTheFaultOfAWrittenReference) {
    const auto point_against = [](const std::string& reference) {
        return Siblings({plain_third}, 128, reference).ask({"run"}).at("points").at(0);
    };
    EXPECT_THAT(findings_of(point_against("y[i] = x[i + 1] / 3;")), Contains("no_reference:3"));
    EXPECT_THAT(point_against("if (i > 0) " + plain_third).dump(),
                HasSubstr("written reference: It leaves element 0 of 'y' unwritten"));
    // Its outputs start as 0.
    const Json differing = point_against("y[i] += x[i] / 4;");
    EXPECT_EQ(differing.at("status"), "inaccurate");
    EXPECT_THAT(differing.dump(), Not(HasSubstr("no_reference")));
}

TEST(Vetting, TheTruthSettlesADisputeOutsideTheSample) {
    const std::string sines =
        "real s = 0; for (int r = 0; r < 8; ++r) s += sin(x[i] + r * 0.125f);";
    const Workspace folder;
    std::string text = "budget = 0.001\nprecisions = ['f64']\n"
                       "data.x = { shape = [5000000], fill = 'uniform(0.1, 1)' }\n"
                       "data.y = { shape = [5000000], output = true }\n";
    for (const int slip : {-1, 1234567}) {
        folder.write(fmt::format("k{}.cl", slip + 1),
                     fmt::format("__kernel void k(__global const real* x, __global real* y) {{"
                                 "const int i = get_global_id(0); {} y[i] = i == {} ? 1 : s; }}",
                                 sines, slip));
        text += fmt::format("[[kernel]]\nname = 'k{0}'\nsource = 'k{0}.cl'\nentry = 'k'\n"
                            "args = ['x', 'y']\nglobal = [5000000]\nlocal = [64]\n",
                            slip + 1);
    }
    folder.write("experiment.toml", text);
    const Json points = run_json(folder, {".", "--device", pocl_device}).at("points");
    EXPECT_THAT(findings_of(points.at(0)), Contains("sampled:0"));
    EXPECT_EQ(points.at(0).at("status"), "ok") << points[0]["message"];
    EXPECT_EQ(points.at(1).at("status"), "inaccurate");
}

TEST(Vetting, ARewriteIsNotBlamedForWhatRoundingOrAShortSearchHides) {
    const auto status = [](const std::string& source, const std::string& precision) {
        return TrialKernel{.ending = "cpp", .body = source, .precision = precision}
            .point()["status"];
    };
    EXPECT_EQ(
        status("void k(const double* x, double* y) { for (int i = 0; i < 128; ++i) y[i] = x[i];"
               "y[(int)((1 - x[0] * 1e-12) * 128)] = 0; }",
               "f32"),
        "wrong");
    // As it is written, the loop outlasts the search.
    EXPECT_EQ(status("float kept[4] = {}; for (int i = 0; i < 128; ++i) y[i] = x[i];\n"
                     "for (int r = 0; r < (sizeof(float) == 4 ? 1 << 28 : 1); ++r) kept[r % 4] += "
                     "x[r % 128];\n"
                     "volatile int past = 4; kept[past] = 0; y[0] = kept[0];",
                     "f64"),
              "wrong");
}

TEST(Vetting, ASizeThatTraceChoseGivesNoVerdict) {
    const Siblings kernels({"if (i % 3 == 0) for (int j = i; j < i + 3; ++j) y[j] = x[j] / 3;"},
                           3 << 20);
    const Json traced = kernels.ask({"trace"});
    EXPECT_EQ(traced.at("status"), "unsupported");
    EXPECT_THAT(traced.at("message").get<std::string>(), HasSubstr("k0.cpp:3"));
}

TEST(Vetting, AHuntTriesTheSizeThatWasAskedFor) {
    const Siblings kernels({"if (i < 50000) " + plain_third}, 100000);
    EXPECT_EQ(kernels.ask({"hunt", "--seconds", "1"}).at("worst").at("status"), "wrong");
}

TEST(Vetting, ASizeInBytesMakesTheRewriteUnsupportedAndNotWrong) {
    const std::string reversing = "s[t] = x[i] / 3; __syncthreads(); y[i] = s[63 - t];";
    const std::string copying = "for (int i = 0; i < 128; ++i) s[i] = x[i] / 3;\n"
                                "for (int i = 0; i < 128; ++i) y[i] = s[127 - i];";
    for (TrialKernel kernel :
         {TrialKernel{.ending = "cu",
         .body = "extern __shared__ float s[];\n" + reversing,
         .keys = "global = [128]\nlocal = [64]\nshared_bytes = 256"},
          TrialKernel{"cpp", "#include <cstdlib>\nvoid k(const float* x, float* y) {"
                             "float* s = (float*)malloc(512);\n" +
                                 copying + "}"},
          TrialKernel{"cpp", "alignas(16) char pool[512]; float* s = (float*)pool;\n" + copying}}) {
        expect_clean(kernel);
        kernel.precision = "f64";
        const Json point = kernel.point();
        EXPECT_EQ(point["status"], "unsupported") << point;
        EXPECT_THAT(point["message"].get<std::string>(),
                    HasSubstr(":3: Rewritten from f32 to f64"));
        EXPECT_FALSE(point.contains("time"));
        EXPECT_EQ(kernel.answer({"mend", "--digits", "9"})["exit"], 3);
    }
    TrialKernel short_by_one = keeping_on_heap(127);
    short_by_one.precision = "f64";
    EXPECT_EQ(short_by_one.point()["status"], "wrong");
}

TEST(Vetting, ABadAccessOnlyInANarrowerTypeIsWrongAndHasTwoPossibleCauses) {
    const auto message_of = [](const std::string& body) {
        const Json point =
            TrialKernel{"cpp",
                        "#include <cstring>\nvoid k(const double* x, double* y) {" + body + "}"}
                .point();
        EXPECT_EQ(point["status"], "wrong") << body;
        return point.dump();
    };
    const std::string both = "in f64, the kernel lacks this fault";
    const std::string loop = "for (int i = 0; i < 128; ++i) y[i] = ";
    EXPECT_THAT(message_of("memcpy(y, x, 128 * 8);"), HasSubstr(both));
    EXPECT_THAT(message_of(loop + "x[int((1 - x[i] * 1e-10) * 128)];"), HasSubstr(both));
    EXPECT_THAT(message_of(loop + "x[i + 1];"), Not(HasSubstr(both)));
}

TEST(Vetting, ARaceThatTheUntunedValuesLackKeepsACandidateFromWinning) {
    // PoCL runs the work-items of a group in order, so this race always goes well.
    const auto search = [](const std::string& ways) {
        return TrialKernel{.ending = "cl",
                           .body = "__local float s[64]; s[t] = x[i];\n"
                                   "if (WAY == 0) barrier(CLK_LOCAL_MEM_FENCE);\n"
                                   "y[i] = s[0] / 3;\n"
                                   "for (volatile int k = 0; k < (WAY == 0) * 10000; ++k) {}",
                           .keys = "global = [128]\nlocal = [64]\ntune = { WAY = " + ways + " }"}
            .answer({"tune"})["searches"][0];
    };
    const Json mixed = search("[0, 1]");
    EXPECT_EQ(mixed["winner"]["WAY"], 0) << mixed;
    EXPECT_EQ(mixed["candidates"][1]["status"], "unchecked");
    EXPECT_THAT(mixed["candidates"][1]["message"].get<std::string>(), HasSubstr("k.cl:"));
    EXPECT_TRUE(search("[1, 2]").contains("winner"));
}

} // namespace
} // namespace ulpbench
