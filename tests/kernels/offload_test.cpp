#include "core/engine/engine.h"
#include "tests/kernels/catalogue.h"

#include "core/backends/host/offload_code.h"
#include "core/experiment/plan/sweep.h"

#include <gmock/gmock.h>

#include <set>

namespace ulpbench {
namespace {

using testing::HasSubstr;

TEST(Offload, OnlySourcesWithRegionsGetPointsOnCudaDevices) {
    Snapshot snapshot = quick_example("offload");
    edit_file(snapshot, "host.cpp", "#pragma", "// Not a region: #pragma omp target\n#pragma");
    DeviceInfo gpu{.id = "cuda:0", .driver = {Backend::cuda}, .kind = DeviceKind::gpu};
    std::set<std::string> kernels;
    for (const PointKey& key : plan_points(parse_experiment(snapshot)->experiment, {}, {gpu})) {
        kernels.insert(key.kernel);
    }
    EXPECT_THAT(kernels, testing::UnorderedElementsAre("openmp-target", "openacc", "cuda"));
}

TEST(Offload, BothModelsBuildForAGpuAndRefuseToFallBackToTheHost) {
    const SourceFiles files = quick_example("offload").files;
    for (const std::string source : {"target.cpp", "openacc.cpp"}) {
        const SourceFiles own{{source, files.at(source)}};
        const PreparedSource prepared =
            prepare_source({Dialect::cpp, source, own, {}, {}, {"evaluate"}}, Precision::f32, false,
                           engine::source_reader());
        HostBuild build = offload_build({prepared.text, prepared.entries, {}, {}, own}, 90);
        // Ubuntu's GCC has these on by default.
        build.flags.insert(build.flags.begin(), {"-fcf-protection=full", "-fstack-protector-all"});
        const HostCode code(build, prepared.entries);
        EXPECT_EQ(code.report().log, "");
        EXPECT_THAT(read_file(code.library().path()), HasSubstr(".entry _Z8evaluate"));
        constexpr int absent_gpu = 99;
        EXPECT_THAT([&] { send_regions_to_gpu(code, absent_gpu); },
                    testing::ThrowsMessage<Error>(HasSubstr("would run the regions on the host")));
    }
}

class OffloadOnGpu : public testing::Test {
protected:
    void SetUp() override {
        if (!has_cuda_device()) {
            GTEST_SKIP() << "there is no CUDA device";
        }
    }

    /// The points of both models at n = 100 and n = 10,000, with the same edit in each source.
    static std::vector<Point> edited(const std::string& old_text, const std::string& new_text) {
        Snapshot snapshot = quick_example("offload");
        edit_file(snapshot, "target.cpp", old_text, new_text);
        edit_file(snapshot, "openacc.cpp", old_text, new_text);
        return run_snapshot(shared_session(), snapshot,
                            {{"cuda:0"},
                             {Precision::f32},
                             {"openmp-target", "openacc"},
                             {{"n", {100, 10000}}}})
            .points;
    }
};

TEST_F(OffloadOnGpu, ARegionSentToTheHostHasNoTime) {
    for (const Point& point : edited("\n    for (int i", " if (n > 5000)\n    for (int i")) {
        const bool on_gpu = point.key.params.at(0).second > 5000;
        EXPECT_EQ(name_of(point.status), on_gpu ? "ok" : "unsupported") << describe(point.key);
        EXPECT_EQ(point.time.has_value(), on_gpu);
    }
}

TEST_F(OffloadOnGpu, OneWorkerTakesOneBuildAfterAnother) {
    for (const std::string name : {"first", "second"}) {
        for (const Point& point :
             edited("y[i] = sum;", "real " + name + " = sum; y[i] = " + name + ";")) {
            EXPECT_EQ(name_of(point.status), "ok") << describe(point.key) << point.message;
        }
    }
}

TEST_F(OffloadOnGpu, HostCodeReachesSmallBuffersAndIsToldOfLargeOnes) {
    const std::string on_host = "    }\n    for (int i = 0; i < n; ++i) { y[i] = -x[i]; }\n}";
    for (const Point& point : edited("    }\n}", on_host)) {
        if (point.key.params.at(0).second == 100) {
            EXPECT_EQ(name_of(point.status), "inaccurate") << "the host's values must be checked";
        } else {
            EXPECT_THAT(point.message, HasSubstr("exist only on the GPU"));
        }
    }
}

} // namespace
} // namespace ulpbench
