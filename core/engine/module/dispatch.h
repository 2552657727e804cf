// A launch's arguments as an entry takes them, and its sizes as a work-item sees them.
#pragma once

#include "core/engine/module/kernel.h"

namespace ulpbench::engine {

struct Dispatch {
    Dispatch(const BoundLaunch& launch, const CompiledKernel& kernel);

    void (*call)(void* const*, Wide*);
    std::vector<std::uintptr_t> words;
    std::vector<Region> local_arrays;
    std::vector<void*> arguments;
    WorkItem shape{};
    std::size_t groups = 1;
};

} // namespace ulpbench::engine
