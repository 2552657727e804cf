// Entries kept in the user's cache, each with a checksum. A damaged one counts as missing, so that
// its owner makes it again. The least recently used go first.
#pragma once

#include "core/base/files.h"

#include <optional>

namespace ulpbench {

class Cache {
public:
    Cache(std::string_view name, std::uintmax_t limit_bytes);

    /// The entry's contents, if it is there and intact. It now counts as just used.
    std::optional<std::string> find(const std::string& key) const;

    /// Adds an entry in one step, and makes room for it. The key must serve as a file's name.
    /// Throws `system`, as when the disk is full.
    void store(const std::string& key, std::initializer_list<std::string_view> pieces) const;

    /// The same for what only saves time: a failure is passed over.
    void try_store(const std::string& key, std::initializer_list<std::string_view> pieces) const;

    // What other code must open by its path is kept as it is, with its checksum for a name.

    /// The file whose contents have this `hash_of`, if it is there and intact.
    std::optional<Path> find_file(const std::string& hash) const;
    Path store_file(std::string_view bytes) const;
    /// Moves a file that is on the cache's file system, and is named by its hash.
    void adopt_file(const Path& file) const;

private:
    void make_room(std::uintmax_t bytes) const;
    std::uintmax_t trim_to(std::uintmax_t bytes) const;

    Path folder_;
    std::uintmax_t limit_bytes_;
};

} // namespace ulpbench
