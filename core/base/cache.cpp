#include "core/base/cache.h"

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/paths.h"

#include <algorithm>
#include <fstream>
#include <vector>

namespace ulpbench {
namespace {

/// Holds the bytes that the folder has at most, so that it is listed only when it may be full.
constexpr std::string_view total_file = ".total";

bool mark_as_used(const Path& file) {
    std::error_code missing;
    std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), missing);
    return !missing;
}

/// With the key, so that an entry under another's name is damaged too.
std::string checksum(const std::string& key, std::string_view contents) {
    return Hasher().add(key).add(contents).hex();
}

} // namespace

Cache::Cache(std::string_view name, std::uintmax_t limit_bytes)
    : folder_(cache_folder(name)), limit_bytes_(limit_bytes) {}

std::optional<std::string> Cache::find(const std::string& key) const {
    const Path file = folder_ / key;
    try {
        std::string bytes = mark_as_used(file) ? read_file(file) : "";
        if (bytes.size() >= hash_digits) {
            const std::string written = bytes.substr(bytes.size() - hash_digits);
            bytes.resize(bytes.size() - hash_digits);
            if (written == checksum(key, bytes)) {
                return bytes;
            }
        }
    } catch (const Error&) {
        // Another process may have trimmed it.
    }
    return std::nullopt;
}

void Cache::store(const std::string& key, std::initializer_list<std::string_view> pieces) const {
    std::string contents;
    for (const std::string_view piece : pieces) {
        contents += piece;
    }
    make_room(contents.size() + hash_digits);
    write_scratch_file(folder_ / key, {contents, checksum(key, contents)});
}

void Cache::try_store(const std::string& key,
                      std::initializer_list<std::string_view> pieces) const {
    try {
        store(key, pieces);
    } catch (const Error&) {
        // It is made again next time.
    }
}

std::optional<Path> Cache::find_file(const std::string& hash) const {
    const Path file = folder_ / Path(hash).filename();
    try {
        return mark_as_used(file) && hash_of_file(file) == hash ? std::optional(file)
                                                                : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

Path Cache::store_file(std::string_view bytes) const {
    const std::string hash = hash_of(bytes);
    if (!find_file(hash)) {
        make_room(bytes.size());
        write_scratch_file(folder_ / hash, {bytes});
    }
    return folder_ / hash;
}

void Cache::adopt_file(const Path& file) const {
    make_room(std::filesystem::file_size(file));
    std::filesystem::rename(file, folder_ / file.filename());
}

/// Bytes are counted before they are written, so what a killed process leaves is counted too.
void Cache::make_room(std::uintmax_t bytes) const {
    const Path file = folder_ / total_file;
    const FileLock lock(file);
    std::fstream stream(file, std::ios::in | std::ios::out);
    std::uintmax_t total = 0;
    if (!(stream >> total) || total > limit_bytes_ || total + bytes > limit_bytes_) {
        // With a tenth to spare, a full cache is not listed again for the very next entry.
        const std::uintmax_t room = limit_bytes_ - limit_bytes_ / 10;
        total = trim_to(room - std::min(room, bytes));
    }
    stream.clear();
    stream.seekp(0);
    stream << total + bytes << '\n' << std::flush;
}

/// Returns the bytes that are left.
std::uintmax_t Cache::trim_to(std::uintmax_t bytes) const {
    std::vector<std::tuple<std::filesystem::file_time_type, std::uintmax_t, Path>> entries;
    std::uintmax_t total = 0;
    std::error_code gone; // Another process may be renaming its partial file.
    for (const auto& entry : std::filesystem::directory_iterator(folder_, gone)) {
        const auto used = entry.last_write_time(gone);
        const std::uintmax_t size = entry.file_size(gone);
        if (!gone && entry.path().filename() != total_file) {
            entries.emplace_back(used, size, entry.path());
            total += size;
        }
    }
    std::ranges::sort(entries);
    for (const auto& [used, size, file] : entries) {
        if (total > bytes) {
            std::filesystem::remove(file, gone);
            total -= size;
        }
    }
    return total;
}

} // namespace ulpbench
