// The other machines that the user has named, kept in hosts.json among the settings.
#pragma once

#include "core/results/device_info.h"

namespace ulpbench {

constexpr std::size_t most_allocations = 64;

struct Host {
    std::string name;
    std::string ssh;                  ///< A destination; empty if srun is run on this machine.
    std::optional<std::string> slurm; ///< Options of srun, as they would be typed.
    std::string worker;               ///< The path of ulpbench-worker there; empty: look for it.
    std::size_t allocations = 1;      ///< Slurm jobs at once.

    bool operator==(const Host&) const = default;
};

/// Throws `usage`, naming the file, if it is damaged.
std::vector<Host> load_hosts();

/// Throws `usage` for a host that is not well formed, or whose name is taken.
void add_host(const Host& host);
/// Puts `host` in the place of the one called `name`.
void replace_host(const std::string& name, const Host& host);
void remove_host(const std::string& name);

/// Throws `no_device`.
Host find_host(const std::string& name);

/// Whether using the device takes a Slurm allocation.
bool is_behind_queue(const DeviceInfo& device);

/// The words of `host.slurm`. Quotes group, and nothing is expanded.
std::vector<std::string> srun_options(const Host& host);

/// "srun --gpus=1, 4 at once"; empty without Slurm.
std::string describe_slurm(const Host& host);

/// What the host answered when it was last asked for its devices.
std::optional<Discovery> remembered_devices(const Host& host);
void remember_devices(const Host& host, const Discovery& discovery);

/// `{"hosts": [...]}`, as the file has it.
std::string hosts_json(const std::vector<Host>& hosts);

} // namespace ulpbench
