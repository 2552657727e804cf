// The points measured together, with all that is needed to measure them again.
#pragma once

#include "core/results/device_info.h"
#include "core/results/tuning.h"

#include <map>

namespace ulpbench {

struct DataFile {
    std::string name; ///< As the experiment gives it.
    std::string path; ///< Where the bytes can be read now.
    std::string hash;
    std::size_t bytes = 0;
};

/// An experiment as it stood at one moment, saved or not.
struct Snapshot {
    std::string name;            ///< "matmul": the folder's or the file's name.
    std::string folder;          ///< Where it was read from.
    std::string experiment_file; ///< Its key in `files`.
    SourceFiles files;           ///< The experiment file, the sources and their local headers.
    std::vector<DataFile> data;
};

/// The user's choices for a run. An empty list means all that the experiment or machine has.
struct RunSettings {
    std::vector<std::string> devices; ///< "cpu", "opencl:0", "opencl:portable".
    std::vector<Precision> precisions;
    std::vector<std::string> kernels;
    Named<std::vector<double>> params; ///< Replace the experiment's values; never skipped.
    double timeout_s = 30;             ///< For one call.
    bool cold = false;
    std::vector<TunedValues> tuned;
    EmulatedHardware emulation;
    bool no_fault_checks = false;
    bool whole_reference = false; ///< Whatever it costs.
    bool energy = false;          ///< Each point also gets that of a call, where it can be read.
};

/// A chosen kernel that had no device.
struct LeftOut {
    std::string kernel;
    std::string reason;
};

using RunId = std::int64_t;

struct Run {
    RunId id = 0;     ///< In the store; 0 if it is not stored.
    std::string uuid; ///< The same in every store that holds this run.
    std::string title;
    std::string label;
    std::string notes;
    bool pinned = false;
    bool complete = false;
    std::int64_t started = 0; ///< Seconds since 1970.
    std::string host;
    std::string version; ///< Of Ulpbench.
    std::uint64_t seed = 1;
    std::string x_axis;      ///< The first swept parameter; empty if there is none.
    std::size_t planned = 0; ///< Points.
    Snapshot snapshot;
    RunSettings settings;
    std::vector<DeviceInfo> devices;
    std::vector<Point> points;          ///< In the order measured.
    std::vector<TuningSearch> searches; ///< If the run was made by tuning.
    std::vector<LeftOut> left_out;
};

/// Null if the run has no such device.
inline const DeviceInfo* find_run_device(const Run& run, const std::string& id) {
    const auto found = std::ranges::find(run.devices, id, &DeviceInfo::id);
    return found == run.devices.end() ? nullptr : &*found;
}

} // namespace ulpbench
