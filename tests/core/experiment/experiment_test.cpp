// Experiment files: what they mean, and how their mistakes are named.
#include "core/engine/engine.h"
#include "core/experiment/file/load.h"
#include "core/experiment/plan/call.h"
#include "core/experiment/plan/sweep.h"
#include "tests/support/workspace.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <regex>

namespace ulpbench {
namespace {

using testing::HasSubstr;

const std::string axpy = R"toml(title = "Scaled sum"
[params]
n = [1000, 100_000]
batch = [1, 2]
[data.a]
value = 2.5
[data.x]
shape = ["n"]
fill = "uniform(-1, 1)"
[data.y]
shape = ["n"]
fill = "normal(3, 2)"
output = true
[[kernel]]
name = "plain"
source = "axpy.cl"
entry = "axpy"
args = ["n", "a", "x", "y"]
global = ["n"]
local = [64]
)toml";

const DeviceInfo some_device{.id = "opencl:0", .driver = {Backend::opencl}};

class ExperimentFile : public testing::Test {
protected:
    Experiment load(const std::string& text, const std::string& body = "") const {
        space_.write("axpy.cl", "__kernel void axpy(int n, real a, __global const real* x, "
                                "__global real* y) {" +
                                    body + "}");
        return load_experiment(space_.write("e.toml", text), {}, engine::list_kernels)->experiment;
    }

    static std::string changed(const std::string& old_text, const std::string& new_text) {
        std::string text = axpy;
        return text.replace(text.find(old_text), old_text.size(), new_text);
    }

    std::string mistake(const std::string& old_text, const std::string& new_text) const {
        try {
            plan_points(load(changed(old_text, new_text)), {}, {some_device});
        } catch (const Error& failure) {
            return failure.describe();
        }
        return "accepted";
    }

    static Call call_of(const Experiment& experiment, Precision precision) {
        const Problem problem(experiment, {{"n", 1000}, {"batch", 1}});
        return plan_call(problem, experiment.kernels.at(0), some_device, precision,
                         element_type(precision));
    }

