#include "core/base/input_files.h"

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <sys/stat.h>

namespace ulpbench {
namespace {

using WallClock = std::chrono::system_clock;

/// Some file systems count whole seconds, so a second edit may leave a file's times as they were.
/// A file that is so young is also hashed.
constexpr std::chrono::seconds coarsest_tick(2);
constexpr char hash_mark = '#';
constexpr std::size_t most_files_in_folder = 20'000;

std::optional<struct stat> facts_of(const std::string& path) {
    struct stat facts {};
    return stat(path.c_str(), &facts) == 0 ? std::optional(facts) : std::nullopt;
}

/// Unlike the time of modification, no program can set this one back.
WallClock::time_point changed_at(const struct stat& facts) {
    return WallClock::time_point(std::chrono::seconds(facts.st_ctim.tv_sec) +
                                 std::chrono::nanoseconds(facts.st_ctim.tv_nsec));
}

std::string stamp_of(const std::string& path, const std::optional<struct stat>& facts,
                     bool with_hash) {
    if (!facts || !S_ISREG(facts->st_mode)) {
        return facts ? "other" : "none";
    }
    const std::string stamp = fmt::format("{} {} {}", facts->st_ino, facts->st_size,
                                          changed_at(*facts).time_since_epoch().count());
    try {
        return with_hash ? stamp + hash_mark + hash_of_file(path) : stamp;
    } catch (const Error&) {
        return stamp + hash_mark;
    }
}

std::string take_piece(std::string_view& bytes) {
    std::string piece(bytes.substr(0, bytes.find('\0')));
    bytes.remove_prefix(std::min(piece.size() + 1, bytes.size()));
    return piece;
}

} // namespace

void InputFiles::add(const std::string& path) {
    if (!path.empty() && !stamps_.contains(path)) {
        const auto facts = facts_of(path);
        stamps_[path] =
            stamp_of(path, facts, facts && changed_at(*facts) + coarsest_tick > WallClock::now());
    }
}

void InputFiles::add_if_older(const std::string& path, WallClock::time_point start) {
    add(path);
    const auto facts = facts_of(path);
    if (!facts || (S_ISREG(facts->st_mode) && changed_at(*facts) >= start)) {
        add_unknown();
    }
}

void InputFiles::add_folder(const Path& folder) {
    namespace fs = std::filesystem;
    std::error_code failure;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink,
                                           failure);
    add(folder);
    for (std::size_t count = 0; entry != fs::end(entry); entry.increment(failure)) {
        if (++count > most_files_in_folder) {
            return add_unknown();
        }
        add(entry->path());
    }
}

void InputFiles::add_unknown() {
    // No file has such a stamp, and no other key has this one.
    stamps_["?"] = fmt::format("unknown {}", WallClock::now().time_since_epoch().count());
}

void InputFiles::add(const InputFiles& others) {
    stamps_.insert(others.stamps_.begin(), others.stamps_.end());
}

bool InputFiles::are_current() const {
    return std::ranges::all_of(stamps_, [](const auto& file) {
        const auto& [path, stamp] = file;
        return stamp == stamp_of(path, facts_of(path), stamp.find(hash_mark) != std::string::npos);
    });
}

std::string InputFiles::key() const {
    return hash_of(bytes());
}

std::string InputFiles::bytes() const {
    std::string bytes;
    for (const auto& [path, stamp] : stamps_) {
        bytes.append(path).append(1, '\0').append(stamp).append(1, '\0');
    }
    return bytes + '\0';
}

InputFiles InputFiles::take(std::string_view& bytes) {
    InputFiles files;
    for (std::string path = take_piece(bytes); !path.empty(); path = take_piece(bytes)) {
        files.stamps_[path] = take_piece(bytes);
    }
    return files;
}

std::string search_path_settings() {
    std::string settings;
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
                             "LD_RUN_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX"}) {
        settings += fmt::format("{}={}\n", name, environment_variable(name).value_or(""));
    }
    return settings;
}

} // namespace ulpbench
