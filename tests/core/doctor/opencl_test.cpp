// Each OpenCL fault, staged for real, beside PoCL.
#include "core/runner/workers/selection.h"
#include "tests/core/doctor/stage.h"

namespace ulpbench::doctor {
namespace {

class OpenClSetUp : public Stage {
protected:
    Checks checks() const { return check_opencl(examination, known(opencl_drivers())); }

    const std::string pocl = "libpocl.so.2";
};

TEST_F(OpenClSetUp, NothingRegisteredGetsAdviceForTheSystemAtHand) {
    const Named<std::string> advice{{"ID=debian", "sudo apt install pocl-opencl-icd"},
                                    {"ID=rocky\nID_LIKE=\"rhel fedora\"", "sudo dnf install pocl"},
                                    {"ID=arch", "sudo pacman -S pocl"},
                                    {"ID=freebsd", "sudo pkg install pocl"},
                                    {"ID=other", "brew install pocl"}};
    files.write("opt/homebrew/bin/brew", "");
    for (const auto& [release, command] : advice) {
        files.write("etc/os-release", release);
        const Check check = with(Cause::no_opencl_driver, checks());
        EXPECT_EQ(check.status, Health::failed);
        EXPECT_THAT(check.fix.commands, ElementsAre(command));
    }
}

TEST_F(OpenClSetUp, AGpuWithoutARuntimeIsToldItsVendors) {
    card("0x8086", "i915");
    entry("pocl.icd", pocl);
    EXPECT_THAT(with(Cause::no_opencl_driver, checks()).fix.commands,
                ElementsAre("sudo apt install intel-opencl-icd"));
}

TEST_F(OpenClSetUp, AnInstalledDriverWithoutAnEntry) {
    system.vendor_libraries = {"libabsent.so", pocl};
    EXPECT_THAT(with(Cause::icd_unregistered, checks()).fix.commands,
                ElementsAre("echo libpocl.so.2 | tee /etc/OpenCL/vendors/pocl.icd"));
}

TEST_F(OpenClSetUp, AVariableHidesTheSystemsDrivers) {
    entry("pocl.icd", pocl);
    system.environment["OCL_ICD_VENDORS"] = files.write("empty/readme", "").parent_path();
    EXPECT_THAT(with(Cause::icd_path_overridden, checks()).fix.commands,
                ElementsAre("unset OCL_ICD_VENDORS"));
}

TEST_F(OpenClSetUp, CondasLoaderHidesThemToo) {
    entry("pocl.icd", pocl);
    const Path loader = examination.probe({"library", "libOpenCL.so.1"}).first("file");
    files.write("lib/libOpenCL.so.1", read_file(loader));
    files.write("conda-meta/history", "");
    // The environment's own folder is the tree's, so the system's drivers lie in a second tree.
    system.root = files.path() / "system";
    std::filesystem::create_directories(system.root);
    std::filesystem::rename(files.path() / "etc", system.root / "etc");
    system.environment["OCL_ICD_VENDORS"] = system.path("/etc/OpenCL/vendors");
    EXPECT_THAT(with(Cause::icd_path_overridden, checks()).fix.commands,
                ElementsAre(HasSubstr("ocl-icd-system")));
}

TEST_F(OpenClSetUp, ALoaderThatDoesNotOpen) {
    files.write("lib/libOpenCL.so.1", "no library");
    EXPECT_THAT(with(Cause::no_opencl_loader, checks()).evidence,
                Contains(HasSubstr("libOpenCL.so.1")));
}

TEST_F(OpenClSetUp, DamagedEntriesAreNamedByTheirFlaw) {
    const Named<std::string> flaws{{"carriage return", pocl + "\r\n"},
                                   {"byte-order mark", "\xEF\xBB\xBF" + pocl + "\n"},
                                   {"blanks", pocl + " \n"},
                                   {"is empty", ""}};
    for (const auto& [flaw, text] : flaws) {
        entry("pocl.icd", text);
        EXPECT_THAT(with(Cause::icd_malformed, checks()).summary, HasSubstr(flaw));
    }
}

TEST_F(OpenClSetUp, AMissingLibraryAndAMissingDependency) {
    entry("gone.icd", "/nowhere/libgone.so\n");
    EXPECT_THAT(with(Cause::icd_library_missing, checks()).evidence,
                Contains(HasSubstr("libgone.so: cannot open shared object file")));
    const Path needed = library("libneeded.so", "on_load.c", {"-DACTION="});
    entry("gone.icd",
          library("libneedy.so", "on_load.c", {"-DACTION=", "-Wl,--no-as-needed", needed}));
    std::filesystem::remove(needed);
    const Check check = with(Cause::icd_library_missing, checks());
    EXPECT_THAT(check.summary, HasSubstr("needs another"));
    EXPECT_THAT(check.evidence, Contains(HasSubstr("libneeded.so")));
}

TEST_F(OpenClSetUp, DriversThatCrashOrHangHideNoHealthyOne) {
    entry("a.icd", library("libcrash.so", "on_load.c", {"-DACTION=abort()"}));
    entry("b.icd", library("libhang.so", "on_load.c", {"-DACTION=pause()"}));
    entry("pocl.icd", pocl);
    const Discovery discovery = opencl_drivers();
    EXPECT_EQ(select_devices(discovery, {"opencl"}).at(0).driver.library, pocl);
    const Checks all = check_opencl(examination, known(discovery));
    EXPECT_THAT(with(Cause::icd_crashed, all).evidence, Contains(HasSubstr("SIGABRT")));
    EXPECT_THAT(with(Cause::icd_hung, all).fix.commands, ElementsAre(HasSubstr("b.icd.disabled")));
    EXPECT_THAT(report_text({all}), HasSubstr("pocl.icd gives 1 device"));
}

TEST_F(OpenClSetUp, RusticlIsOffThenHasNoF64AndAFalseTimer) {
    entry("rusticl.icd", "libRusticlOpenCL.so.1\n");
    const Check off = with(Cause::rusticl_disabled, checks());
    EXPECT_THAT(off.fix.commands, ElementsAre("export RUSTICL_ENABLE=llvmpipe"));
    system.environment = system.with(off.fix.environment);
    const Checks tested = self_test(examination, opencl_drivers().devices.at(0));
    EXPECT_EQ(tested.at(0).status, Health::ok);
    EXPECT_EQ(with(Cause::no_f64, tested).status, Health::warning);
    if (!opencl_drivers().devices.at(0).driver_version.starts_with("22.")) {
        GTEST_SKIP() << "Only Mesa 22 is known to have a false timer";
    }
    EXPECT_EQ(with(Cause::timer_untrusted, tested).status, Health::warning);
}

TEST_F(OpenClSetUp, PoclWithoutALinker) {
    entry("pocl.icd", pocl);
    system.environment["PATH"] = files.path();
    const Checks tested = self_test(examination, opencl_drivers().devices.at(0));
    EXPECT_THAT(with(Cause::launch_failed, tested).fix.commands,
                ElementsAre(HasSubstr("binutils")));
}

TEST_F(OpenClSetUp, DevicesThatCannotRunSourceListTheirKernels) {
    const Named<std::string> types{{"ACCELERATOR", "no compiler"}, {"CUSTOM", "custom device"}};
    for (const auto& [type, reason] : types) {
        entry("fixed.icd",
              library("libfixed.so", "fixed_function.c", {"-DTYPE=CL_DEVICE_TYPE_" + type}));
        const Checks tested = self_test(examination, opencl_drivers().devices.at(0));
        EXPECT_THAT(with(Cause::cannot_run_source, tested).evidence,
                    ElementsAre(AllOf(HasSubstr(reason), HasSubstr("fft, scale"))));
    }
}

TEST_F(OpenClSetUp, TheKhronosLoaderAndItsVariableWorkToo) {
    const Path khronos = "/usr/local/cuda/lib64/libOpenCL.so.1";
    if (!std::filesystem::exists(khronos)) {
        GTEST_SKIP() << "the CUDA Toolkit's OpenCL loader is not installed";
    }
    files.write("lib/libOpenCL.so.1", read_file(khronos));
    system.environment["OCL_ICD_FILENAMES"] = pocl;
    EXPECT_THAT(report_text({checks()}), HasSubstr("libpocl.so.2 gives 1 device"));
}

TEST_F(OpenClSetUp, ADriverThatIsRegisteredTwiceIsListedOnce) {
    system.environment["OCL_ICD_FILENAMES"] = pocl;
    entry("pocl.icd", Path(examination.probe({"library", pocl}).first("file")).filename());
    EXPECT_THAT(opencl_drivers().devices, testing::SizeIs(1));
    EXPECT_THAT(report_text({checks()}), HasSubstr("a second name"));
}

} // namespace
} // namespace ulpbench::doctor
