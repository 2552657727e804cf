// Puts Ulpbench into the user's folder on a host, with no root and no compiler there.
#pragma once

#include "core/base/files.h"
#include "core/remote/hosts.h"

#include <stop_token>

namespace ulpbench {

/// Sends a portable archive, or with an empty path one made from this installation. The host then
/// uses that worker. Returns the folder there. Throws HostError.
std::string install_on_host(const Host& host, const Path& archive, const std::stop_token& stop);

} // namespace ulpbench
