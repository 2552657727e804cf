#include "core/base/access.h"

#include "core/base/process.h"

#include <fmt/format.h>

#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>

namespace ulpbench {
namespace {

/// Room for the members of a large group.
constexpr std::size_t account_entry_bytes = std::size_t{1} << 20;

std::string name_of_user(uid_t id) {
    std::vector<char> room(account_entry_bytes);
    passwd entry{};
    passwd* found = nullptr;
    getpwuid_r(id, &entry, room.data(), room.size(), &found);
    return found == nullptr ? std::to_string(id) : entry.pw_name;
}

} // namespace

FileAccess file_access(const Path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) {
        return {};
    }
    FileAccess result{.allowed = access(path.c_str(), R_OK | W_OK) == 0,
                      .owner = name_of_user(status.st_uid),
                      .group = std::to_string(status.st_gid),
                      .mode = fmt::format("{:04o}", status.st_mode & 07777),
                      .group_may = (status.st_mode & 060) == 060};
    std::vector<char> room(account_entry_bytes);
    group entry{};
    group* found = nullptr;
    getgrgid_r(status.st_gid, &entry, room.data(), room.size(), &found);
    if (found != nullptr) {
        result.group = entry.gr_name;
        const std::string user = user_name();
        for (char** member = entry.gr_mem; *member != nullptr; ++member) {
            result.user_listed = result.user_listed || user == *member;
        }
    }
    return result;
}

std::string user_name() {
    return name_of_user(getuid());
}

Path home_folder() {
    if (Path home = environment_variable("HOME").value_or(""); home.is_absolute()) {
        return home;
    }
    std::vector<char> room(account_entry_bytes);
    passwd entry{};
    passwd* found = nullptr;
    getpwuid_r(getuid(), &entry, room.data(), room.size(), &found);
    return found == nullptr ? std::filesystem::current_path() : Path(entry.pw_dir);
}

} // namespace ulpbench
