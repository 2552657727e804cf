// The flags, exit codes and JSON that scripts rely on, through the real program.
#include "core/arrays/array_files.h"
#include "core/base/paths.h"
#include "tests/support/workspace.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <csignal>

namespace ulpbench {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class RunCommand : public testing::Test {
protected:
    void SetUp() override {
        space.write("my kernels/experiment.toml", R"(title = "Thirds"
budget = 0.01
params.n = [10, 20]
data.x = { shape = ["n"], fill = "i + 1" }
data.y = { shape = ["n"], output = true }
work = { flops = "n", bytes = "2 * n * real_bytes" }
[[kernel]]
name = "plain"
source = "thirds.cpp"
entry = "thirds"
args = ["n", "x", "y"]
)");
        set_body("y[i] = x[i] / 3;");
    }

    void set_body(const std::string& body) const {
        space.write("my kernels/thirds.cpp", "void thirds(int n, const real* x, real* y) {\n"
                                             "for (int i = 0; i < n; ++i) {" +
                                                 body + "}}\n");
    }

    json run(std::vector<std::string> flags, int exit_code) const {
        flags.insert(flags.begin(), {"run", "--json"});
        flags.emplace_back("my kernels");
        const ProcessResult result = space.cli(flags);
        EXPECT_EQ(result.exit.code, exit_code) << result.errors;
        return json::parse(result.output);
    }

    Workspace space;
};

TEST_F(RunCommand, PrintsTheDocumentOfTheContract) {
    const json document = run({"--device", "cpu", "--set", "n=7", "--label", "first"}, 0);
    EXPECT_EQ(document.at("run"), 1);
    EXPECT_EQ(document.at("title"), "Thirds");
    EXPECT_EQ(document.at("complete"), true);
    ASSERT_EQ(document.at("points").size(), 2U);
    const json point = document.at("points")[1].flatten();
    const json exact{{"/kernel", "plain"},      {"/device", "cpu:0"},
                     {"/precision", "f32"},     {"/params/n", 7},
                     {"/status", "ok"},         {"/message", ""},
                     {"/time/timer", "host"},   {"/outputs/y/reference", "widened"},
                     {"/outputs/y/checked", 7}, {"/outputs/y/independent", false},
                     {"/outputs/y/elements", 7}};
    for (const auto& entry : exact.items()) {
        EXPECT_EQ(point.value(entry.key(), json()), entry.value()) << entry.key();
    }
    for (const char* key :
         {"/time/median_s", "/time/low_s", "/time/high_s", "/time/samples", "/time/build_s",
          "/time/upload_s", "/time/download_s", "/time/round_trip_s", "/flops_per_s",
          "/bytes_per_s", "/outputs/y/max_abs", "/outputs/y/scaled", "/outputs/y/digits",
          "/outputs/y/worst/index", "/outputs/y/worst/value", "/outputs/y/versus_f64/max_abs",
          "/outputs/y/versus_f64/scaled"}) {
        EXPECT_TRUE(point.value(key, json()).is_number()) << key;
    }
    EXPECT_NEAR(point.at("/outputs/y/max_ulp"), 1.0 / 3, 1e-6);
    EXPECT_TRUE(point.at("/outputs/y/worst/reference").is_string());
}

TEST_F(RunCommand, PrintsSentencesOverATableWithoutControlCharacters) {
    const ProcessResult result = space.cli({"run", "my kernels", "--label", "a\x1b[2Jb"});
    EXPECT_EQ(result.exit.code, 0) << result.errors;
    EXPECT_THAT(result.output, testing::AllOf(HasSubstr("Run 1: Thirds"), HasSubstr("digits"),
                                              testing::Not(HasSubstr("\x1b"))));
    EXPECT_THAT(result.errors, HasSubstr("[4/4]"));
}

TEST_F(RunCommand, ControlCharactersAreTextInEveryExport) {
    const std::string label = "a\x1b\xc2\x9b\x7fz";
    space.cli({"run", "my kernels", "--precision", "f64", "--label", label});
    const std::string shown = R"(a\u001b\u009b\u007fz)";
    EXPECT_THAT(space.cli({"runs"}).output, HasSubstr(shown));
    for (const char* file : {"run.html", "run.csv", "run.json"}) {
        EXPECT_EQ(space.cli({"export", "1", "--output", file}).exit.code, 0);
        EXPECT_THAT(read_file(space.path() / file),
                    testing::AllOf(HasSubstr(shown), testing::Not(HasSubstr("\xc2\x9b"))));
    }
    EXPECT_EQ(json::parse(space.cli({"show", "1", "--json"}).output).at("label"), label);
}

TEST_F(RunCommand, TheLogCountsSkippedPointsToo) {
    const Path file = space.path() / "my kernels/experiment.toml";
    write_file(file, "skip_above = 0.001\n" + read_file(file));
    space.write("my kernels/thirds.cpp",
                "#include <unistd.h>\n"
                "void thirds(int n, const real* x, real* y) {\n"
                "usleep(2000); for (int i = 0; i < n; ++i) y[i] = x[i];}\n");
    EXPECT_THAT(space.cli({"run", "my kernels", "--precision", "f64"}).errors,
                HasSubstr("[2/2] plain f64 n=20 on cpu:0: skipped"));
}

TEST_F(RunCommand, SavesOutputsUnderNamesThatTellThemApart) {
    run({"--precision", "f64", "--save-outputs", "out"}, 0);
    const Array saved = read_array(space.path() / "out/plain.f64.n=20.y.npy", {"y.npy"}).array;
    ASSERT_EQ(saved.size(), 20U);
    EXPECT_EQ(saved.as<double>()[19], 20.0 / 3);
}

TEST_F(RunCommand, AnUncheckedPointFailsOnlyOnRequest) {
    set_body(R"(asm("nop"); y[i] = x[i];)");
    EXPECT_EQ(run({"--precision", "f64"}, 0).at("points")[0].at("status"), "unchecked");
    run({"--precision", "f64", "--require-checked"}, 1);
}

TEST_F(RunCommand, MistakesExitWithTheirCodeAndAnErrorDocument) {
    const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
        {{"--kernel", "plian"}, 2, "did you mean 'plain'"},
        {{"--precision", "f80"}, 2, "f80"},
        {{"--set", "m=1"}, 2, "no parameter 'm'"},
        {{"--timeout", "0"}, 2, "--timeout"},
        {{"--fast"}, 2, "--fast"},
        {{"--device", "opencl:no such card"}, 3, "no such card"},
        {{"--device", "opencl"}, 3, "needs a cpu device"},
    };
    for (const auto& [flags, code, cause] : cases) {
        EXPECT_THAT(run(flags, code).at("error").at("message").get<std::string>(),
                    HasSubstr(cause));
    }
    space.write("my kernels/experiment.toml", "\ntitel = 'x'\n");
    EXPECT_EQ(run({}, 2).at("error").at("line"), 2);
}

