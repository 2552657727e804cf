// C++ whose OpenMP target or OpenACC regions GCC builds for an NVIDIA GPU.
#pragma once

#include "core/backends/host/host_code.h"

namespace ulpbench {

/// `architecture` is 90 for sm_90. Building needs no GPU. Throws `unsupported` if GCC's offload
/// compiler is not installed.
HostBuild offload_build(const BuildRequest& request, int architecture);

/// Sends the code's regions to that GPU. Throws `unsupported` unless a trial region ran there.
void send_regions_to_gpu(const HostCode& code, int gpu);

} // namespace ulpbench
