#include "core/base/cache.h"

#include "core/base/paths.h"

#include <algorithm>
#include <vector>

namespace ulpbench {

Cache::Cache(std::string_view name, std::uintmax_t limit_bytes)
    : folder_(cache_folder(name)), limit_bytes_(limit_bytes) {}

std::optional<Path> Cache::find(const std::string& key) const {
    const Path file = folder_ / key;
    std::error_code missing;
    std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), missing);
    return missing ? std::nullopt : std::optional(file);
}

Path Cache::store(const std::string& key, std::initializer_list<std::string_view> pieces) const {
    Path file = folder_ / key;
    write_file(file, pieces);
    trim(file);
    return file;
}

void Cache::adopt(const std::string& key, const Path& file) const {
    std::filesystem::rename(file, folder_ / key);
    trim(folder_ / key);
}

void Cache::trim(const Path& keep) const {
    std::vector<std::tuple<std::filesystem::file_time_type, std::uintmax_t, Path>> entries;
    std::error_code gone; // Another process may be trimming too.
    for (const auto& entry : std::filesystem::directory_iterator(folder_, gone)) {
        const auto used = entry.last_write_time(gone);
        const std::uintmax_t size = entry.file_size(gone);
        if (!gone) {
            entries.emplace_back(used, size, entry.path());
        }
    }
    std::ranges::sort(entries, std::greater());
    std::uintmax_t total = 0;
    for (const auto& [used, size, file] : entries) {
        total += size;
        if (total > limit_bytes_ && file != keep) {
            std::filesystem::remove(file, gone);
        }
    }
}

} // namespace ulpbench
