// This machine and the user's hosts: their devices, and the lanes that measure on each.
#pragma once

#include "core/runner/fleet.h"
#include "core/runner/remote/host_lane.h"

namespace ulpbench {

class Sites {
public:
    /// `environment` is for the workers on this machine.
    explicit Sites(Environment environment) : here_(std::move(environment)) {}

    /// The devices that the selectors could mean; with none, this machine's. It waits for the
    /// hosts that they name, and throws HostError for one that fails. A Slurm host that is known
    /// is not asked again, since that takes an allocation.
    Discovery discover(const std::vector<std::string>& selectors, const Attention& attention);

    /// Every device, for a list to choose from. Without `refresh`, a host is asked only if it never
    /// was. One that fails is among the problems.
    Discovery list(bool refresh, const std::stop_token& stop);

    /// Throws `no_device`.
    DeviceInfo device(const std::string& id, const std::stop_token& stop);

    /// An empty name means this machine, which has one.
    std::vector<Lane*> lanes(const std::string& host);

    void release();

private:
    struct LocalLane : Lane {
        explicit LocalLane(Environment environment) : fleet(std::move(environment)) {}
        Point measure(const DeviceInfo& device, MeasureJob& job,
                      const Attention& attention) override;

        Fleet fleet;
    };

    struct Remote {
        Host host;
        std::vector<std::unique_ptr<HostLane>> lanes;
        std::optional<Discovery> found;
    };

    Remote& remote(const Host& host);

    LocalLane here_;
    std::map<std::string, Remote> remotes_;
};

} // namespace ulpbench
