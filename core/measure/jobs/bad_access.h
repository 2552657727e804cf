// Keeps a kernel that strays from its arrays away from the jobs that emulate it unwatched.
#pragma once

#include "core/measure/jobs/jobs.h"

namespace ulpbench {

/// Searches the job's kernel at the size of at most so many elements that `params_within` chooses.
/// If a bad access makes it wrong, the point says so and names the line.
bool fails_for_bad_access(const Problem& asked, double most_elements, const KernelJob& job,
                          WorkerState& worker, Point& point);

} // namespace ulpbench
