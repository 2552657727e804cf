// The user's account: whether it may read and write a file, and which group would allow it.
#pragma once

#include "core/base/files.h"

namespace ulpbench {

struct FileAccess {
    bool allowed = false;
    std::string owner;
    std::string group;
    std::string mode;         ///< "0660".
    bool group_may = false;   ///< Members of the group may read and write it.
    bool user_listed = false; ///< The group's entry names this user, who may have joined just now.
};

/// Follows links. A file that is not there is not `allowed`, and has no owner.
FileAccess file_access(const Path& path);

std::string user_name();

/// $HOME, or the account's own where a service was started without it.
Path home_folder();

} // namespace ulpbench
