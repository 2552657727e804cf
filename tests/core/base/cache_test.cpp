// Caches keep to their limit and to their owner, whatever a killed process left behind.
#include "core/base/cache.h"
#include "core/base/hash.h"
#include "core/base/input_files.h"
#include "core/base/paths.h"
#include "core/base/terminal.h"
#include "tests/support/workspace.h"

#include <gtest/gtest.h>

#include <fstream>

namespace ulpbench {
namespace {

namespace fs = std::filesystem;

void make_older(const Path& file, int hours) {
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(hours));
}

/// An entry of this text takes 100 bytes.
const std::string hundred(100 - hash_digits, 'x');

TEST(Caches, DropTheLeastRecentlyUsed) {
    const Cache cache("small", 250);
    cache.store("used", {hundred});
    make_older(cache_folder("small") / "used", 2);
    cache.store("unused", {hundred});
    make_older(cache_folder("small") / "unused", 1);
    EXPECT_TRUE(cache.find("used"));
    cache.store("new", {hundred, "!"});
    EXPECT_FALSE(cache.find("unused"));
    EXPECT_TRUE(cache.find("used"));
    EXPECT_EQ(cache.find("new"), hundred + "!");
}

TEST(Caches, NeverServeAHalfWrittenEntryAndCountItTowardsTheLimit) {
    const Cache cache("killed", 150);
    const Path partial = cache_folder("killed") / "entry.0000abcd.partial";
    write_file(partial, std::string(99, 'x'));
    make_older(partial, 1);
    EXPECT_FALSE(cache.find("entry"));
    cache.store("entry", {hundred});
    EXPECT_FALSE(fs::exists(partial));
}

TEST(Caches, ListTheirFolderOnlyWhenItMayBeFull) {
    const Cache cache("counted", 1000);
    cache.store("first", {hundred});
    const Path unseen = cache_folder("counted") / "unseen";
    write_file(unseen, std::string(2000, 'x'));
    make_older(unseen, 1);
    for (int entry = 2; entry <= 10; ++entry) {
        cache.store(std::to_string(entry), {hundred});
    }
    EXPECT_TRUE(fs::exists(unseen));
    cache.store("eleventh", {hundred});
    EXPECT_FALSE(fs::exists(unseen));
}

TEST(Caches, TakeADamagedEntryForMissing) {
    const Cache cache("damaged", 1000);
    const Path file = cache_folder("damaged") / "entry";
    cache.store("entry", {""});
    EXPECT_EQ(cache.find("entry"), "");
    cache.store("entry", {"text"});
    const std::string sound = read_file(file);
    for (std::size_t at = 0; at < sound.size(); ++at) {
        std::string flipped = sound;
        flipped[at] ^= 1;
        for (const std::string& damaged : {flipped, sound.substr(0, at)}) {
            write_file(file, damaged);
            EXPECT_FALSE(cache.find("entry")) << at;
        }
    }
    write_file(cache_folder("damaged") / "other", sound);
    EXPECT_FALSE(cache.find("other"));
}

TEST(Caches, MendADamagedFileWhenItIsStoredAgain) {
    const Cache cache("files", 1000);
    const Path file = cache.store_file("bytes");
    EXPECT_EQ(cache.find_file(hash_of("bytes")), file);
    write_file(file, "bites");
    EXPECT_FALSE(cache.find_file(hash_of("bytes")));
    EXPECT_EQ(read_file(cache.store_file("bytes")), "bytes");
}

TEST(InputFiles, NoticeAnEditThatKeepsSizeAndTimeAndAFileThatAppears) {
    const Workspace space;
    const Path file = space.write("a.h", "1");
    InputFiles noted;
    noted.add(file);
    const std::string bytes = noted.bytes() + "rest";
    std::string_view rest = bytes;
    const InputFiles edited = InputFiles::take(rest);
    EXPECT_EQ(rest, "rest");
    EXPECT_TRUE(edited.are_current());
    const auto written = fs::last_write_time(file);
    std::ofstream(file) << "2";
    fs::last_write_time(file, written);
    EXPECT_FALSE(edited.are_current());

    InputFiles missed;
    missed.add(space.path() / "b.h");
    EXPECT_TRUE(missed.are_current());
    space.write("b.h", "");
    EXPECT_FALSE(missed.are_current());
}

TEST(UsersText, IsShownAndSteersNothing) {
    EXPECT_EQ(printable("µs\t✓\r\n"), "µs\t✓\n");
    EXPECT_EQ(printable(std::string("\x1b[2J\r\0\x7f", 7)), R"(\u001b[2J\u000d\u0000\u007f)");
    EXPECT_EQ(printable("\xc2\x9b \xef\xbf\xbf"), R"(\u009b \uffff)");
    EXPECT_EQ(printable("\x9b \xc0\x9b \xe2\x80"), R"(\x9b \xc0\x9b \xe2\x80)");
}

TEST(Caches, BecomePrivateThoughTheirFolderWasThereBefore) {
    const Path root = cache_folder("open").parent_path();
    fs::permissions(root, fs::perms::all);
    cache_folder("open");
    EXPECT_EQ(fs::status(root).permissions(), fs::perms::owner_all);
}

TEST(Files, KeepTheirPermissionsWhenReplaced) {
    const Workspace space;
    const Path file = space.write("private", "old");
    const fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, own);
    write_file(file, "new");
    EXPECT_EQ(read_file(file), "new");
    EXPECT_EQ(fs::status(file).permissions(), own);
}

TEST(Folders, DoNotFollowTheCurrentFolderWhenThereIsNoHome) {
    const std::string home = environment_variable("HOME").value_or("");
    const std::string data = environment_variable("XDG_DATA_HOME").value_or("");
    set_environment_variable("HOME", "");
    set_environment_variable("XDG_DATA_HOME", "");
    EXPECT_TRUE(data_folder().is_absolute());
    set_environment_variable("HOME", home);
    set_environment_variable("XDG_DATA_HOME", data);
}

} // namespace
} // namespace ulpbench
