// Options: none that can do harm is used before a run, and no cache hides a file that they bring
// in.
#include "core/base/paths.h"
#include "core/inspect/chosen_point.h"
#include "core/inspect/compile.h"
#include "tests/core/measure/rig.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

using testing::HasSubstr;

class Options : public testing::Test {
protected:
    /// A kernel that sets y = FACTOR * x, after `head`.
    RunRequest request(Backend backend, const std::string& options, const std::string& head = {},
                       const std::string& reference = "2 * x[i]") const {
        const Case given{.bodies = {{"k", "y[i] = FACTOR * x[i];"}},
                         .reference = reference,
                         .kernel_keys = "options = ['" + options + "']"};
        RunRequest made = request_for(space, backend, given);
        for (const auto& [name, text] : SourceFiles(made.loaded->snapshot.files)) {
            if (name.starts_with("k.")) {
                replace_file(made, name, head + "\n" + text);
            }
        }
        return made;
    }

    static Point measure(const RunRequest& request, Session& session = shared_session()) {
        return session.run(request, nullptr, {}, {}).run.points.at(0);
    }

    static BuildReport open(const RunRequest& request) {
        const CompileJob job{
            choose_point(shared_session(), request, PointPreference::any_source, nullptr, {}).job,
            true};
        return compile_point(shared_session(), job, {});
    }

    /// The file first gives the right factor and then a wrong one, to a warm worker and a new one.
    void expect_edit_seen(const RunRequest& request, const std::string& file,
                          const std::string& text, const Environment& environment = {}) const {
        Session warm(environment);
        outside.write(file, text + "2;\n");
        const Point first = measure(request, warm);
        EXPECT_EQ(first.status, Status::ok) << first.message;
        outside.write(file, text + "3;\n");
        EXPECT_EQ(measure(request, warm).status, Status::inaccurate) << file;
        outside.write(file, text + "2;\n");
        Session fresh(environment);
        EXPECT_EQ(measure(request, fresh).status, Status::ok) << file;
    }

    std::string path(const std::string& name = {}) const { return outside.path() / name; }

    Workspace space;
    Workspace outside;
};

TEST_F(Options, OpeningRunsAndWritesNothingAndARunUsesThemAll) {
    outside.write("notes.txt", "mine");
    const Path script = outside.write("mark.sh", "#!/bin/sh\n: >" + path("ran") + "\nexec \"$@\"");
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    const std::string risky =
        fmt::format("-wrapper {} -MD -MF {}", path("mark.sh"), path("notes.txt"));
    const RunRequest risked = request(Backend::cpu, "-DFACTOR=2 -O2 " + risky);

    const BuildReport opened = open(risked);
    EXPECT_TRUE(opened.succeeded);
    EXPECT_THAT(opened.options, testing::EndsWith("-O2"));
    EXPECT_THAT(opened.diagnostics.at(0).message, testing::EndsWith(risky));
    const BuildReport broken = open(request(Backend::cpu, risky));
    EXPECT_FALSE(broken.succeeded);
    EXPECT_THAT(broken.diagnostics.at(0).message, testing::EndsWith(risky));
    EXPECT_FALSE(std::filesystem::exists(path("ran")));
    EXPECT_EQ(read_file(path("notes.txt")), "mine");

    const Point point = measure(risked);
    EXPECT_EQ(point.status, Status::ok) << point.message;
    EXPECT_THAT(point.build.options, HasSubstr(risky));
    EXPECT_TRUE(std::filesystem::exists(path("ran")));
    EXPECT_NE(read_file(path("notes.txt")), "mine");
}

TEST_F(Options, NoValueSlipsThroughToClangAsAnOption) {
    const std::string smuggled =
        fmt::format("-DFACTOR=2 -isystem-after -isystem -MD -isystem-after -isystem -MF{0} "
                    "-isystem-after -isystem -MJ{0}",
                    path("written"));
    for (const Backend backend : {Backend::opencl, Backend::emulator}) {
        EXPECT_TRUE(open(request(backend, smuggled)).succeeded);
        EXPECT_FALSE(std::filesystem::exists(path("written")));
    }
}

TEST_F(Options, AForcedHeaderIsPartOfTheExperiment) {
    space.write("cfg.h", "#pragma once\n#include \"more/two.h\"\n#define FACTOR ((real)TWO)");
    space.write("more/two.h", "#define TWO 2");
    for (const Backend backend : {Backend::cpu, Backend::opencl, Backend::emulator}) {
        const RunRequest forced = request(backend, "-include cfg.h", "", "");
        EXPECT_TRUE(forced.loaded->snapshot.files.contains("more/two.h"));
        const Point point = measure(forced);
        EXPECT_EQ(point.status, Status::ok) << point.message;
    }
}

