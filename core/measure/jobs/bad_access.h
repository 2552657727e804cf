// Keeps a kernel that strays from its arrays away from the jobs that emulate it unwatched.
#pragma once

#include "core/measure/jobs/jobs.h"

namespace ulpbench {

/// For a fault at a size that the user did not ask for.
std::string describe_smaller(const Params& params, const std::string& fault);

/// Searches the job's kernel at the size of at most so many elements that `params_within` chooses.
/// If a bad access makes it wrong, the point says so and names the line. That is no verdict on
/// another size than the one asked, so then it throws `unsupported`.
bool fails_for_bad_access(const Problem& asked, double most_elements, const KernelJob& job,
                          WorkerState& worker, Point& point);

} // namespace ulpbench
