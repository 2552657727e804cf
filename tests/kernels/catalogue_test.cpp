#include "tests/kernels/catalogue.h"

#include <gmock/gmock.h>

namespace ulpbench {
namespace {

/// Sizes that fit no tile or group, and are small enough for a simulator.
const Named<ParamLists> small_sizes{
    {"attention", {{"n", {37}}, {"heads", {2}}, {"d", {16}}}},
    {"cancellation", {{"offset", {10000}}, {"n", {67}}}},
    {"device-peaks", {{"n", {103}}, {"rounds", {6}}}},
    {"fft", {{"n", {256}}}},
    {"first-kernel", {{"n", {1003}}}},
    {"float-float", {{"distance", {0.1}}, {"n", {131}}}},
    {"half-precision", {{"length", {1500}}, {"count", {3}}}},
    {"heat", {{"time_steps", {5}}, {"n", {19}}}},
    {"inverse", {{"condition", {100}}, {"count", {67}}}},
    {"kepler", {{"n", {1003}}}},
    {"mat4", {{"count", {259}}}},
    {"math-exhaustive", {{"bits", {12}}}},
    {"math-functions", {{"n", {131}}}},
    {"matmul", {{"n", {17}}}},
    {"nearest-neighbour", {{"offset", {1000}}, {"points", {50}}, {"queries", {37}}}},
    {"offload", {{"n", {1003}}}},
    {"ranks", {{"p", {3}}, {"n", {5003}}}},
    {"resident-chain", {{"length", {3}}, {"n", {17}}}},
    {"softmax", {{"columns", {301}}, {"rows", {37}}}},
    {"special-values", {}},
    {"spmv", {{"rows", {131}}}},
    {"spmv-file", {}},
    {"spmv-uneven", {{"rows", {131}}}},
    {"summation", {{"n", {4099}}}},
    {"summation-axis", {{"n", {37}}}},
    {"summation-exact", {{"n", {1001}}}},
};

TEST(Catalogue, EveryExperimentIsTestedAndExplained) {
    const std::string manual = read_text(source_folder() / "docs" / "catalogue.md");
    for (const Example& example : bundled_examples()) {
        SCOPED_TRACE(example.name);
        EXPECT_NE(find_named(small_sizes, example.name), nullptr);
        EXPECT_THAT(manual, testing::HasSubstr("`" + example.name + "`"));
        EXPECT_THAT(read_text(example.file.parent_path() / "README.md"),
                    testing::HasSubstr("## What to try"));
    }
}

/// The points that need a compiler or a Python library that is not installed make it a skip.
void expect_sound_or_skip(Run run) {
    std::string missing;
    std::erase_if(run.points, [&](const Point& point) {
        const bool is_missing =
            point.message.find("has no offload compiler") != std::string::npos ||
            point.message.find("ULPBENCH_PYTHON") != std::string::npos;
        missing = is_missing ? point.message : missing;
        return is_missing;
    });
    expect_sound(run);
    if (!missing.empty()) {
        GTEST_SKIP() << missing;
    }
}

class Bundled : public testing::TestWithParam<std::pair<std::string, ParamLists>> {
protected:
    static ulpbench::Run run_on(Session& session, std::vector<std::string> devices,
                                std::vector<Precision> precisions = {}) {
        return run_snapshot(session, quick_example(GetParam().first),
                            {.devices = std::move(devices),
                             .precisions = std::move(precisions),
                             .params = GetParam().second});
    }
};

TEST_P(Bundled, IsSoundOnTheCpuPoclAndLavapipe) {
    expect_sound_or_skip(run_on(shared_session(), {"cpu", "opencl:portable", "vulkan:llvmpipe"}));
}

TEST_P(Bundled, IsSoundOnAGpu) {
    const std::vector<std::string> gpus = gpu_ids();
    if (gpus.empty() || GetParam().first == "ranks") {
        GTEST_SKIP() << "there is no GPU, or no kernel for one";
    }
    expect_sound_or_skip(run_on(shared_session(), gpus));
}

TEST_P(Bundled, FitsASmallDeviceOrNamesTheLimit) {
    if (!has_simulator() || GetParam().first == "ranks") {
        GTEST_SKIP() << "Oclgrind is not installed, or there is no OpenCL kernel";
    }
    const Workspace workspace;
    const Path log = workspace.write("oclgrind.log", "");
    Session session(simulated_device(4096, 64, log));
    const bool needs_f64 = GetParam().first == "math-exhaustive";
    const ulpbench::Run run =
        run_on(session, {"opencl"}, {needs_f64 ? Precision::f64 : Precision::f32});
    for (const Point& point : run.points) {
        if (point.status == Status::unsupported) {
            EXPECT_THAT(point.message, testing::ContainsRegex("4(\\.0+)? KiB|64"))
                << describe(point.key);
        } else {
            expect_sound(point);
        }
    }
    EXPECT_THAT(run.points, testing::Contains(testing::Field(&Point::status, Status::ok)));
    EXPECT_EQ(read_file(log), "");
}

INSTANTIATE_TEST_SUITE_P(Catalogue, Bundled, testing::ValuesIn(small_sizes), [](const auto& test) {
    std::string name = test.param.first;
    std::ranges::replace(name, '-', '_');
    return name;
});

} // namespace
} // namespace ulpbench
