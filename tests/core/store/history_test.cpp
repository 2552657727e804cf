#include "core/store/run_names.h"
#include "tests/core/store/fixture.h"

#include <SQLiteCpp/Database.h>

#include <cmath>

namespace ulpbench {

TEST_F(StoreTest, GivesBackEveryBitAfterReopening) {
    SavedRun run = run_of_two_points();
    run.label = std::string("a\0'b\xFF", 5);
    run.snapshot.files["empty.h"] = "";
    ErrorMetrics& metrics = *run.points[0].outputs[0].second.metrics;
    metrics.max_ulp = INFINITY;
    metrics.digits = NAN;
    metrics.worst.value = -0.0;
    {
        Store store(file);
        SavedRun start = run;
        start.points.clear();
        start.complete = false;
        run.id = store.begin_run(start);
        store.add_point(run.id, run.points[0]);
        EXPECT_FALSE(store.summary(run.id).complete);
        store.add_point(run.id, run.points[1]);
        store.add_point(run.id, run.points[0]); // As when two processes resume one run.
        store.complete_run(run.id);
    }
    Store store(file);
    const SavedRun loaded = store.load(run.id);
    EXPECT_EQ(encode(loaded), encode(run));
    EXPECT_TRUE(std::signbit(loaded.points[0].outputs[0].second.metrics->worst.value));
    EXPECT_EQ(store.summary(run.id).points, 2);
    store.check_integrity();
}

TEST_F(StoreTest, FiltersTakeUsersTextLiterally) {
    Store store(file);
    SavedRun first = run_of_two_points();
    first.label = "100% Tiled";
    SavedRun second = made_up_run();
    second.snapshot.name = "sum";
    second.title = "Summation";
    second.devices = {made_up_device(Backend::cpu, "cpu", "Chip")};
    store.begin_run(first);
    store.set_notes(store.begin_run(second), "it's 1000 times faster");

    EXPECT_THAT(ids(store.list()), ElementsAre(2, 1));
    EXPECT_THAT(ids(store.list({.limit = 1})), ElementsAre(2));
    EXPECT_THAT(ids(store.list({.search = "tiled CARD plain"})), ElementsAre(1));
    EXPECT_THAT(ids(store.list({.search = "100%"})), ElementsAre(1));
    EXPECT_THAT(ids(store.list({.search = "it's"})), ElementsAre(2));
    EXPECT_THAT(ids(store.list({.search = "2"})), ElementsAre(2));
    EXPECT_THAT(store.list({.search = "' OR 1=1 --"}), IsEmpty());
    EXPECT_THAT(store.list({.search = "_"}), IsEmpty());
    EXPECT_THAT(ids(store.list({.experiment = "SUM"})), ElementsAre(2));
    EXPECT_THAT(ids(store.list({.device = "cuda"})), ElementsAre(1));
    EXPECT_THAT(ids(store.list({.label = "tile"})), ElementsAre(1));
    EXPECT_THAT(ids(store.list({.since = second.started})), ElementsAre(2));
    EXPECT_THAT(ids(store.list({.before = second.started})), ElementsAre(1));
}

TEST_F(StoreTest, ThePreviousRunIsNotOneOfAnotherExperimentWithThatTitle) {
    Store store(file);
    SavedRun copy = made_up_run();
    copy.snapshot.name = "axpy-copy";
    copy.title = "AXPY";
    for (const SavedRun& run : {made_up_run(), copy, made_up_run()}) {
        store.begin_run(run);
    }
    EXPECT_EQ(find_run(store, "previous"), 1);
    EXPECT_THAT(runs_to_compare(store, {3}), ElementsAre(1, 3));
}

TEST_F(StoreTest, EachExperimentHasOneBaseline) {
    Store store(file);
    SavedRun other = made_up_run();
    other.snapshot.name = "sum";
    for (const SavedRun& run : {made_up_run(), made_up_run(), other}) {
        store.set_pinned(store.begin_run(run), true);
    }
    EXPECT_THAT(ids(store.list({.only_pinned = true})), ElementsAre(3, 2));
    EXPECT_EQ(store.baseline("axpy"), 2);
    store.remove({2});
    EXPECT_EQ(store.baseline("axpy"), std::nullopt);
}

TEST_F(StoreTest, DeletingCanBeUndoneAndNumbersAreNotReused) {
    Store store(file);
    store.begin_run(run_of_two_points());
    store.begin_run(run_of_two_points());
    EXPECT_THAT(failure_of([&] { store.remove({1, 9}); }), HasSubstr("usage: there is no run 9"));
    store.remove({2});
    EXPECT_THAT(ids(store.list()), ElementsAre(1));
    EXPECT_THAT(ids(store.list({.deleted = true})), ElementsAre(2));
    EXPECT_THAT(failure_of([&] { store.load(2); }), HasSubstr("run 2 was deleted"));
    store.undelete({2});
    EXPECT_EQ(store.load(2).points.size(), 2);

    store.remove({2});
    EXPECT_EQ(store.purge(), 1);
    EXPECT_EQ(store.load(1).snapshot.files, made_up_run().snapshot.files);
    EXPECT_EQ(store.begin_run(made_up_run()), 3);
    store.check_integrity();
}

TEST_F(StoreTest, LongDeletedRunsGiveTheirSpaceBack) {
    SavedRun run = made_up_run();
    for (int n = 1; n <= 100; ++n) {
        run.points.push_back(made_up_point(made_up_key(n), n));
    }
    Store(file).begin_run(run);
    Store(file).remove({1});
    SQLite::Database(file.string(), SQLite::OPEN_READWRITE)
        .exec("UPDATE runs SET deleted = deleted - 31 * 86400");
    const std::uintmax_t before = std::filesystem::file_size(file);
    {
        Store store(file);
        store.remove({store.begin_run(made_up_run())});
        EXPECT_THAT(ids(store.list({.deleted = true})), ElementsAre(2));
    }
    EXPECT_LT(std::filesystem::file_size(file), before / 3);
}

TEST_F(StoreTest, TrendFollowsTheDeviceByName) {
    Store store(file);
    const SavedRun first = run_of_two_points();
    const auto add = [&](const std::string& id, const std::string& name, bool cold) {
        SavedRun run = made_up_run();
        run.settings.cold = cold;
        run.devices = {made_up_device(Backend::cuda, id, name)};
        run.points = {made_up_point({"plain", id, Precision::f32, {{"n", 100}}}, 2e-3, 5)};
        return store.begin_run(run);
    };
    const RunId renumbered = add("cuda:1", "Card A", false);
    add("cuda:0", "Card B", false);
    add("cuda:0", "Card A", true);
    store.remove({add("cuda:0", "Card A", false)});
    const RunId earliest = store.begin_run(first);

    const std::vector<TrendSample> trend = store.trend(first, made_up_key(100));
    ASSERT_EQ(trend.size(), 2);
    EXPECT_EQ(trend[0].run, earliest);
    EXPECT_EQ(trend[1].run, renumbered);
    EXPECT_EQ(trend[1].median_s, 2e-3);
    EXPECT_EQ(trend[1].digits, 5);
    EXPECT_THAT(store.trend(first, made_up_key(7)), IsEmpty());
}

TEST_F(StoreTest, KeepsDataFilesUpToTheLimit) {
    SavedRun run = made_up_run();
    run.snapshot.data = {data_file("big.bin", "big"), data_file("x.csv", "1,2\n"),
                         data_file("changed.csv", "3\n")};
    run.snapshot.data[0].bytes = kept_data_limit + 1;
    workspace.write("changed.csv", "4\n");
    Store store(file);
    const RunId id = store.begin_run(run);
    std::filesystem::remove(run.snapshot.data[1].path);

    const std::vector<DataFile> data = store.load_with_data(id).snapshot.data;
    EXPECT_EQ(data[0].path, run.snapshot.data[0].path);
    EXPECT_EQ(read_file(data[1].path), "1,2\n");
    EXPECT_EQ(data[2].path, run.snapshot.data[2].path);
}

} // namespace ulpbench
