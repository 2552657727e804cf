// The standard streams of a process that serves its parent and runs code that it cannot trust to
// leave them alone.
#pragma once

#include "core/base/clock.h"

#include <condition_variable>
#include <mutex>
#include <string>

namespace ulpbench {

/// Moves the conversation off descriptors 0 and 1, and ends the process and its children as soon
/// as the parent's end closes. Its threads run until then, so it must never be destroyed.
class ServiceStreams {
public:
    /// The process ends with `flood_code` if more than `flood_bytes` are printed while listening.
    ServiceStreams(std::size_t flood_bytes, int flood_code);

    /// Waits for bytes from the parent, and appends them.
    void receive(std::string& bytes);
    /// Whether some come within that time.
    bool expect(Seconds patience);
    void send(std::string_view bytes) const;

    /// Keeps the start of what is printed from now on. It also goes to standard error at once,
    /// where the parent still finds it after a crash.
    void listen();
    /// Returns what was kept. What is printed later is dropped.
    std::string stop_listening();

private:
    void watch_parent();
    void watch_printing();
    void drain_printed();

    std::size_t flood_bytes_;
    int flood_code_;
    int from_parent_;
    int to_parent_;
    int printed_pipe_ = -1;

    std::mutex mutex_;
    std::condition_variable arrived_;
    std::string received_;
    bool idle_ = false;
    bool listening_ = false;
    std::string printed_;
    std::size_t printed_count_ = 0;
};

} // namespace ulpbench
