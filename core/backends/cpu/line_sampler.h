// Finds the lines that host code spends its time on, by interrupting it with the profiling timer.
#pragma once

#include "core/backends/host/host_code.h"

namespace ulpbench::cpu {

/// While one of these exists, the process's time counts.
struct Sampled {
    Sampled();
    Sampled(const Sampled&) = delete;
    Sampled& operator=(const Sampled&) = delete;
    ~Sampled();
};

/// Repeats `work` for a second or two. Time in a library counts for the line that calls it.
Profile sample_lines(const HostCode& code, const SourceFiles& files,
                     const std::function<void()>& work);

} // namespace ulpbench::cpu
