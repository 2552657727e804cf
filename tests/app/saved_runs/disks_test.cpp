// The store and exports on disks that are limited, read-only or shared, or that may lose power.
#include "core/base/paths.h"
#include "tests/app/saved_runs/fixture.h"

#include <SQLiteCpp/SQLiteCpp.h>

namespace ulpbench {
namespace {

class Disks : public SavedRuns {
protected:
    /// "$0" is the command line.
    ProcessResult shell(const std::string& script, std::vector<std::string> before = {}) const {
        before.insert(before.end(), {"bash", "-ec", script, program_path("ulpbench-cli")});
        return run_process({before, {}, space.path()}, Seconds(600));
    }

    /// What it mounts is gone when it ends.
    ProcessResult with_mounts(const std::string& script) const {
        return shell(script, {"unshare", "--map-root-user", "--mount"});
    }

    bool can_mount() const {
        return with_mounts("mkdir probe; mount -t ramfs none probe").succeeded();
    }
};

TEST_F(Disks, ALimitOnTheSizeOfFilesIsAFullDisk) {
    ask({"run", "thirds", "--db", "runs.db"});
    const ProcessResult result = shell(R"(ulimit -f 48; "$0" run thirds --db runs.db)");
    EXPECT_EQ(result.exit.code, 5) << result.errors;
    EXPECT_THAT(result.errors, HasSubstr("They are in"));
    EXPECT_EQ(shell(R"("$0" import unsaved-*.ulprun --db runs.db)").exit.code, 0);
    EXPECT_EQ(ask({"show", "last", "--db", "runs.db"}).at("points").size(), 2);
    EXPECT_EQ(shell(R"(ulimit -f 0; "$0" run thirds --db new.db)").exit.code, 2);
}

TEST_F(Disks, OnlyCommandsThatAddRunsMakeAStore) {
    ask({"run", "thirds"});
    ask({"export", "1", "-o", "one.ulprun"});
    const std::vector<std::pair<std::string, int>> commands{{"runs", 0},
                                                            {"purge", 0},
                                                            {"show one.ulprun", 0},
                                                            {"trend one.ulprun", 0},
                                                            {"compare one.ulprun one.ulprun", 0},
                                                            {"show 1", 2},
                                                            {"export last -o x.csv", 2},
                                                            {"label 1 x", 2},
                                                            {"note 1 x", 2},
                                                            {"pin 1", 2},
                                                            {"delete 1", 2},
                                                            {"undelete 1", 2},
                                                            {"resume 1", 2},
                                                            {"rerun 1", 2},
                                                            {"check-store", 2}};
    for (const auto& [command, code] : commands) {
        EXPECT_EQ(shell("\"$0\" " + command + " --db typo/runs.db").exit.code, code) << command;
        ASSERT_FALSE(std::filesystem::exists(space.path() / "typo")) << command;
    }
    EXPECT_THAT(space.cli({"runs", "--db", "typo.db"}).errors, HasSubstr("no store at"));
    ask({"rerun", "one.ulprun", "--db", "made.db"});
    EXPECT_EQ(ask({"runs", "--db", "made.db"}).at("runs").size(), 1);
}

TEST_F(Disks, AFileIsShownWithAReadOnlyHome) {
    if (!can_mount()) {
        GTEST_SKIP() << "this user cannot make mounts";
    }
    ask({"run", "thirds", "--db", "home/.local/share/ulpbench/runs.db"});
    ask({"export", "1", "-o", "one.ulprun", "--db", "home/.local/share/ulpbench/runs.db"});
    const ProcessResult result = with_mounts(R"(mount --bind -o ro home home
        export HOME=$PWD/home; unset XDG_DATA_HOME XDG_CACHE_HOME XDG_CONFIG_HOME
        "$0" show one.ulprun --sources sources; "$0" compare one.ulprun one.ulprun)");
    ASSERT_TRUE(result.succeeded()) << result.errors;
    EXPECT_EQ(read_file(space.path() / "sources/x.csv"), "1\n2\n3\n4\n");
}

// ramfs is not among the file systems that are known to be local, so it is treated as NFS is.
TEST_F(Disks, AStoreThatMayBeOnANetworkHasARollbackJournal) {
    if (!can_mount()) {
        GTEST_SKIP() << "this user cannot make mounts";
    }
    ask({"run", "thirds", "--db", "old.db"});
    const ProcessResult result = with_mounts(R"(mkdir far; mount -t ramfs none far; cp old.db far
        for store in old.db new.db; do
            "$0" run thirds --db far/$store & "$0" run thirds --db far/$store; wait $!
        done
        cp far/* .)");
    ASSERT_TRUE(result.succeeded()) << result.errors;
    for (const auto& [name, runs] : {std::pair("old.db", 3), std::pair("new.db", 2)}) {
        ask({"check-store", "--db", name});
        EXPECT_EQ(ask({"runs", "--db", name}).at("runs").size(), runs);
        SQLite::Database store((space.path() / name).string());
        EXPECT_EQ(store.execAndGet("PRAGMA journal_mode").getString(), "delete");
    }
}

TEST_F(Disks, AnExportIsSyncedAndThenRenamed) {
    if (!shell("strace true").succeeded()) {
        GTEST_SKIP() << "strace does not work here";
    }
    ask({"run", "thirds", "--db", "runs.db"});
    const ProcessResult result = shell(R"(mkdir out; strace -y -e trace=fsync,/^rename \
        "$0" export 1 -o out/one.ulprun --db runs.db 2>&1 | grep -e /out -e out/ | tr -d '\n')");
    EXPECT_THAT(result.output,
                testing::MatchesRegex("fsync.*\\.partial>.*rename.*one\\.ulprun.*fsync.*/out>.*"));
}

} // namespace
} // namespace ulpbench
