// The emulator as a user meets it, and the kinds of data that it shares with real devices.
#include "core/arrays/array_files.h"
#include "tests/support/workspace.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace ulpbench {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class EmulatorDevice : public testing::Test {
protected:
    /// An experiment whose kernel takes x and y, each of four elements.
    void write(const std::string& file, const std::string& source,
               const std::string& keys = {}) const {
        space.write(file, source);
        space.write(
            "experiment.toml",
            "budget = 0.01\nprecisions = ['f32']\n"
            "data.x = { shape = [4], fill = 'i + 1' }\ndata.y = { shape = [4], output = true }\n"
            "[[kernel]]\nsource = '" +
                file + "'\nentry = 'k'\nargs = ['x', 'y']\n" +
                (file.ends_with(".cpp") ? "" : "global = [4]\nlocal = [4]\n") + keys);
    }

    json cli(std::vector<std::string> words, int exit_code = 0,
             const Environment& environment = {}) const {
        words.emplace_back("--json");
        const ProcessResult result = space.cli(words, environment);
        EXPECT_EQ(result.exit.code, exit_code) << result.output << result.errors;
        return json::parse(result.output);
    }

    json emulate(std::vector<std::string> flags = {}, int exit_code = 0,
                 const Environment& environment = {}) const {
        flags.insert(flags.begin(), {"run", ".", "--device", "emulator", "--save-outputs", "out"});
        return cli(flags, exit_code, environment);
    }

    double saved(std::size_t index) const {
        const std::string name = "out/k.f32.y.npy";
        return static_cast<double>(read_array(space.path() / name, {name}).array.at(index));
    }

    static std::string message(const json& document) { return document["error"]["message"]; }

    const std::string cuda_thirds =
        "__global__ void k(const float* x, float* y) { y[threadIdx.x] = x[threadIdx.x] / 3; }";
    const std::string opencl_thirds = "__kernel void k(__global const real* x, __global real* y) { "
                                      "y[get_global_id(0)] = x[get_global_id(0)] / 3; }";
    Workspace space;
};

TEST_F(EmulatorDevice, GivesVerdictsAndNoTimesWhichEveryCommandCopesWith) {
    write("k.cu", cuda_thirds);
    const json run = emulate({"--precision", "f32,f64"});
    const json& point = run["points"][1];
    EXPECT_EQ(point["device"], "emulator:0");
    EXPECT_EQ(point["status"], "ok");
    EXPECT_FALSE(point.contains("time"));
    EXPECT_TRUE(point["outputs"]["y"].contains("versus_f64"));
    cli({"rerun", "1"});
    cli({"compare", "1", "2", "--fail-on-regression"});
    for (const char* file : {"run.html", "run.csv", "run.ulprun"}) {
        EXPECT_TRUE(space.cli({"export", "1", "--output", file}).succeeded()) << file;
    }
    EXPECT_THAT(space.cli({"show", "1"}).output, HasSubstr("The emulator takes no times"));
    for (const char* command : {"tune", "explain"}) {
        EXPECT_THAT(message(cli({command, ".", "--device", "emulator"}, 2)), HasSubstr("emulator"));
    }
}

TEST_F(EmulatorDevice, IsOfferedButNeverChosenUnasked) {
    const Environment no_card{{"CUDA_VISIBLE_DEVICES", ""}};
    write("k.cu", cuda_thirds);
    EXPECT_THAT(message(cli({"run", "."}, 3, no_card)), HasSubstr("--device emulator"));
    EXPECT_THAT(message(cli({"run", ".", "--device", "cuda"}, 3, no_card)),
                HasSubstr("--device emulator"));
    cli({"run", ".", "--device", "host"}, 3);

    space.write("k.cu", cuda_thirds);
    write("host.cpp",
          "void k(const real* x, real* y) { for (int i = 0; i < 4; ++i) y[i] = x[i] / 3; }",
          "[[kernel]]\nname = 'card'\nsource = 'k.cu'\nentry = 'k'\nargs = ['x', 'y']\nglobal = "
          "[4]\n");
    const json run = cli({"run", "."}, 0, no_card);
    EXPECT_EQ(run["points"].size(), 1U);
    EXPECT_EQ(run["left_out"][0]["kernel"], "card");
    EXPECT_THAT(run["left_out"][0]["reason"].get<std::string>(), HasSubstr("emulator"));
    EXPECT_EQ(cli({"show", "last"})["left_out"], run["left_out"]);
}

TEST_F(EmulatorDevice, HasNoVendorLibrary) {
    const json run = cli({"run", "matmul", "--device", "emulator", "--kernel", "library"}, 3);
    EXPECT_THAT(message(run), HasSubstr("no kernel can run"));
}

