#include "core/store/database.h"
#include "tests/core/store/fixture.h"

#include <fmt/format.h>

#include <future>

namespace ulpbench {
namespace {

void execute_sql(const Path& file, const std::string& sql) {
    SQLite::Database(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
}

Path kept_store(std::size_t version) {
    return source_folder() / fmt::format("tests/core/store/kept/version-{}.db", version);
}

} // namespace

TEST_F(StoreTest, ReadsAndExtendsTheKeptStoreOfEveryVersion) {
    for (std::size_t version = 1; version <= schema_steps().size(); ++version) {
        const Path copy = workspace.write(std::to_string(version), read_file(kept_store(version)));
        Store store(copy);
        store.check_integrity();
        const SavedRun run = store.load_with_data(1);
        EXPECT_EQ(run.label, "kept");
        EXPECT_EQ(run.notes, "For the tests of later versions.");
        EXPECT_TRUE(run.pinned);
        EXPECT_THAT(run.snapshot.files.at("third.cpp"), HasSubstr("x[i] / 3"));
        EXPECT_EQ(read_file(run.snapshot.data.at(0).path), "1\n2\n3\n4\n");
        ASSERT_EQ(run.points.size(), 2);
        EXPECT_EQ(run.points[0].status, Status::ok);
        EXPECT_EQ(run.points[0].time->sample_s.size(), run.points[0].time->samples);
        EXPECT_NEAR(run.points[0].outputs.at(0).second.metrics->max_ulp, 1.0 / 3, 1e-6);
        EXPECT_EQ(store.trend(run, run.points[1].key).size(), 1);
        EXPECT_EQ(store.begin_run(run_of_two_points()), 2);
    }
}

TEST_F(StoreTest, MigratesAfterABackupOrNotAtAll) {
    write_file(file, read_file(kept_store(schema_steps().size())));
    const Path backup = fmt::format("{}.v{}.backup", file.string(), schema_steps().size());
    std::vector steps(schema_steps().begin(), schema_steps().end());

    steps.push_back("UPDATE runs SET label = 'migrated'; SELECT no_such_column FROM runs");
    EXPECT_THAT(failure_of([&] { Database(file, steps); }), HasSubstr("store:"));
    Store open_meanwhile(file);
    EXPECT_EQ(open_meanwhile.summary(1).label, "kept");

    steps.back() = "UPDATE runs SET label = 'migrated'";
    Database migrated(file, steps);
    migrated.read([&] { EXPECT_EQ(migrated.number("SELECT label = 'migrated' FROM runs"), 1); });
    EXPECT_EQ(Store(backup).load(1).label, "kept");
    EXPECT_THAT(failure_of([&] { open_meanwhile.set_label(1, "x"); }), HasSubstr("newer"));
}

TEST_F(StoreTest, LeavesWhatItCannotUseUntouched) {
    const auto expect_refused = [&](const std::string& cause) {
        const std::string before = read_file(file);
        const std::string failure = failure_of([&] { Store(file).begin_run(made_up_run()); });
        EXPECT_THAT(failure, testing::AllOf(testing::StartsWith("store:"), HasSubstr(cause)));
        EXPECT_TRUE(read_file(file) == before) << cause;
        std::filesystem::remove(file);
    };
    Store(file).begin_run(run_of_two_points());
    const std::string sound = read_file(file);

    execute_sql(file, "PRAGMA user_version = 999");
    expect_refused("a newer Ulpbench");
    execute_sql(file, "CREATE TABLE recipes (name)");
    expect_refused("not an Ulpbench store");
    write_file(file, "kernel,time\nplain,1\n");
    expect_refused("not an Ulpbench store");
    write_file(file, sound.substr(0, sound.size() / 2));
    expect_refused("corrupt");
    write_file(file, std::string(sound).replace(sound.size() - 8192, 8192, 8192, 'x'));
    expect_refused("corrupt");
    EXPECT_THAT(failure_of([&] { Store(workspace.path()); }), HasSubstr("folder"));
}

TEST_F(StoreTest, ADamagedPointCostsOnlyItsRun) {
    Store store(file);
    store.begin_run(run_of_two_points());
    store.begin_run(run_of_two_points());
    execute_sql(file, "UPDATE points SET body = substr(body, 1, 99) WHERE id = 1");
    EXPECT_THAT(failure_of([&] { store.load(1); }), HasSubstr("store: the store is corrupt"));
    EXPECT_THAT(failure_of([&] { store.check_integrity(); }), HasSubstr("corrupt"));
    EXPECT_EQ(store.load(2).points.size(), 2);
}

TEST_F(StoreTest, TheCheckFindsWhatReadingWouldFailOn) {
    Store(file).begin_run(run_of_two_points());
    const std::string sound = read_file(file);
    for (const char* damage :
         {"ALTER TABLE runs RENAME notes TO nodes", "ALTER TABLE points RENAME body TO bony",
          "ALTER TABLE run_bodies RENAME TO run_bodiez", "DELETE FROM run_files; DELETE FROM files",
          "UPDATE points SET body = (SELECT body FROM files)"}) {
        write_file(file, sound);
        execute_sql(file, damage);
        EXPECT_THAT(failure_of([&] { Store(file).load(1); }), HasSubstr("corrupt")) << damage;
        EXPECT_THAT(failure_of([&] { Store(file).check_integrity(); }), HasSubstr("corrupt"))
            << damage;
    }
    write_file(file, sound);
    execute_sql(file, "DROP TABLE winners");
    EXPECT_THAT(failure_of([&] { Store(file).check_integrity(); }), HasSubstr("winners"));
    EXPECT_THAT(failure_of([&] { Store(file).set_label(1, "x"); }), HasSubstr("winners"));
    EXPECT_EQ(Store(file).export_runs({1}).runs.size(), 1);
}

TEST_F(StoreTest, OneThatIsNotThereTakesNoRun) {
    Store store(file, IfMissing::treat_as_empty);
    EXPECT_THAT(store.list(), IsEmpty());
    EXPECT_THAT(failure_of([&] { store.begin_run(made_up_run()); }), HasSubstr("no store"));
    EXPECT_FALSE(std::filesystem::exists(file));
}

TEST_F(StoreTest, AFullStoreSaysSoAndKeepsWhatItHad) {
    Store(file).begin_run(run_of_two_points());
    Database database(file, schema_steps());
    const auto overfill = [&] {
        database.number("PRAGMA max_page_count = 1");
        database.change("UPDATE runs SET label = 'lost'");
        database.change("INSERT INTO files VALUES ('large', zeroblob(1000000))");
    };
    EXPECT_THAT(failure_of([&] { database.write(overfill); }),
                HasSubstr("store: the disk is full"));
    EXPECT_EQ(Store(file).load(1).label, "");
    Store(file).check_integrity();
}

TEST_F(StoreTest, WritersCanStartTogetherOnANewStore) {
    constexpr int points = 10;
    std::vector<std::future<void>> writers(6);
    for (auto& writer : writers) {
        writer = std::async(std::launch::async, [&] {
            Store store(file);
            const RunId id = store.begin_run(made_up_run());
            for (int n = 1; n <= points; ++n) {
                store.add_point(id, made_up_point(made_up_key(n), n));
                EXPECT_EQ(store.load(id).points.size(), n);
            }
        });
    }
    for (auto& writer : writers) {
        writer.get();
    }
    Store store(file);
    EXPECT_THAT(ids(store.list()), ElementsAre(6, 5, 4, 3, 2, 1));
    store.check_integrity();
}

} // namespace ulpbench
