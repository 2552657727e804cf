// What all the threads that run one compiled kernel share.
#pragma once

#include "core/engine/runtime/shadow_memory.h"

#include <deque>
#include <optional>
#include <string>

namespace ulpbench::engine {

/// An instruction's place in the user's source. The line is 0 if it has none.
struct Site {
    std::string file;
    int line = 0;
    std::atomic<bool> narrowed = false; ///< The run went on from rounded bits here.
};

/// Hands out memory for stacks, and takes it back for the next group.
class StackPool {
public:
    std::shared_ptr<std::byte> borrow(std::size_t bytes);

private:
    std::mutex mutex_;
    std::vector<std::pair<std::size_t, std::shared_ptr<std::byte>>> blocks_;
};

class KernelMonitor;
class KernelTracer;

struct Context {
    /// In the order of the code, so that a lane at a lower number is further behind.
    std::deque<Site> sites;
    std::optional<ShadowMemory> shadow; ///< Only when the arithmetic is wide.
    KernelMonitor* monitor = nullptr;   ///< Only when the run is watched.
    KernelTracer* tracer = nullptr;     ///< Only when it is traced.
    StackPool stacks;
    std::size_t stack_bytes = 0; ///< Of one work-item.
    unsigned warp_size = 32;
    /// As in CUDA. In OpenCL, a barrier that a work-item has left behind is undefined.
    bool barriers_excuse_ended = true;
};

} // namespace ulpbench::engine
