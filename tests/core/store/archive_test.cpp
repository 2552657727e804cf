#include "core/store/compression.h"
#include "tests/core/store/fixture.h"

#include <random>

namespace ulpbench {

TEST_F(StoreTest, AnArchiveCarriesTheWholeRunOnce) {
    SavedRun run = run_of_two_points();
    run.snapshot.data = {data_file("x.csv", "1,2\n")};
    Store source(file);
    source.begin_run(run);
    source.set_notes(1, "after the driver update");
    source.set_pinned(1, true);
    std::filesystem::remove(run.snapshot.data[0].path);
    const Path shared = workspace.path() / "a.ulprun";
    write_archive(shared, source.export_runs({1}));

    Store target(workspace.path() / "other.db");
    EXPECT_THAT(target.import_runs(read_archive(shared)).added, ElementsAre(1));
    EXPECT_EQ(encode(target.load(1)), encode(source.load(1)));
    EXPECT_EQ(read_file(target.load_with_data(1).snapshot.data[0].path), "1,2\n");

    const ImportResult again = target.import_runs(read_archive(shared));
    EXPECT_THAT(again.added, IsEmpty());
    EXPECT_THAT(again.known, ElementsAre(1));
    target.remove({1});
    EXPECT_THAT(target.import_runs(read_archive(shared)).added, ElementsAre(1));
    EXPECT_EQ(target.list().size(), 1);
}

TEST_F(StoreTest, ImportCompletesARunAndKeepsTheLocalBaseline) {
    SavedRun whole = run_of_two_points();
    SavedRun part = whole;
    part.complete = false;
    part.points.pop_back();
    SavedRun pinned_elsewhere = made_up_run();
    pinned_elsewhere.pinned = true;
    Store store(file);
    store.set_pinned(store.begin_run(part), true);

    EXPECT_THAT(store.import_runs({{whole, pinned_elsewhere}}).added, ElementsAre(1, 2));
    EXPECT_EQ(store.summary(1).points, 2);
    EXPECT_TRUE(store.summary(1).complete);
    EXPECT_THAT(ids(store.list({.only_pinned = true})), ElementsAre(1));
}

TEST_F(StoreTest, ReadsTheKeptArchive) {
    const Archive archive = read_archive(source_folder() / "tests/core/store/kept/format-1.ulprun");
    EXPECT_EQ(archive.runs.at(0).label, "kept");
    EXPECT_EQ(archive.runs[0].points.size(), 2);
    EXPECT_EQ(archive.data.at(archive.runs[0].snapshot.data.at(0).hash), "1\n2\n3\n4\n");
}

TEST_F(StoreTest, AnArchiveWhosePathsAliasIsRefused) {
    const Path shared = workspace.path() / "a.ulprun";
    const auto failure_with = [&](const std::string& source, const std::string& data) {
        SavedRun run = run_of_two_points();
        run.snapshot.files["k.cpp"] = "shown";
        run.snapshot.files[source] = "run";
        run.snapshot.data = {{data, "", "hash", 1}, {"x.csv", "", "hash", 1}};
        write_archive(shared, {{run}});
        return failure_of([&] { read_archive(shared); });
    };
    EXPECT_EQ(failure_with("../common/k.cpp", "./x.csv"), "no failure");
    EXPECT_THAT(failure_with("z/../k.cpp", "y.csv"), HasSubstr("one path"));
    EXPECT_THAT(failure_with("a.h", "./k.cpp"), HasSubstr("one path"));
    EXPECT_THAT(failure_with("./a.h", "y.csv"), HasSubstr("roundabout"));
    EXPECT_THAT(failure_with(std::string("k.cpp\0", 6), "y.csv"), HasSubstr("null"));
}

TEST_F(StoreTest, BadArchivesAreRefusedWithTheirCause) {
    const Path shared = workspace.path() / "a.ulprun";
    const auto failure_for = [&](const std::string& bytes) {
        write_file(shared, bytes);
        return failure_of([&] { read_archive(shared); });
    };
    SavedRun run = run_of_two_points();
    write_archive(shared, {{run}});
    const std::string sound = read_file(shared);
    const std::string header = "ulprun 1\n";

    EXPECT_THAT(failure_for(""), HasSubstr("data: this is not a .ulprun file"));
    EXPECT_THAT(failure_for("ulprun 2\n"), HasSubstr("newer"));
    EXPECT_THAT(failure_for(sound.substr(0, sound.size() - 1)), HasSubstr("cut short"));
    EXPECT_THAT(failure_for(header + compress("")), HasSubstr("no run"));
    // An empty frame that claims to hold 1 TiB.
    const std::string huge("\x28\xB5\x2F\xFD\xC0\x00\0\0\0\0\0\x01\0\0\x01\0\0", 17);
    EXPECT_THAT(failure_for(header + huge), HasSubstr("limit"));
    run.devices.clear();
    write_archive(shared, {{run}});
    EXPECT_THAT(failure_for(read_file(shared)), HasSubstr("device"));

    // Under a valid checksum, a changed byte gives a run or an error about the file.
    const std::string records = decompress(sound.substr(header.size()));
    std::mt19937 random(1);
    for (int trial = 0; trial < 300; ++trial) {
        std::string changed = records;
        changed[random() % changed.size()] = static_cast<char>(random());
        EXPECT_THAT(failure_for(header + compress(changed)),
                    testing::AnyOf("no failure", testing::StartsWith("data:")));
    }
}

} // namespace ulpbench
