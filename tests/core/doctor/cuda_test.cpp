// Each CUDA fault, against a made-up card and small libraries in the driver's place.
#include "tests/core/doctor/stage.h"

namespace ulpbench::doctor {
namespace {

class CudaSetUp : public Stage {
protected:
    Checks checks() const { return check_cuda(examination, known({})); }

    void driver(const std::string& result, const std::string& major = "9") const {
        library("lib/libcuda.so.1", "cuda.c", {"-DRESULT=" + result, "-DMAJOR=" + major});
    }

    /// The loader stops at a file that is no library, so a real one behind it stays unseen.
    void hide(const std::string& name) const { files.write("lib/" + name, "no library"); }

    void nvrtc(const std::string& log) const {
        library("lib/libnvrtc.so.13", "nvrtc.c", {"-DLOG=\"" + log + "\""});
    }

    const std::string nvidia = "0x10de";
};

TEST_F(CudaSetUp, NoGpuIsNoFault) {
    hide("libcuda.so.1");
    const Report report{checks()};
    EXPECT_EQ(with(Cause::no_nvidia_gpu, report.checks).status, Health::absent);
    EXPECT_TRUE(report.passed());
}

TEST_F(CudaSetUp, AGpuWithoutItsDriverOrTheBackEnd) {
    card(nvidia, "vfio-pci");
    hide("libcuda.so.1");
    system.modules = files.path();
    const Checks all = checks();
    EXPECT_THAT(with(Cause::no_cuda_driver, all).fix.commands,
                ElementsAre(HasSubstr("nvidia-driver")));
    EXPECT_EQ(with(Cause::built_without_cuda, all).status, Health::failed);
}

TEST_F(CudaSetUp, ACardBoundToNouveau) {
    card(nvidia, "nouveau");
    driver("100");
    EXPECT_THAT(with(Cause::nouveau, checks()).fix.commands,
                Contains(HasSubstr("blacklist nouveau")));
}

TEST_F(CudaSetUp, TheLinkStubShadowsADriver) {
    driver("0");
    const Path stub = library("stubs/libcuda.so.1", "cuda.c", {"-DRESULT=34"});
    if (const Path real = "/usr/local/cuda/lib64/stubs/libcuda.so"; std::filesystem::exists(real)) {
        write_file(stub, read_file(real));
    }
    const std::string folder = files.path() / "lib";
    system.environment["LD_LIBRARY_PATH"] = stub.parent_path().string() + ":" + folder;
    const Check check = with(Cause::cuda_stub, checks());
    EXPECT_THAT(check.evidence, Contains(HasSubstr(stub.string())));
    EXPECT_EQ(check.fix.environment.at("LD_LIBRARY_PATH"), folder);
}

TEST_F(CudaSetUp, AVariableOrSlurmHidesTheGpu) {
    driver("0");
    system.environment["CUDA_VISIBLE_DEVICES"] = "";
    EXPECT_THAT(with(Cause::cuda_hidden, checks()).fix.commands,
                ElementsAre("unset CUDA_VISIBLE_DEVICES"));
    system.environment["SLURM_JOB_ID"] = "7";
    EXPECT_THAT(with(Cause::cuda_hidden, checks()).fix.commands,
                ElementsAre(HasSubstr("--gpus=1")));
}

TEST_F(CudaSetUp, TheDriversErrorCodesHaveTheirCauses) {
    card(nvidia, "nvidia");
    const Named<Cause> causes{{"803", Cause::cuda_version_mismatch},
                              {"804", Cause::cuda_version_mismatch},
                              {"999", Cause::cuda_uvm},
                              {"3", Cause::cuda_failed}};
    for (const auto& [result, cause] : causes) {
        driver(result);
        EXPECT_THAT(with(cause, checks()).evidence, Contains("cuInit returns " + result));
    }
}

TEST_F(CudaSetUp, BothVersionsOfAMismatchAreQuoted) {
    files.write("sys/module/nvidia/version", "550.54.14\n");
    std::filesystem::create_symlink(library("lib/libcuda.so.580.95.05", "cuda.c", {"-DRESULT=803"}),
                                    files.path() / "lib/libcuda.so.1");
    EXPECT_THAT(with(Cause::cuda_version_mismatch, checks()).evidence,
                Contains("the module is 550.54.14, and the library 580.95.05"));
}

TEST_F(CudaSetUp, ALinuxDriverUnderWsl) {
    files.write("proc/sys/kernel/osrelease", "5.15.153.1-microsoft-standard-WSL2\n");
    driver("100");
    EXPECT_EQ(with(Cause::wsl_driver, checks()).status, Health::failed);
}

TEST_F(CudaSetUp, NvrtcWithoutItsCompanionOrTheArchitecture) {
    driver("0", "6");
    nvrtc("nvrtc: error: failed to open libnvrtc-builtins.so.13.0");
    EXPECT_EQ(with(Cause::nvrtc_builtins, checks()).status, Health::failed);
    nvrtc("");
    EXPECT_THAT(with(Cause::nvrtc_architecture, checks()).fix.advice, HasSubstr("older"));
    driver("0", "12");
    EXPECT_THAT(with(Cause::nvrtc_architecture, checks()).fix.advice, HasSubstr("newer"));
}

TEST_F(CudaSetUp, ADriverWithoutAWorkingNvrtcOrOffload) {
    driver("0");
    library("lib/libnvrtc.so.13", "on_load.c", {"-DACTION="});
    const Checks all = checks();
    EXPECT_EQ(with(Cause::no_nvrtc, all).status, Health::failed);
    EXPECT_EQ(with(Cause::no_offload, all).status, Health::warning);
}

} // namespace
} // namespace ulpbench::doctor