TEST_F(EmulatorDevice, StandsForTheHardwareThatItIsTold) {
    write("k.cu",
          "__global__ void k(const float* x, float* y) {\n"
          "y[threadIdx.x] = threadIdx.x == 0 ? __CUDA_ARCH__ : PLANNED; }",
          "defines = { PLANNED = { formula = 'cuda_arch' } }\n");
    EXPECT_EQ(emulate({"--cuda-arch", "80"})["points"][0]["status"], "ok");
    EXPECT_EQ((std::array{saved(0), saved(1)}), (std::array{800.0, 80.0}));
    EXPECT_EQ(cli({"rerun", "last"})["settings"]["cuda_arch"], 80);
    EXPECT_EQ(emulate({"--warp-size", "64"}, 3)["points"][0]["status"], "unsupported");

    write("k.cl",
          "__kernel void k(__global const float* x, __global float* y) {\n"
          "if (get_local_id(0) < 4) y[get_local_id(0)] = get_sub_group_size(); }",
          "f32 = { global = [64], local = [64] }\n");
    emulate({"--warp-size", "64"});
    EXPECT_EQ(saved(0), 64);
    EXPECT_EQ(cli({"rerun", "last"})["devices"][0]["warp_size"], 64);
    emulate();
    EXPECT_EQ(saved(0), 32);

    emulate({"--warp-size", "48"}, 2);
    emulate({"--cuda-arch", "8"}, 2);
    cli({"run", ".", "--warp-size", "64"}, 2);
}

TEST_F(EmulatorDevice, RunsHostCodeInItsCpuFormWithTheUsualTeam) {
    write("k.cpp",
          "#include <omp.h>\nvoid k(const real* x, real* y) {\n#pragma omp parallel for\n"
          "for (int i = 0; i < 4; ++i) y[i] = i == 0 ? FORM : omp_get_num_threads(); }",
          "defines = { FORM = 1 }\non_cpu.defines = { FORM = 2 }\n");
    emulate({}, 0, {{"OMP_NUM_THREADS", "3,1"}});
    EXPECT_EQ(saved(0), 2);
    EXPECT_EQ(saved(1), 3);
}

TEST_F(EmulatorDevice, OnlyStoresBf16ForOpenClAndComputesInItForCuda) {
    for (const auto& [file, source] : {std::pair("k.cl", opencl_thirds), {"k.cu", cuda_thirds}}) {
        write(file, source);
        const json point = emulate({"--precision", "bf16"})["points"][0];
        EXPECT_EQ(point["status"], "ok") << point["message"];
        EXPECT_EQ(point["findings"].dump().find("storage_only") != std::string::npos,
                  source == opencl_thirds);
    }
}

TEST_F(EmulatorDevice, RefusesWhatItDoesNotKnowWithItsLine) {
    write("k.cu", "__global__ void k(const float* x, float* y) {\n"
                  "asm volatile(\"wgmma.fence.sync.aligned;\");\ny[threadIdx.x] = 1; }");
    const json point = emulate({}, 3)["points"][0];
    EXPECT_EQ(point["status"], "unsupported");
    EXPECT_THAT(point["message"].get<std::string>(), HasSubstr("k.cu:2"));
}

TEST_F(EmulatorDevice, Fp8DataBindsToItsOwnTypeAndToBytes) {
    space.write("k.cu", R"(#include <cuda_fp8.h>
__global__ void k(const __nv_fp8_e4m3* x, __nv_fp8_e5m2* y, const unsigned char* from, unsigned char* to) {
    y[threadIdx.x] = __nv_fp8_e5m2(float(x[threadIdx.x]) / 3);
    to[threadIdx.x] = from[threadIdx.x];
})");
    const auto experiment = [&](const std::string& type) {
        space.write("experiment.toml", R"(precisions = ["f32"]
data.x = { shape = [4], type = "f8e4m3", values = [1, 17, 1000, -0.1] }
data.copy = { shape = [4], type = "f8e4m3", output = true, expected = [1, 16, 448, -0.1015625] }
data.y = { shape = [4], output = true, type = ")" +
                                           type + R"(" }
kernel = [{ source = "k.cu", entry = "k", args = ["x", "y", "x", "copy"], global = [4], local = [4] }])");
    };
    experiment("f8e5m2");
    const json point = emulate()["points"][0];
    ASSERT_EQ(point["status"], "ok") << point["message"];
    EXPECT_EQ(point["outputs"]["y"]["type"], "f8e5m2");
    EXPECT_NEAR(point["outputs"]["y"]["max_ulp"].get<double>(), 1.0 / 3, 1e-3);
    EXPECT_EQ(point["outputs"]["copy"]["max_ulp"], 0);
    EXPECT_EQ(saved(2), 160);
    experiment("f8e4m3");
    EXPECT_THAT(emulate({}, 1)["points"][0]["message"].get<std::string>(), HasSubstr("f8e5m2"));
}

TEST_F(EmulatorDevice, ImagesAreOutputsAndScratchHereAndOnOpenCl) {
    space.write("k.cl", R"(__kernel void third(read_only image2d_t in, write_only image2d_t out) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    const float4 pixel = read_imagef(in, at);
    write_imagef(out, at, pixel / 3);
})");
    space.write("experiment.toml", R"(budget = 0.01
data.x = { shape = [2, 3, 4], fill = "i + 1" }
data.between = { shape = [2, 3, 4], scratch = true }
data.y = { shape = [2, 3, 4], output = true }
[[kernel]]
name = "k"
source = "k.cl"
steps = [{ entry = "third", args = ["x", "between"], global = [3, 2] },
         { entry = "third", args = ["between", "y"], global = [3, 2] }])");
    for (const char* device : {"emulator", "opencl:portable"}) {
        const json run = cli({"run", ".", "--device", device, "--save-outputs", "out"});
        for (const json& point : run["points"]) {
            EXPECT_EQ(point["status"], "ok") << point["message"];
            EXPECT_GT(point["outputs"]["y"]["digits"], 6.5);
        }
        EXPECT_EQ(saved(17), 2);
    }
}

} // namespace
} // namespace ulpbench
