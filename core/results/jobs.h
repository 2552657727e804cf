// What a worker can be asked to do with one point. Each kind of job is a type of its own.
#pragma once

#include "core/results/math_switches.h"
#include "core/results/run.h"

#include <variant>

namespace ulpbench {

/// What all of them have: which kernel to build, how, and for which device.
struct KernelJob {
    Snapshot snapshot;
    PointKey key;
    double timeout_s = 30; ///< For one call.
    Params tuning;         ///< Empty: the untuned values.
    MathSwitches switches;
    EmulatedHardware emulation;
    bool whole_reference = false; ///< Whatever it costs, and with no time limit.

    // The runner fills these in.
    std::size_t device_index = 0;                       ///< Among the driver's devices.
    std::map<std::string, std::string> failed_attempts; ///< See `Attempts`.
};

/// Builds the kernel and runs none of its code. The worker keeps the program.
struct CompileJob : KernelJob {
    bool with_assembly = false; ///< This can take a second compilation.
};

/// Does all the compiling that a measurement would, also what a driver leaves for the first launch.
struct WarmUpJob : KernelJob {};

/// One call that is neither timed nor checked, for a memory checker to watch.
struct CallOnceJob : KernelJob {
    std::optional<DeviceKind> as_kind; ///< A simulator takes the kernel's form for this kind.
};

/// Runs the kernel on the engine alone. The point is `wrong` if a fault makes it so, and else
/// `unchecked`. It has the faults for findings, the worst first.
struct FindFaultsJob : KernelJob {
    static bool has_run(const Point& answer) {
        return answer.status == Status::unchecked || answer.status == Status::wrong;
    }
};

/// When a measured kernel is also run on the engine, to look for its faults.
enum class FaultSearch { never, if_it_fails, always };

constexpr auto names_of(FaultSearch /*tag*/) {
    return name_table("never", "if_it_fails", "always");
}

struct SaveRequest {
    std::string folder;  ///< Empty: save nothing.
    std::string stem;    ///< Set by the runner: the file names up to the data's name.
    bool all = false;    ///< The inputs and the reference as well as the outputs.
    bool as_csv = false; ///< In place of .npy.
};

/// A kernel whose f64 result can stand in where the true reference was only sampled.
struct Witness {
    std::string kernel;
    bool on_host = false; ///< It runs on the worker's CPU, not on the point's device.
};

/// The measured point that differs from a narrower one only in being f64.
struct F64Point {
    Params tuning;
    bool passed = false;
};

/// Times the kernel and checks its outputs.
struct MeasureJob : KernelJob {
    bool cold = false;
    bool energy = false;
    bool profile = false;             ///< As far as its program can give one by itself.
    std::optional<double> budget_s;   ///< For sampling, in place of the experiment's.
    std::optional<double> hopeless_s; ///< A call that is seen to take longer is sampled no further.
    SaveRequest save;
    std::vector<Witness> witnesses; ///< The best first.
    /// The outputs are also compared with that point's, which the worker computes if it lacks them.
    std::optional<F64Point> f64_point;
    bool keep_outputs = false; ///< A later job will name this one as its `f64_point`.
    FaultSearch fault_search = FaultSearch::never;
    /// Unless faults are never searched for, an inaccurate point gets a trace. With this, so does
    /// one whose loss the experiment expects.
    bool traces_lesson = false;
};

/// Finds each line's share of the error. The point is judged by its own source, on the elements
/// that were traced, and has no time. Its trace may be of a smaller size.
struct TraceJob : MeasureJob {
    std::optional<ElementChoice> element; ///< Missing: the worst.
};

/// Gives the point the changes to its source that may reach so many digits, or keep them.
struct ProposeJob : KernelJob {
    double digits = 0;
};

/// Times other text for the kernel's files, and holds it to the reference of the snapshot's own.
struct CandidateJob : MeasureJob {
    SourceFiles files;
    double digits = 0; ///< The `min_digits` of every floating output.
};

/// Searches on the engine for inputs that break the kernel.
struct HuntJob : KernelJob {
    double seconds = 0;
};

/// Runs the call on the engine alone, and gives the point its `accesses`.
struct WatchAccessesJob : KernelJob {};

/// Gives a tile of one of the point's arrays. The worker calls the kernel or finds the reference
/// only if the tile needs it, and keeps the arrays until it gets another kind of job. With `save`,
/// it also writes the whole array, as STEM.npy or STEM.csv.
struct DataJob : MeasureJob {
    TileRequest tile;
};

/// Judges a call that stops after so many steps, as `with_first_steps` counts them, by its own
/// source. The point has no time.
struct FirstStepsJob : KernelJob {
    std::size_t steps = 0;
};

using PointJob =
    std::variant<CompileJob, WarmUpJob, CallOnceJob, MeasureJob, FindFaultsJob, TraceJob,
                 ProposeJob, CandidateJob, HuntJob, DataJob, FirstStepsJob, WatchAccessesJob>;

inline KernelJob& common_part(PointJob& job) {
    return std::visit([](KernelJob& common) -> KernelJob& { return common; }, job);
}

inline const KernelJob& common_part(const PointJob& job) {
    return std::visit([](const KernelJob& common) -> const KernelJob& { return common; }, job);
}

/// Null for a job that writes no files.
inline SaveRequest* save_request(PointJob& job) {
    MeasureJob* measuring = std::get_if<DataJob>(&job);
    measuring = measuring != nullptr ? measuring : std::get_if<MeasureJob>(&job);
    return measuring == nullptr || measuring->save.folder.empty() ? nullptr : &measuring->save;
}

} // namespace ulpbench