    static Array contents(const Experiment& experiment, const char* name, Precision precision) {
        return Problem(experiment, {{"n", 100000}, {"batch", 1}})
            .contents(*experiment.find_data(name), precision);
    }

private:
    Workspace space_;
};

TEST_F(ExperimentFile, ATunedNameThatOnlySizesTheLaunchIsNoDefine) {
    const auto defined = [&](const std::string& body) {
        const Experiment experiment = load(
            changed("local = [64]", "local = ['GROUP']\ntune = { GROUP = [32], NDEBUG = [1] }"),
            body);
        const Call call = call_of(experiment, Precision::f32);
        EXPECT_EQ(call.launches.at(0).geometry.local[0], 32);
        EXPECT_NE(find_named(call.source.defines, "NDEBUG"), nullptr);
        return find_named(call.source.defines, "GROUP") != nullptr;
    };
    EXPECT_FALSE(defined(""));
    EXPECT_TRUE(defined("__local real tile[GROUP];"));
    EXPECT_TRUE(defined("\n#define SIZE(x) GRO##x\n"));
}

TEST_F(ExperimentFile, TheFirstListInTheFileIsTheAxisAndChangesFastest) {
    const Experiment experiment = load(axpy);
    EXPECT_EQ(experiment.x_axis, "n");
    const std::vector<PointKey> points = plan_points(experiment, {}, {some_device});
    ASSERT_EQ(points.size(), 8U);
    EXPECT_EQ(describe(points[0]), "plain f64 n=1000 batch=1 on opencl:0");
    EXPECT_EQ(describe(points[3]), "plain f32 n=100000 batch=1 on opencl:0");
}

TEST_F(ExperimentFile, WindowsLineEndsAndAByteOrderMarkChangeNothing) {
    const Experiment saved =
        load("\xef\xbb\xbf" + std::regex_replace(axpy, std::regex("\n"), "\r\n"));
    EXPECT_EQ(saved.title, "Scaled sum");
    EXPECT_TRUE(contents(saved, "x", Precision::f32) == contents(load(axpy), "x", Precision::f32));
}

TEST_F(ExperimentFile, ALatin1CommentIsAccepted) {
    EXPECT_EQ(load("# Gr\xf6\xdf"
                   "e\n" +
                   axpy)
                  .title,
              "Scaled sum");
}

TEST_F(ExperimentFile, DataIsDefinedInF64AndRounded) {
    const Experiment experiment = load(axpy);
    const Array wide = contents(experiment, "y", Precision::f64);
    EXPECT_TRUE(wide.converted(ElementType::f32) == contents(experiment, "y", Precision::f32));
    double sum = 0;
    double squares = 0;
    for (const double value : wide.as<double>()) {
        sum += value;
        squares += (value - 3) * (value - 3);
    }
    EXPECT_NEAR(sum / 1e5, 3, 0.03);
    EXPECT_NEAR(std::sqrt(squares / 1e5), 2, 0.03);
    EXPECT_FALSE(wide == contents(load("seed = 2\n" + axpy), "y", Precision::f64));
}

TEST_F(ExperimentFile, FillsFollowTheirFormulas) {
    const auto filled = [&](const std::string& fill, std::size_t index) {
        return static_cast<double>(
            contents(load(changed("uniform(-1, 1)", fill)), "x", Precision::f64).at(index));
    };
    EXPECT_EQ(filled("linspace(2, 4)", 0), 2);
    EXPECT_EQ(filled("linspace(2, 4)", 99999), 4);
    EXPECT_EQ(filled("mod(i, 7) / 2", 10), 1.5);
    EXPECT_EQ(filled("pi", 0), std::numbers::pi);
}

TEST_F(ExperimentFile, APrecisionsTableIsMergedByKey) {
    const Experiment experiment = load(axpy + "f64.local = [16]\n");
    EXPECT_EQ(call_of(experiment, Precision::f32).launches.at(0).geometry.global[0], 1024U);
    EXPECT_EQ(call_of(experiment, Precision::f64).launches.at(0).geometry.global[0], 1008U);
}

TEST_F(ExperimentFile, LimitsFollowTheParameters) {
    const std::string text = changed("output = true", "output = true\nmax_ulp.f32 = 'n / 2'");
    EXPECT_EQ(call_of(load(text), Precision::f32).limits.at("y").max_ulp, 500);
    EXPECT_FALSE(call_of(load(text), Precision::f64).limits.at("y").max_ulp);
    const Experiment own = load(text + "limits.y.atol = { f32 = '2 * n', f64 = 1 }\n");
    EXPECT_EQ(call_of(own, Precision::f32).limits.at("y").atol, 2000);
    EXPECT_THAT(mistake("output = true", "output = true\nrtol = '-n'"), HasSubstr("0 or more"));
}

TEST_F(ExperimentFile, AParameterMayUseOneBelowIt) {
    const Experiment experiment = load(changed("batch =", "m = '2 * k'\nk = 'n + 1'\nbatch ="));
    EXPECT_EQ(Problem(experiment, {{"n", 4}}).variables(ElementType::f32).at("m"), 10);
}

TEST_F(ExperimentFile, OnlyAKernelBlindToItsGroupsLetsTheDriverSizeThem) {
    const auto is_fixed = [&](const std::string& body) {
        const Experiment experiment = load(changed("local = [64]", ""), body);
        return call_of(experiment, Precision::f32).launches.at(0).geometry.local_given;
    };
    EXPECT_FALSE(is_fixed("y[get_global_id(0)] = 0;"));
    EXPECT_TRUE(is_fixed("y[get_global_id(0)] = x[get_group_id(0)];"));
}

TEST_F(ExperimentFile, LoopsAreUnrolledAndSwapsResolved) {
    const Experiment experiment =
        load(axpy + R"(steps = [{ repeat = 3, steps = [{ args = ["step", "a", "x", "y"] },
                                                       { swap = ["x", "y"] }] }])");
    const Call call = call_of(experiment, Precision::f32);
    ASSERT_EQ(call.launches.size(), 3U);
    EXPECT_EQ(static_cast<int>(call.launches[2].arguments[0].value), 2);
    EXPECT_EQ(call.launches[1].arguments[2].buffer, call.launches[0].arguments[3].buffer);
    EXPECT_EQ(call.final.at("y"), call.launches[0].arguments[2].buffer);
}