TEST_F(Options, AnEditOutsideTheExperimentIsSeen) {
    const std::string constant = "const int FACTOR = ";
    const std::string include = "#include <factor.h>";
    expect_edit_seen(request(Backend::cpu, "-isystem " + path(), include), "factor.h", constant);
    expect_edit_seen(request(Backend::cpu, "-O2", include), "factor.h", constant,
                     {{"CPATH", path()}});
    expect_edit_seen(request(Backend::cpu, "-isystem " + path() + " -include factor.h"), "factor.h",
                     constant);
    expect_edit_seen(request(Backend::emulator, "--include-path=" + path(), include), "factor.h",
                     constant);
}

TEST_F(Options, AnEditToAFurtherSourceOrItsHeaderIsSeen) {
    const RunRequest linked = request(Backend::cpu, path("more.cpp"), "extern int FACTOR;");
    expect_edit_seen(linked, "more.cpp", "int FACTOR = ");
    outside.write("more.cpp", "#include \"a b.h\"");
    expect_edit_seen(linked, "a b.h", "int FACTOR = ");
}

TEST_F(Options, AHeaderThatComesToHideAnotherIsSeen) {
    outside.write("late/factor.h", "#define FACTOR 2");
    outside.write("early/other.h", "");
    const RunRequest hidden =
        request(Backend::cpu, fmt::format("-isystem {} -isystem {}", path("early"), path("late")),
                "#include <factor.h>");
    EXPECT_EQ(measure(hidden).status, Status::ok);
    outside.write("early/factor.h", "#define FACTOR 3");
    EXPECT_EQ(measure(hidden).status, Status::inaccurate);
}

TEST_F(Options, TheReferenceFollowsAnEditToo) {
    const RunRequest widened = request(Backend::cpu, "-isystem " + path(), "#include <f.h>", "");
    for (const char* factor : {"2", "3"}) {
        outside.write("f.h", std::string("#define FACTOR ") + factor);
        const Point point = measure(widened);
        EXPECT_EQ(point.status, Status::ok) << point.message;
    }
}

TEST_F(Options, WhatIsIntactIsUsedAgainAndWhatIsDamagedIsRebuilt) {
    namespace fs = std::filesystem;
    const Workspace caches;
    const RunRequest plain = request(Backend::cpu, "-DFACTOR=2");
    const auto files_after_run = [&] {
        Session session(Environment{{"XDG_CACHE_HOME", caches.path()}});
        EXPECT_EQ(measure(plain, session).status, Status::ok);
        std::map<Path, std::string> files;
        for (const auto& entry : fs::recursive_directory_iterator(caches.path())) {
            if (entry.is_regular_file()) {
                files[entry.path()] = read_file(entry.path());
            }
        }
        return files;
    };
    const auto sound = files_after_run();
    // Each cache counts the bytes that it is given, so a second build would show.
    EXPECT_TRUE(files_after_run() == sound);
    for (auto [file, bytes] : sound) {
        if (!bytes.empty()) {
            bytes[bytes.size() / 2] ^= 1;
            write_file(file, bytes);
        }
    }
    files_after_run();
    for (const auto& [file, bytes] : sound) {
        write_file(file, "");
    }
    files_after_run();
}

TEST_F(Options, AFullDiskIsNamed) {
    const Workspace disk;
    request(Backend::cpu, "-DFACTOR=2");
    const std::string script = R"(mount -t tmpfs -o size=$1 none "$2" || exit 77
                                  XDG_CACHE_HOME=$2 exec "$3" run case.toml --db runs.db)";
    for (const char* size : {"16k", "32k"}) {
        const ProcessResult result = run_process({{"unshare", "-rm", "sh", "-c", script, "sh", size,
                                                   disk.path(), program_path("ulpbench-cli")},
                                                  {},
                                                  space.path()},
                                                 Seconds(60));
        if (result.exit.code == 77 || result.errors.starts_with("unshare")) {
            GTEST_SKIP() << "no small disk can be made here: " << result.errors;
        }
        EXPECT_EQ(result.exit.code, 2) << result.output;
        EXPECT_THAT(result.errors + result.output, HasSubstr("No space left on device"));
    }
}

} // namespace
} // namespace ulpbench