TEST_F(RunCommand, ABadPointExitsWithOneAndNoPointThatRanWithThree) {
    EXPECT_EQ(run({"--set", "n=1e12"}, 3).at("points")[0].at("status"), "unsupported");
    set_body("y[i] = ;");
    EXPECT_THAT(run({}, 1).at("points")[0].at("message").get<std::string>(),
                testing::StartsWith("thirds.cpp:2:"));
}

TEST_F(RunCommand, AnInterruptPrintsWhatWasMeasured) {
    set_body("y[i] = x[i]; while (n == 20 && *(volatile const real*)x > 0) {}");
    ChildProcess child({{program_path("ulpbench-cli"), "run", "my kernels", "--json", "--precision",
                         "f64", "--db", "runs.db"},
                        {},
                        space.path()},
                       ChildProcess::Group::own);
    std::string output;
    std::string errors;
    for (bool sent = false; child.exchange(Seconds(0.1), output, errors);) {
        if (!sent && errors.find("[1/2]") != std::string::npos) {
            sent = kill(child.id(), SIGINT) == 0;
        }
    }
    EXPECT_EQ(child.finish().code, 130) << errors;
    EXPECT_EQ(json::parse(output).at("complete"), false);
    EXPECT_EQ(json::parse(output).at("points").size(), 1U);
}

TEST_F(RunCommand, AComparisonRefusesItsOutputsNameBeforeAnyWork) {
    const ProcessResult result = space.cli({"compare", "1", "2", "--ab", "-o", "a.ulprun"});
    EXPECT_EQ(result.exit.code, 2);
    EXPECT_THAT(result.errors, HasSubstr("a comparison is written as"));
}

TEST_F(RunCommand, DevicesAndExamplesAreListed) {
    const json devices = json::parse(space.cli({"devices", "--json"}).output).at("devices");
    EXPECT_EQ(devices.at(0).at("id"), "cpu:0");
    EXPECT_THAT(devices.dump(), HasSubstr("Portable Computing Language"));
    EXPECT_THAT(space.cli({"examples", "--json"}).output, HasSubstr("\"name\": \"matmul\""));
}

TEST_F(RunCommand, ADriverThatIsRegisteredTwiceGivesItsDevicesOnce) {
    space.write("vendors/a.icd", "libpocl.so.2\n");
    space.write("vendors/b.icd", "/usr/lib/x86_64-linux-gnu/libpocl.so.2\n");
    const Environment twice{{"OCL_ICD_VENDORS", space.path() / "vendors"},
                            {"OCL_ICD_FILENAMES", std::nullopt}};
    EXPECT_THAT(space.cli({"devices"}, twice).output,
                testing::AllOf(HasSubstr("opencl:0"), testing::Not(HasSubstr("opencl:1"))));
}

TEST_F(RunCommand, TheCpuWorksWithNoOpenclDriver) {
    const Environment none{{"OCL_ICD_VENDORS", space.path()}, {"OCL_ICD_FILENAMES", std::nullopt}};
    const ProcessResult result = space.cli({"devices", "--json"}, none);
    EXPECT_THAT(result.output,
                testing::AllOf(HasSubstr("cpu:0"), testing::Not(HasSubstr("opencl:0"))));
}

} // namespace
} // namespace ulpbench
