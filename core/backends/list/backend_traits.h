// What a back end states about its devices, so that other code need not test which one it has.
// Traits are known without loading a driver, and so also for the devices of stored runs and hosts.
#pragma once

#include "core/languages/language.h"
#include "core/results/device_info.h"

namespace ulpbench {

/// What a kernel can name with `library`, in place of a source.
enum class Routine { gemm, fft, spmv, sum };

constexpr auto names_of(Routine /*tag*/) {
    return name_table("gemm", "fft", "spmv", "sum");
}

enum class MemoryChecker { none, oclgrind, compute_sanitizer };

struct BackendTraits {
    Backend backend = Backend::cpu;
    std::string_view label; ///< For people: "OpenCL".

    /// Those that it builds. The self-test is in the first, and its vendor library takes its data
    /// as the first lays it out.
    std::vector<const Language*> languages;
    bool takes_offloaded_code = false; ///< Also host code that has OpenMP or OpenACC regions.
    bool starts_ranks = false;         ///< It runs host code on several MPI ranks.
    bool runs_ptx = false;             ///< So references can be computed on it.
    std::vector<Routine> routines;     ///< Those that a vendor's library has for it.
    /// It stands for other hardware, as `EmulatedHardware` describes. It is used only when named,
    /// and runs host code as the processor would.
    bool emulates = false;

    bool is_timed = true;       ///< If not, its points have verdicts only.
    bool has_transfers = false; ///< Data is copied to the device and back, and that is timed.
    double batch_s = 0;         ///< How long a batch of short calls must last; 0 for no batches.
    bool compiles_at_first_launch = false; ///< Its drivers may, once for each group size.
    bool replays_graphs = false;           ///< It may time several launches as one recording.
    bool library_beats_host = false; ///< Its vendor library answers sooner than the host's does.

    std::string_view group_memory = "local"; ///< Its word for the memory that a group shares.
    bool has_counters = false;               ///< Nsight Compute reads them.
    MemoryChecker memory_checker = MemoryChecker::none;
    std::vector<std::string> line_options; ///< Compiler options that let tools name lines.
    std::string_view compiler_advice; ///< For a failed self-test, if a new driver is not the cure.

    /// The vendors' libraries that are installed. Null: it has one driver, which names none.
    std::vector<std::string> (*driver_libraries)() = nullptr;
    /// Runs in the worker before the module is loaded. May be null.
    void (*before_loading)(const Driver& driver) = nullptr;
    std::string_view if_not_built; ///< What to say if the module is missing, where it is optional.
};

} // namespace ulpbench
