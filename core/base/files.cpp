#include "core/base/files.h"

#include "core/base/error.h"
#include "core/base/machine.h"
#include "core/base/paths.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <linux/magic.h>
#include <random>
#include <sys/vfs.h>
#include <unistd.h>

namespace ulpbench {
namespace {

Error file_error(std::string_view action, const Path& path, const std::string& reason) {
    return {ErrorCode::system, fmt::format("cannot {} it: {}", action, reason), path.string()};
}

/// Home folders are shared between machines on clusters, and process numbers are not.
std::string temporary_prefix() {
    return "ulpbench-" + host_name() + "-";
}

/// Some file systems cannot sync, and a folder may be writable but not readable. Neither is a
/// fault.
std::error_code sync_to_disk(const Path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int failure = descriptor >= 0 && fsync(descriptor) == 0 ? 0 : errno;
    if (descriptor >= 0) {
        close(descriptor);
    }
    return {contains(std::array{EINVAL, ENOTSUP, EACCES}, failure) ? 0 : failure,
            std::generic_category()};
}

void write_whole_file(const Path& path, std::initializer_list<std::string_view> pieces,
                      bool synced) {
    namespace fs = std::filesystem;
    std::error_code failure;
    const fs::file_status existing = fs::status(path, failure);
    // A link keeps pointing at its file, and a device or pipe is written to, never replaced.
    const bool replace = fs::is_regular_file(existing) || !fs::exists(existing);
    const Path target = fs::is_regular_file(existing) ? fs::canonical(path) : path;
    // Not the thread's number: machines and containers that share a folder repeat those.
    const std::string mark = fmt::format("{:08x}", std::random_device()());
    const Path partial = replace ? Path(target.string() + "." + mark + ".partial") : target;
    std::ofstream stream(partial, std::ios::binary);
    if (stream && replace && fs::exists(existing)) {
        // Before the contents, which a kill would else leave for others to read. Some file systems
        // have no permissions to keep.
        fs::permissions(partial, existing.permissions(), failure);
    }
    for (const std::string_view piece : pieces) {
        stream.write(piece.data(), static_cast<std::streamsize>(piece.size()));
    }
    stream.close();
    failure = stream ? std::error_code() : std::error_code(errno, std::generic_category());
    if (replace && !failure && synced) {
        failure = rename_synced(partial, target);
    } else if (replace && !failure) {
        fs::rename(partial, target, failure);
    }
    if (failure) {
        const std::string reason = failure.message();
        if (replace) {
            fs::remove(partial, failure);
        }
        throw file_error("write", path, reason);
    }
}

} // namespace

std::string read_file(const Path& path, std::uintmax_t limit) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    if (failure) {
        throw file_error("read", path, failure.message());
    }
    if (size > limit) {
        throw Error(ErrorCode::data,
                    fmt::format("the file has {}, and the limit is {}",
                                format_bytes(static_cast<double>(size)),
                                format_bytes(static_cast<double>(limit))),
                    path.string());
    }
    std::ifstream stream(path, std::ios::binary);
    std::string bytes(size, '\0');
    if (!stream || !stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw file_error("read", path, std::strerror(errno));
    }
    return bytes;
}

std::string read_text(const Path& path, std::uintmax_t limit) {
    std::string text = read_file(path, limit);
    if (text.find('\0') != std::string::npos) {
        throw Error(ErrorCode::data, "this is not UTF-8 text (is it UTF-16?); save it as UTF-8",
                    path.string());
    }
    const std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::size_t kept = 0;
    for (std::size_t at = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
         at < text.size(); ++at) {
        if (text[at] != '\r' || text[at + 1] != '\n') {
            text[kept++] = text[at] == '\r' ? '\n' : text[at];
        }
    }
    text.resize(kept);
    return text;
}

void write_file(const Path& path, std::string_view bytes) {
    write_file(path, std::initializer_list<std::string_view>{bytes});
}

void write_file(const Path& path, std::initializer_list<std::string_view> pieces) {
    write_whole_file(path, pieces, true);
}

void write_scratch_file(const Path& path, std::initializer_list<std::string_view> pieces) {
    write_whole_file(path, pieces, false);
}

std::error_code rename_synced(const Path& from, const Path& to) {
    std::error_code failure = sync_to_disk(from);
    if (!failure) {
        std::filesystem::rename(from, to, failure);
    }
    return failure ? failure : sync_to_disk(to.has_parent_path() ? to.parent_path() : ".");
}

void survive_file_size_limit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

bool is_on_local_disk(const Path& path) {
    constexpr std::uint32_t zfs_magic = 0x2FC12FC1;
    constexpr std::uint32_t bcachefs_magic = 0xCA451A4E;
    constexpr std::array<std::uint32_t, 8> local{
        EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC,       BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,
        TMPFS_MAGIC,      OVERLAYFS_SUPER_MAGIC, zfs_magic,         bcachefs_magic};
    struct statfs system {};
    return statfs(path.c_str(), &system) == 0 &&
           contains(local, static_cast<std::uint32_t>(system.f_type));
}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(cache_folder("tmp")) {}

TemporaryFolder::TemporaryFolder(const Path& parent) {
    std::string name = parent / fmt::format("{}{}-XXXXXX", temporary_prefix(), getpid());
    if (mkdtemp(name.data()) == nullptr) {
        throw file_error("create a folder in", parent, std::strerror(errno));
    }
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void sweep_temporary_folders() {
    const std::string prefix = temporary_prefix();
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(cache_folder("tmp"), ignored)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with(prefix)) {
            continue;
        }
        const auto owner = static_cast<pid_t>(std::strtol(&name[prefix.size()], nullptr, 10));
        if (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH) {
            std::filesystem::remove_all(entry.path(), ignored);
        }
    }
}

FileLock::FileLock(const Path& path, const std::function<void(int)>& waiting)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (descriptor_ < 0) {
        throw file_error("lock", path, std::strerror(errno));
    }
    const struct flock whole { .l_type = F_WRLCK, .l_whence = SEEK_SET };
    if (fcntl(descriptor_, F_SETLK, &whole) == 0) {
        return;
    }
    if (struct flock held = whole;
        waiting && fcntl(descriptor_, F_GETLK, &held) == 0 && held.l_type != F_UNLCK) {
        waiting(held.l_pid);
    }
    while (fcntl(descriptor_, F_SETLKW, &whole) != 0 && errno == EINTR) {
    }
}

FileLock::~FileLock() {
    close(descriptor_);
}

} // namespace ulpbench
