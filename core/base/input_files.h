// The files that a compiler read or looked for, as they were then. What it made is good only while
// they stay so.
#pragma once

#include "core/base/files.h"

#include <chrono>
#include <map>

namespace ulpbench {

class InputFiles {
public:
    /// Notes a file as it is now, or that there is none. Call it before the file is read.
    void add(const std::string& path);
    /// For a file that was read at some time after `start`.
    void add_if_older(const std::string& path, std::chrono::system_clock::time_point start);
    /// All that is in a folder, for a compiler that does not tell what it read there.
    void add_folder(const Path& folder);
    /// Something was read that cannot be named, so they are never current.
    void add_unknown();
    void add(const InputFiles& others);

    bool are_current() const;

    /// For the cache key of what was made from them.
    std::string key() const;

    std::string bytes() const;
    /// Takes what `bytes` gave off the front of a text.
    static InputFiles take(std::string_view& bytes);

private:
    std::map<std::string, std::string> stamps_; ///< By path. A relative one stays relative.
};

/// The environment variables that tell compilers where to look, with their values: for cache keys.
std::string search_path_settings();

} // namespace ulpbench