TEST_F(ExperimentFile, AMistakeNamesItsLineAndCause) {
    const std::vector<std::array<const char*, 4>> cases{
        {"[1, 2]", "'2 * batch'", "e.toml:4:", "circle"},
        {"batch = [1, 2]", "a = '2 * n'", "e.toml:5:", "both a parameter and data"},
        {"batch = [1, 2]", "precisions = ['f32']", "e.toml:4:", "top of the file"},
        {"[\"n\"]", "[n]", "e.toml:8:", "in quotes"},
        {"\"normal(3, 2)\"", "normal(3, 2)", "e.toml:12:", "in quotes"},
        {"\"axpy\"", "“axpy”", "e.toml:17:", "straight quotes"},
        {"\"axpy.cl\"", R"(".\axpy.cl")", "e.toml:16:", "write / in a path"},
        {"true", "True", "e.toml:13:", "write true or false"},
        {"2.5", "2.5f", "e.toml:6:", "without its f"},
        {"2.5", ".5", "e.toml:6:", "digit on each side"},
        {"2.5", "'2.5f'", "e.toml:6:", "'2.5f' is no number"},
        {"2.5", "'2**6'", "e.toml:6:", "a^b"},
        {"2.5", "2\ntype = 'int'", "e.toml:7:", "write \"i32\""},
        {"[\"n\"]", "'n, n'", "e.toml:8:", "is a list"},
        {"uniform(-1, 1)", "2 * uniform(0, 1)", "e.toml:9:", "whole of a 'fill'"},
        {"global", "globel", "e.toml:19:", "did you mean 'global'"},
        {"[64]", "[\"n / 3\"]", "e.toml:20:", "not a whole number"},
        {"[64]", "[\"1,5\"]", "e.toml:20:", "comma"},
        {"[64]", "[\"n = 4\"]", "e.toml:20:", "cannot assign"},
        {"\"x\", \"y\"]", "\"xx\", \"y\"]", "e.toml:18:", "xx"},
        {"axpy.cl", "missing.cl", "e.toml:16:", "missing.cl"},
        {"2.5", "2,5", "e.toml:6:", "fraction as 2.5"},
        {"uniform(-1, 1)", "unifrom(-1, 1)", "e.toml:9:", "did you mean 'uniform'"},
        {"[1000, 100_000]", "[]", "e.toml:3:", "empty"},
        {"[1000, 100_000]", "[-4]", "e.toml:8:", "-4"},
        {"title", "format = 2\ntitle", "e.toml:1:", "update Ulpbench"},
        {"title", "precisions = ['f33']\ntitle", "e.toml:1:", "f32"},
        {"local = [64]", "steps = [{ repeat = 1e15, steps = [{}] }]", "e.toml:20:", ""},
    };
    for (const auto& [old_text, new_text, place, cause] : cases) {
        EXPECT_THAT(mistake(old_text, new_text), testing::AllOf(HasSubstr(place), HasSubstr(cause)))
            << new_text;
    }
}

TEST(ParamSetting, ReadsListsAndFormulasButNotThousandsCommas) {
    EXPECT_THAT(parse_param_setting("n=512, 2^10,min(3,4),1_000").second,
                testing::ElementsAre(512, 1024, 3, 1000));
    EXPECT_THROW(parse_param_setting("n=1,000"), Error);
    EXPECT_THROW(parse_param_setting("n"), Error);
}

} // namespace
} // namespace ulpbench
