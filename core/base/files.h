// Reading and writing whole files, scratch folders, and locks between processes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace ulpbench {

using Path = std::filesystem::path;

/// The bytes of a file. Refuses one that is larger than `limit` without reading it.
std::string read_file(const Path& path, std::uintmax_t limit = UINTMAX_MAX);

/// A UTF-8 text file with no byte-order mark and with LF line ends. Other bytes pass unchanged.
std::string read_text(const Path& path, std::uintmax_t limit = UINTMAX_MAX);

/// Replaces the file in one step, so that a kill leaves the old contents or the new.
void write_file(const Path& path, std::string_view bytes);
void write_file(const Path& path, std::initializer_list<std::string_view> pieces);

/// A private folder that is removed with its contents.
class TemporaryFolder {
public:
    /// Under the cache, where `sweep_temporary_folders` finds it if this process is killed.
    TemporaryFolder();
    explicit TemporaryFolder(const Path& parent);
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const Path& path() const { return path_; }

private:
    Path path_;
};

/// Removes the temporary folders of this machine's processes that have ended.
void sweep_temporary_folders();

/// Waits for an exclusive lock on a file and holds it while it lives.
class FileLock {
public:
    explicit FileLock(const Path& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int descriptor_;
};

} // namespace ulpbench
