// The tuned products at sizes that fit none of their tiles, on each of their paths.
#include "tests/kernels/catalogue.h"

#include <gtest/gtest.h>

namespace ulpbench {
namespace {

TEST(Matmul, TunedKernelsAreRightAtAnySize) {
    expect_sound(run_snapshot(shared_session(), quick_example("matmul"),
                              {.devices = {"cpu", "opencl:portable"},
                               .kernels = {"cpu-tuned", "opencl-tuned"},
                               .params = {{"n", {1, 2, 64, 131}}}}));
}

TEST(Matmul, OpenClOnACpuIsRightWithEitherWidthOfTile) {
    for (const std::string panels : {"1", "2"}) {
        Snapshot snapshot = quick_example("matmul");
        edit_file(snapshot, "experiment.toml", "STRIPS = 8", "STRIPS = 8, PANELS = " + panels);
        expect_sound(run_snapshot(shared_session(), snapshot,
                                  {.devices = {"opencl:portable"},
                                   .kernels = {"opencl-tuned"},
                                   .params = {{"n", {7, 48, 113}}}}));
    }
}

TEST(Matmul, EachVectorPathIsRightAcrossBlocks) {
    for (const std::string narrower : {"-mno-avx512f", "-mno-avx"}) {
        Snapshot snapshot = quick_example("matmul");
        edit_file(snapshot, "experiment.toml", "source = \"tuned.cpp\"",
                  "source = \"tuned.cpp\"\noptions = [\"" + narrower + "\"]");
        edit_file(snapshot, "tuned.cpp", "depth = DEPTH", "depth = 48");
        edit_file(snapshot, "tuned.cpp", "4096 / tile_rows", "10");
        expect_sound(
            run_snapshot(shared_session(), snapshot,
                         {.devices = {"cpu"}, .kernels = {"cpu-tuned"}, .params = {{"n", {131}}}}));
    }
}

TEST(Matmul, GpuFormsAreRightAndFreeOfRacesInASimulator) {
    if (!has_simulator()) {
        GTEST_SKIP() << "Oclgrind is not installed";
    }
    const Workspace workspace;
    const Path log = workspace.write("oclgrind.log", "");
    Session session(simulated_device(49152, 256, log));
    expect_sound(run_snapshot(session, quick_example("matmul"),
                              {.devices = {"opencl"},
                               .precisions = {Precision::f32},
                               .kernels = {"opencl-registers", "opencl-tuned"},
                               .params = {{"n", {17}}}}));
    EXPECT_EQ(read_file(log), "");
}

TEST(Matmul, GpuKernelsAreRightAtAnySize) {
    const std::vector<std::string> gpus = gpu_ids();
    if (gpus.empty()) {
        GTEST_SKIP() << "there is no GPU";
    }
    const ulpbench::Run run =
        run_snapshot(shared_session(), quick_example("matmul"),
                     {.devices = gpus,
                      .kernels = {"opencl-tuned", "cuda-tuned", "cuda-split", "cuda-residues"},
                      .params = {{"n", {1, 128, 1000, 1537}}}});
    for (const Point& point : run.points) {
        EXPECT_EQ(name_of(point.status), "ok") << describe(point.key) << ": " << point.message;
    }
}

TEST(Matmul, ThePathsForOlderCardsAreRightOnANewerOne) {
    if (!has_cuda_device()) {
        GTEST_SKIP() << "there is no CUDA device";
    }
    const int own = select_devices(shared_session().discover({}), {"cuda:0"}).at(0).cuda_arch;
    for (const int older : {75, std::min(own, 80)}) {
        Snapshot snapshot = quick_example("matmul");
        edit_file(snapshot, "experiment.toml", "cuda_arch", std::to_string(older));
        for (const char* file : {"split.cu", "residues.cu"}) {
            edit_file(snapshot, file, "#ifdef __CUDA_ARCH_FEAT_SM90_ALL", "#if 0");
        }
        for (const char* file : {"async_copy.cuh", "tensor_portable.cuh", "tuned_f64.cu"}) {
            edit_file(snapshot, file, "__CUDA_ARCH__", std::to_string(10 * older));
        }
        expect_sound(run_snapshot(shared_session(), snapshot,
                                  {.devices = {"cuda:0"},
                                   .kernels = {"cuda-tuned", "cuda-split", "cuda-residues"},
                                   .params = {{"n", {131}}}}));
    }
}

const std::vector<std::pair<std::string, Precision>> emulated_products{
    {"cuda-split", Precision::f32}, {"cuda-residues", Precision::f64}};

TEST(Matmul, EmulatedProductsLoseNoMoreThanCublasOnDataOfAnyRange) {
    if (!has_cuda_device()) {
        GTEST_SKIP() << "there is no CUDA device";
    }
    for (const std::string fill : {"uniform(-1, 1)", "loguniform(1e-15, 1e15)"}) {
        Snapshot snapshot = quick_example("matmul");
        edit_file(snapshot, "experiment.toml", "uniform(-1, 1)", fill);
        for (const auto& [kernel, precision] : emulated_products) {
            const ulpbench::Run run =
                run_snapshot(shared_session(), snapshot,
                             {{"cuda:0"}, {precision}, {kernel, "library"}, {{"n", {4096}}}});
            const Point& ours = point_of(run, kernel, precision);
            EXPECT_EQ(name_of(ours.status), "ok") << fill;
            EXPECT_GE(least_digits(ours), least_digits(point_of(run, "library", precision)))
                << fill;
        }
    }
}

/// Every element is held to its own size, so one that the scaling has spoiled shows.
TEST(Matmul, EmulatedProductsFallBackWhereScalingFails) {
    const bool on_gpu = has_cuda_device();
    const std::string plain = "1 + mod(i * 7, 13) / 17";
    for (const auto& [a, b] : std::vector<std::pair<std::string, std::string>>{
             {"i1 == 0 ? 1e25 : " + plain, "i0 == 0 ? 0 : " + plain},
             {"(i == 5 ? inf : (i == 77 ? nan : 1)) * (" + plain + ")",
              "i == 99 ? -inf : " + plain},
             {"real_bytes == 4 ? 1e-40 : 1e-200", "i0 > i1 ? 0 : 1e30 * (" + plain + ")"}}) {
        Snapshot snapshot = quick_example("matmul");
        for (const auto& [name, fill] : {std::pair("a", a), std::pair("b", b)}) {
            const std::string table =
                "[data." + std::string(name) + "]\nshape = [\"n\", \"n\"]\nfill = \"";
            edit_file(snapshot, "experiment.toml", table + "uniform(-1, 1)", table + fill);
        }
        edit_file(snapshot, "experiment.toml", "output = true", "output = true\nmax_ulp = \"n\"");
        RunSettings settings{.devices = {on_gpu ? "cuda:0" : "emulator"},
                             .kernels = {"cuda-split", "cuda-residues"},
                             .params = {{"n", {on_gpu ? 300.0 : 20.0}}},
                             .no_fault_checks = true};
        settings.emulation.cuda_arch = on_gpu ? std::nullopt : std::optional(80);
        const ulpbench::Run run = run_snapshot(shared_session(), snapshot, settings);
        EXPECT_EQ(run.points.size(), 2);
        for (const Point& point : run.points) {
            EXPECT_EQ(name_of(point.status), "ok")
                << a << ", " << point.key.kernel << ": " << point.message;
        }
    }
}

TEST(Matmul, EmulatedProductsHaveNoFaultsOnTheEmulator) {
    expect_sound(run_snapshot(shared_session(), quick_example("matmul"),
                              {.devices = {"emulator"},
                               .kernels = {"cuda-split", "cuda-residues"},
                               .params = {{"n", {9}}},
                               .emulation = {.cuda_arch = 80}}));
}

TEST(Matmul, BlocksShareTheLastTiles) {
    Snapshot snapshot = quick_example("matmul");
    edit_file(snapshot, "experiment.toml", "? 1 : min(", "? 5 : min(");
    edit_file(snapshot, "experiment.toml", "n < 512 ? 1 : 2^24", "10 * 64^2");
    expect_sound(run_snapshot(shared_session(), snapshot,
                              {.devices = {"emulator"},
                               .kernels = {"cuda-tuned"},
                               .params = {{"n", {131}}},
                               .no_fault_checks = true}));
}

} // namespace
} // namespace ulpbench
