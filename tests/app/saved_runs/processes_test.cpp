// Runs that meet other processes: a kernel's children, suspensions, and others' locks.
#include "core/base/system_files.h"
#include "core/base/text.h"
#include "tests/app/saved_runs/background.h"
#include "tests/app/saved_runs/fixture.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include <csignal>
#include <thread>
#include <unistd.h>

namespace ulpbench {
namespace {

class Processes : public SavedRuns {
protected:
    /// A right kernel that first does `body`. Its `note()` adds the process's number to a file.
    void write_kernel(const std::string& body) const {
        space.write("thirds/third.cpp", R"(#include <stdio.h>
#include <unistd.h>
static void note() {
    FILE* file = fopen("noted", "a");
    fprintf(file, "%d\n", getpid());
    fclose(file);
}
static bool exists(const char* file) { return access(file, F_OK) == 0; }
void third(int n, const real* x, real* y) {
    static int calls = 0;
    const bool first = calls++ == 0;
)" + body + "\nfor (int i = 0; i < 4; ++i) y[i] = x[i] / 3; }\n");
    }

    std::vector<int> noted() const {
        std::vector<int> ids;
        for (const std::string& line : split(SystemFiles().text(space.path() / "noted"), '\n')) {
            ids.push_back(std::stoi(line));
        }
        return ids;
    }

    /// Its first call lasts until the file "go" is there.
    void write_held_kernel() const {
        write_kernel(
            R"(if (first && !exists("go")) { note(); while (!exists("go")) usleep(1000); })");
    }
};

TEST_F(Processes, AKernelsChildrenHoldNoLockAndEndWithItsPoint) {
    // The child hides as a daemon does: in a session of its own, and with no parent.
    write_kernel(R"(if (first) {
        if (fork() == 0) { setsid(); if (fork() == 0) { note(); sleep(600); } _exit(0); }
        while (!exists("noted")) usleep(1000);
    })");
    BackgroundCli run(space, {"run", "thirds", "--json"});
    ASSERT_EQ(run.exit_code(), 0) << run.errors;
    EXPECT_EQ(column(json::parse(run.output).at("points"), "status"), json({"ok", "ok"}));
    for (const int id : noted()) {
        EXPECT_NE(kill(id, SIGKILL), 0) << "it was still there";
    }
}

TEST_F(Processes, AChildThatReturnsFromTheKernelGivesNoAnswer) {
    write_kernel("if (first && fork() != 0) usleep(300000);");
    EXPECT_EQ(column(ask({"run", "thirds"}).at("points"), "status"), json({"ok", "ok"}));
}

TEST_F(Processes, APointThatWasSuspendedIsMeasuredAgain) {
    write_held_kernel();
    BackgroundCli run(space, {"run", "thirds", "--set", "n=1", "--timeout", "2", "--json"});
    ASSERT_TRUE(run.runs_until([&] { return !noted().empty(); })) << run.errors;
    const int worker = noted()[0];
    kill(run.id(), SIGSTOP);
    kill(worker, SIGSTOP);
    std::this_thread::sleep_for(Seconds(3));
    kill(run.id(), SIGCONT);
    std::this_thread::sleep_for(Seconds(0.1));
    space.write("go", "");
    kill(worker, SIGCONT);

    ASSERT_EQ(run.exit_code(), 0) << run.errors;
    const json point = json::parse(run.output).at("points").at(0);
    EXPECT_EQ(point.at("status"), "ok");
    EXPECT_LT(point.at("time").at("first_call_s"), 3) << "this is the call that was suspended";
}

TEST_F(Processes, ARunSaysWhichOtherHasTheMachine) {
    write_held_kernel();
    BackgroundCli first(space, {"run", "thirds", "--timeout", "600"});
    ASSERT_TRUE(first.runs_until([&] { return !noted().empty(); })) << first.errors;
    kill(first.id(), SIGSTOP);
    BackgroundCli second(space, {"run", "thirds"});
    EXPECT_TRUE(second.says(
        fmt::format("Waiting for suspended process {} (ulpbench-cli run thirds", first.id())))
        << second.errors;
    space.write("go", "");
    kill(first.id(), SIGCONT);
    EXPECT_EQ(first.exit_code(), 0);
    EXPECT_EQ(second.exit_code(), 0);
}

TEST_F(Processes, ARunSaysWhoHasTheStoreAndWaitsUntilItIsStopped) {
    const std::string file = space.path() / "shared.db";
    const std::string notice = fmt::format("Waiting for process {} (test_saved_runs", getpid());
    ask({"run", "thirds", "--db", file});
    SQLite::Database other(file, SQLite::OPEN_READWRITE);
    other.exec("BEGIN IMMEDIATE");

    BackgroundCli impatient(space, {"label", "1", "never", "--db", file});
    BackgroundCli patient(space, {"run", "thirds", "--db", file});
    EXPECT_TRUE(impatient.says(notice)) << impatient.errors;
    EXPECT_TRUE(patient.says(notice)) << patient.errors;
    kill(impatient.id(), SIGINT);
    EXPECT_EQ(impatient.exit_code(), 130);
    other.exec("COMMIT");
    EXPECT_EQ(patient.exit_code(), 0) << patient.errors;
    EXPECT_EQ(column(ask({"runs", "--db", file}).at("runs"), "points"), json({2, 2}));
}

} // namespace
} // namespace ulpbench
