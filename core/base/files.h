// Reading and writing whole files, scratch folders, and locks between processes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace ulpbench {

using Path = std::filesystem::path;

/// The bytes of a file. Refuses one that is larger than `limit` without reading it.
std::string read_file(const Path& path, std::uintmax_t limit = UINTMAX_MAX);

/// A UTF-8 text file with no byte-order mark and with LF line ends. Other bytes pass unchanged.
std::string read_text(const Path& path, std::uintmax_t limit = UINTMAX_MAX);

/// Replaces the file in one step, so that a kill or a power cut leaves the old contents or the new.
void write_file(const Path& path, std::string_view bytes);
void write_file(const Path& path, std::initializer_list<std::string_view> pieces);
/// Likewise for what can be made again. It does not wait for the disk, so a power cut may spoil it.
void write_scratch_file(const Path& path, std::initializer_list<std::string_view> pieces);

/// Renames a file once its contents are on the disk, and waits until its new name is too.
std::error_code rename_synced(const Path& from, const Path& to);

/// Makes a write past `ulimit -f` fail as one to a full disk does, where it would end the process.
/// Children inherit this.
void survive_file_size_limit();

/// False for a network's file system, and for any that is not known to be this machine's alone.
bool is_on_local_disk(const Path& path);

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

/// Waits for an exclusive lock on a file and holds it while it lives. The lock is the process's: a
/// forked child does not inherit it, and it does not keep the process's own threads apart.
class FileLock {
public:
    /// Before any wait, `waiting` gets the number of the process that has the lock, or 0.
    explicit FileLock(const Path& path, const std::function<void(int)>& waiting = {});
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int descriptor_;
};

} // namespace ulpbench
