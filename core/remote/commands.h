// The ssh, srun and shell commands that reach a host. No text of the user's is ever read as an
// option of ssh or as shell syntax.
#pragma once

#include "core/base/process.h"
#include "core/remote/hosts.h"

namespace ulpbench {

/// Every command prints this once the log-in has succeeded.
constexpr std::string_view login_mark = "<ulpbench-logged-in>";

/// On standard error, where no worker was found.
constexpr std::string_view no_worker_words = "no ulpbench-worker was found";

/// Starts the relay: in a Slurm job of that name, if the host has Slurm.
Command relay_command(const Host& host, const std::string& job_name);

Command cancel_command(const Host& host, const std::string& job_name);

/// Reads a portable archive of that size from its input, unpacks it, and prints where.
Command unpack_command(const Host& host, std::size_t archive_bytes);

} // namespace ulpbench
