// Facts about this computer, and spreading work over its cores.
#pragma once

#include "core/base/files.h"

#include <cstddef>
#include <functional>
#include <string>

namespace ulpbench {

std::string host_name();
std::string processor_name();
/// The instruction sets that the processor reports, separated by blanks.
std::string processor_features();
bool is_virtual_machine();

/// The cores that this process may use.
std::size_t core_count();
/// The size of an OpenMP team that the code does not set, as libgomp chooses it.
unsigned openmp_team_size();
std::size_t total_memory_bytes();
/// What can be allocated now without swapping or passing a container's or a job's limit.
std::size_t available_memory_bytes();
/// That limit, as the system under `root` tells it; SIZE_MAX if there is none.
std::size_t control_group_memory_bytes(const Path& root = "/");
std::size_t last_cache_bytes();

/// Calls `body(first, last)` on all cores, for consecutive ranges of `grain` items that cover
/// [0, count). The ranges do not depend on the machine. Rethrows the first exception.
void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& body);

} // namespace ulpbench
