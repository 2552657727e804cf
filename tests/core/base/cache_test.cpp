// Caches keep to their limit and to their owner, whatever a killed process left behind.
#include "core/base/cache.h"
#include "core/base/paths.h"
#include "tests/support/workspace.h"

#include <gtest/gtest.h>

namespace ulpbench {
namespace {

namespace fs = std::filesystem;

void make_older(const Path& file, int hours) {
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(hours));
}

TEST(Caches, DropTheLeastRecentlyUsed) {
    const Cache cache("small", 8);
    make_older(cache.store("used", {"1234"}), 2);
    make_older(cache.store("unused", {"1234"}), 1);
    EXPECT_TRUE(cache.find("used"));
    cache.store("new", {"12", "34"});
    EXPECT_FALSE(cache.find("unused"));
    EXPECT_TRUE(cache.find("used"));
    EXPECT_EQ(read_file(cache.find("new").value()), "1234");
}

TEST(Caches, NeverServeAHalfWrittenEntryAndCountItTowardsTheLimit) {
    const Cache cache("killed", 8);
    const Path partial = cache_folder("killed") / "entry.0000abcd.partial";
    write_file(partial, "123456");
    make_older(partial, 1);
    EXPECT_FALSE(cache.find("entry"));
    cache.store("entry", {"1234567"});
    EXPECT_FALSE(fs::exists(partial));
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
