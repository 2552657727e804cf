// Permissions, compilers, the store, and the whole examination through the command line.
#include "core/base/paths.h"
#include "tests/core/doctor/stage.h"

namespace ulpbench::doctor {
namespace {

using MachineSetUp = Stage;

TEST_F(MachineSetUp, ARenderNodeThatTheUserMayNotOpen) {
    card("0x1002", "amdgpu");
    const Path node = files.write("dev/dri/renderD128", "");
    FileAccess denied{false, "root", "video", "0660", true};
    system.access = [&](const Path& path) { return path == node ? denied : file_access(path); };
    EXPECT_THAT(with(Cause::device_permission, check_machine(system)).fix.commands,
                ElementsAre(HasSubstr("usermod -aG video")));
    denied.user_listed = true;
    EXPECT_THAT(with(Cause::device_permission, check_machine(system)).fix.advice,
                HasSubstr("not logged in since"));
}

TEST_F(MachineSetUp, AStoreThatCannotBeUsed) {
    EXPECT_TRUE(Report{check_machine(system)}.passed());
    EXPECT_FALSE(std::filesystem::exists(system.store));
    files.write("store/runs.db", "These are somebody's notes, and they are no database.");
    EXPECT_THAT(with(Cause::store_unusable, check_machine(system)).summary, HasSubstr("not open"));
    system.access = [](const Path& /*path*/) { return FileAccess{false, "root", "root", "0755"}; };
    EXPECT_THAT(with(Cause::store_unusable, check_machine(system)).summary,
                HasSubstr("not writable"));
    system.store /= "runs.db";
    EXPECT_THAT(with(Cause::store_unusable, check_machine(system)).summary,
                HasSubstr("a file lies"));
}

TEST_F(MachineSetUp, CompilersThatFailAndAMissingBaseline) {
    system.environment["CPLUS_INCLUDE_PATH"] =
        files.write("include/cstddef", "#error staged").parent_path();
    files.write("lib/libopenblas.so.0", "no library");
    const Checks checks = check_cpu(examination);
    EXPECT_EQ(with(Cause::no_host_compiler, checks).status, Health::failed);
    EXPECT_THAT(with(Cause::no_baseline, checks).fix.commands, ElementsAre(HasSubstr("openblas")));
}

TEST_F(MachineSetUp, AnEngineThatIsMissingOrBroken) {
    namespace fs = std::filesystem;
    for (const Path& file :
         {program_path("ulpbench-cli"), program_path("ulpbench-worker"), module_path("cpu")}) {
        const Path copy = files.path() / fs::relative(file, installation_folder());
        fs::create_directories(copy.parent_path());
        fs::copy_file(file, copy);
    }
    fs::create_directory_symlink(installation_folder() / "share", files.path() / "share");
    const auto report = [&] {
        return run_process({{files.path() / "bin/ulpbench-cli", "doctor", "--json"}}, Seconds(120))
            .output;
    };
    EXPECT_THAT(report(), HasSubstr(R"("cause": "no_reference_compiler")"));
    files.write("lib/ulpbench/emulator.so", "no library");
    EXPECT_THAT(report(), HasSubstr(R"("cause": "engine_broken")"));
}

TEST_F(MachineSetUp, AHealthyMachinePassesAndIsToldWhatItCanDo) {
    const ProcessResult result = files.cli({"doctor", "--output", "report.json"});
    EXPECT_EQ(result.exit.code, 0) << result.output << result.errors;
    EXPECT_THAT(result.output,
                HasSubstr("This machine is ready. It can run C++ kernels on the CPU"));
    EXPECT_THAT(result.output, HasSubstr("(PoCL) compiles, launches and is right in f32 and f64"));
    EXPECT_THAT(result.output, HasSubstr("(Emulator) compiles, launches and is right"));
    EXPECT_THAT(read_file(files.path() / "report.json"), HasSubstr("\"passed\": true"));
}

TEST_F(MachineSetUp, AFailedCheckSetsTheExitCode) {
    entry("gone.icd", "libgone.so\n");
    const ProcessResult result = files.cli({"doctor", "--json"}, system.environment);
    EXPECT_EQ(result.exit.code, 1);
    EXPECT_THAT(result.output, HasSubstr("\"cause\": \"icd_library_missing\""));
}

} // namespace
} // namespace ulpbench::doctor
