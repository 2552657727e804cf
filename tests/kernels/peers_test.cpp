// The tuned transforms and sparse product on each of their paths, and the libraries beside them.
#include "tests/kernels/catalogue.h"

#include <gmock/gmock.h>

namespace ulpbench {
namespace {

std::string cuda_or_emulator() {
    return has_cuda_device() ? "cuda:0" : "emulator";
}

TEST(Fft, TheCpuKernelAndFftwAreRightAtEachDepth) {
    expect_sound(run_snapshot(shared_session(), quick_example("fft"),
                              {.devices = {"cpu"},
                               .precisions = {Precision::f32},
                               .kernels = {"cpu-tuned", "library"},
                               .params = {{"n", {4, 32768}}}}));
}

TEST(Fft, TheCudaKernelIsRightInTwoPassesAndInThree) {
    for (const std::string least_for_three : {"n > 2^21 ||", "n > 256 ||"}) {
        Snapshot snapshot = quick_example("fft");
        edit_file(snapshot, "experiment.toml", "n > 2^21 ||", least_for_three);
        expect_sound(run_snapshot(shared_session(), snapshot,
                                  {.devices = {cuda_or_emulator()},
                                   .precisions = {Precision::f64},
                                   .kernels = {"cuda-tuned"},
                                   .params = {{"n", {4, 8192}}},
                                   .no_fault_checks = true}));
    }
}

TEST(Spmv, TheBalancedKernelIsRightWithEmptyAndLongRows) {
    for (const char* offsets : {"i < 300 ? 0 : (i < 900 ? 5000 + i : 16 * rows)",
                                "i < rows ? 1024 * floor(i / 100) : 16 * rows"}) {
        Snapshot snapshot = quick_example("spmv-uneven");
        edit_file(snapshot, "experiment.toml", "floor(16 * rows * sqrt(sqrt(i / rows)))", offsets);
        expect_sound(run_snapshot(shared_session(), snapshot,
                                  {.devices = {cuda_or_emulator()},
                                   .precisions = {Precision::f64},
                                   .kernels = {"cuda-balanced"},
                                   .params = {{"rows", {1024}}}}));
    }
}

TEST(Library, NvidiasRoutinesPassTheirChecks) {
    if (!has_cuda_device()) {
        GTEST_SKIP() << "there is no CUDA device";
    }
    for (const char* name : {"fft", "spmv", "spmv-uneven", "summation"}) {
        expect_sound(run_snapshot(shared_session(), quick_example(name),
                                  {.devices = {"cuda:0"}, .kernels = {"library"}}));
    }
}

TEST(Library, ADeviceWithoutTheRoutineIsLeftOutAndWrongSizesAreNamed) {
    const ulpbench::Run run = run_snapshot(
        shared_session(), quick_example("spmv"),
        {.devices = {"cpu"}, .kernels = {"cpu-rows", "library"}, .params = {{"rows", {100}}}});
    ASSERT_EQ(run.left_out.size(), 1);
    EXPECT_THAT(run.left_out[0].reason, testing::HasSubstr("for spmv; a CUDA device has one"));

    Snapshot snapshot = quick_example("summation");
    edit_file(snapshot, "experiment.toml", "\"sum\"\nargs = [\"n\"", "\"sum\"\nargs = [\"n + 1\"");
    const ulpbench::Run wrong =
        run_snapshot(shared_session(), snapshot,
                     {.devices = {"cpu"}, .kernels = {"library"}, .params = {{"n", {100}}}});
    EXPECT_THAT(wrong.points.at(0).message,
                testing::HasSubstr("'x' to be 101 long, but it has 100"));
}

} // namespace
} // namespace ulpbench
