// The bundled experiments, run at small sizes through the real workers.
#pragma once

#include "core/experiment/file/load.h"
#include "core/runner/session.h"
#include "tests/support/workspace.h"

namespace ulpbench {

using ParamLists = Named<std::vector<double>>;

/// A bundled experiment that takes the fewest samples it can.
Snapshot quick_example(const std::string& name);

/// Replaces every occurrence. Throws if there is none.
void edit_file(Snapshot& snapshot, const std::string& file, const std::string& old_text,
               const std::string& new_text);

/// Its workers stay warm from one test to the next.
Session& shared_session();

Run run_snapshot(Session& session, Snapshot snapshot, RunSettings settings);

/// The ids of the CUDA and OpenCL devices that are GPUs.
std::vector<std::string> gpu_ids();
bool has_cuda_device();

/// Expects that every point was judged by an independent reference, and passed or is a lesson.
void expect_sound(const Run& run);
void expect_sound(const Point& point);

/// Throws if the run has no point of that kernel and precision.
const Point& point_of(const Run& run, std::string_view kernel, Precision precision);

/// Debian 13 has no Oclgrind.
bool has_simulator();
/// Workers that see only Oclgrind, as a device with these limits. It logs races and bad accesses.
Environment simulated_device(std::size_t local_bytes, std::size_t max_group, const Path& log);

} // namespace ulpbench
