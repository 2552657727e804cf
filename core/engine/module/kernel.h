// A kernel compiled for the host: the engine's passes, in order.
#pragma once

#include "core/engine/engine.h"
#include "core/engine/module/jit.h"
#include "core/engine/monitor/kernel_monitor.h"
#include "core/engine/runtime/kernel_tracer.h"

namespace ulpbench::engine {

struct CompiledKernel {
    struct Entry {
        void (*call)(void* const* arguments, Wide* result) = nullptr;
        std::vector<Parameter> parameters;
        std::string symbol;
    };

    /// Throws BuildError, or `unsupported`. Runs none of the kernel's code.
    CompiledKernel(const BuildRequest& request, const Settings& settings);

    Context context;
    std::optional<KernelMonitor> monitor;
    std::optional<KernelTracer> tracer;
    std::unique_ptr<MachineCode> code;
    std::string log;
    std::vector<Entry> entries;
    void (*initialise)() = nullptr;
    /// CUDA's `__constant__` and `__device__` variables, by name.
    std::map<std::string, std::span<std::byte>> variables;
    /// The arrays in a group's memory. The last is dynamic shared memory, which a launch sizes.
    std::vector<Region> local_arrays;
    /// The bitcode from before its arithmetic was chosen. Empty unless it may run in double-double.
    std::string for_pairs;
    bool items_wait = false;
    bool has_atomics = false;
    bool synchronises_grid = false;
};

/// Runs Clang alone, and keeps its IR for the kernel's builds. Throws BuildError.
void precompile_kernel(const BuildRequest& request, const Target& target);

} // namespace ulpbench::engine
