// Files kept by content hash in the user's cache. The least recently used go first.
#pragma once

#include "core/base/files.h"

#include <optional>

namespace ulpbench {

class Cache {
public:
    Cache(std::string_view name, std::uintmax_t limit_bytes);

    /// The entry's file, which now counts as just used.
    std::optional<Path> find(const std::string& key) const;

    /// Adds an entry in one step and makes room for it.
    Path store(const std::string& key, std::initializer_list<std::string_view> pieces) const;

    /// The same for a finished file on the cache's file system, which is moved.
    void adopt(const std::string& key, const Path& file) const;

private:
    void trim(const Path& keep) const;

    Path folder_;
    std::uintmax_t limit_bytes_;
};

} // namespace ulpbench
