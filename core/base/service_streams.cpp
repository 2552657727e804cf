#include "core/base/service_streams.h"

#include "core/base/error.h"

#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <poll.h>
#include <pthread.h>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

namespace ulpbench {
namespace {

constexpr std::size_t kept_printed_bytes = 16384;

/// False if the other end has gone.
bool write_whole(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
    }
    return true;
}

/// Takes any compiler along, unless the group is another program's.
[[noreturn]] void abandon_work() {
    if (getpgrp() == getpid()) {
        kill(0, SIGKILL);
    }
    _exit(1);
}

/// Crashes are ordinary here: they leave no core file, and this is the first process to give way
/// when memory runs out.
void become_expendable() {
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);
    std::ofstream("/proc/self/oom_score_adj") << 1000;
}

/// A child that a kernel forks may return into this program, and must not answer in its name.
void close_in_forked_children(int descriptor) {
    static const int closed = descriptor;
    pthread_atfork(nullptr, nullptr, [] { close(closed); });
}

} // namespace

ServiceStreams::ServiceStreams(std::size_t flood_bytes, int flood_code)
    : flood_bytes_(flood_bytes), flood_code_(flood_code),
      from_parent_(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)),
      to_parent_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)) {
    std::array ends{-1, -1};
    if (from_parent_ < 0 || to_parent_ < 0 || pipe2(ends.data(), O_CLOEXEC) != 0 ||
        std::freopen("/dev/null", "r", stdin) == nullptr) {
        throw Error(ErrorCode::system, "the standard streams cannot be set up");
    }
    printed_pipe_ = ends[0];
    fcntl(printed_pipe_, F_SETFL, O_NONBLOCK);
    dup2(ends[1], STDOUT_FILENO);
    close(ends[1]);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    become_expendable();
    close_in_forked_children(to_parent_);
    std::thread(&ServiceStreams::watch_parent, this).detach();
    std::thread(&ServiceStreams::watch_printing, this).detach();
}

void ServiceStreams::watch_parent() {
    std::array<char, 65536> block{};
    for (;;) {
        const ssize_t count = read(from_parent_, block.data(), block.size());
        const bool ended = count == 0 || (count < 0 && errno != EINTR);
        const std::scoped_lock lock(mutex_);
        if (ended && idle_) {
            _exit(0); // Drivers' clean-up is slow, and can abort after a kernel's overrun.
        } else if (ended) {
            abandon_work();
        } else if (count > 0) {
            received_.append(block.data(), static_cast<std::size_t>(count));
            arrived_.notify_one();
        }
    }
}

void ServiceStreams::receive(std::string& bytes) {
    std::unique_lock lock(mutex_);
    idle_ = true;
    arrived_.wait(lock, [&] { return !received_.empty(); });
    idle_ = false;
    bytes += std::exchange(received_, {});
}

bool ServiceStreams::expect(Seconds patience) {
    std::unique_lock lock(mutex_);
    return arrived_.wait_for(lock, patience, [&] { return !received_.empty(); });
}

void ServiceStreams::send(std::string_view bytes) const {
    if (!write_whole(to_parent_, bytes)) {
        abandon_work();
    }
}

void ServiceStreams::watch_printing() {
    for (pollfd waiting{printed_pipe_, POLLIN, 0}; (waiting.revents & POLLHUP) == 0;) {
        poll(&waiting, 1, -1);
        const std::scoped_lock lock(mutex_);
        drain_printed();
    }
}

void ServiceStreams::drain_printed() {
    std::array<char, 65536> block; // As much as a pipe holds.
    const ssize_t count = read(printed_pipe_, block.data(), block.size());
    if (count <= 0 || !listening_) {
        return;
    }
    const std::string_view text(block.data(), static_cast<std::size_t>(count));
    const std::string_view kept = text.substr(0, kept_printed_bytes - printed_.size());
    write_whole(STDERR_FILENO, kept);
    printed_ += kept;
    printed_count_ += text.size();
    if (printed_count_ > flood_bytes_) {
        _exit(flood_code_);
    }
}

void ServiceStreams::listen() {
    stop_listening();
    const std::scoped_lock lock(mutex_);
    listening_ = true;
}

std::string ServiceStreams::stop_listening() {
    std::fflush(stdout);
    const std::scoped_lock lock(mutex_);
    drain_printed();
    listening_ = false;
    printed_count_ = 0;
    return std::exchange(printed_, {});
}

} // namespace ulpbench
