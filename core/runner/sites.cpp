#include "core/runner/sites.h"

#include "core/runner/selection.h"

#include <future>
#include <set>

namespace ulpbench {
namespace {

/// A list of devices is not worth a long wait in a queue.
constexpr Seconds listing_queue_limit{10};

void append_found(Discovery& all, const Discovery& more) {
    all.devices.insert(all.devices.end(), more.devices.begin(), more.devices.end());
    all.problems.insert(all.problems.end(), more.problems.begin(), more.problems.end());
}

/// A host that fails keeps the devices that it had, beside the problem.
Discovery list_host(const Host& host, bool refresh, const std::stop_token& stop) {
    const std::optional<Discovery> known = remembered_devices(host);
    if (known && !refresh) {
        return *known;
    }
    try {
        return HostLane(host).survey({{}, stop, listing_queue_limit});
    } catch (const HostError& failure) {
        Discovery listed{known.value_or(Discovery()).devices,
                         {{{}, DriverProblem::Kind::unreachable, failure.what(), host.name}}};
        if (listed.devices.empty()) {
            remember_devices(host, listed);
        }
        return listed;
    }
}

} // namespace

Point Sites::LocalLane::measure(const DeviceInfo& device, MeasureJob& job,
                                const Attention& attention) {
    return fleet.worker(device).measure(job, attention.entered, attention.stop);
}

Sites::Remote& Sites::remote(const Host& host) {
    Remote& site = remotes_[host.name];
    if (site.host != host) {
        site = {host};
        std::generate_n(std::back_inserter(site.lanes), host.allocations,
                        [&] { return std::make_unique<HostLane>(host); });
    }
    return site;
}

Discovery Sites::discover(const std::vector<std::string>& selectors, const Attention& attention) {
    std::vector<std::string> local;
    std::set<Remote*> named;
    for (const std::string& selector : selectors) {
        if (const std::string host = host_of(selector); host.empty()) {
            local.push_back(selector);
        } else {
            named.insert(&remote(find_host(host)));
        }
    }
    std::mutex reporting;
    const auto entered = [&](Phase phase) {
        const std::scoped_lock lock(reporting);
        if (attention.entered && phase == Phase::queued) {
            attention.entered(phase);
        }
    };
    std::vector<std::future<Discovery>> answers;
    answers.reserve(named.size());
    for (Remote* site : named) {
        answers.push_back(std::async(std::launch::async, [&, site] {
            if (!site->found && site->host.slurm) {
                site->found = remembered_devices(site->host);
            }
            if (!site->found || site->found->devices.empty()) {
                site->found = site->lanes.front()->survey({entered, attention.stop});
            }
            return site->found.value_or(Discovery());
        }));
    }
    Discovery all;
    if (selectors.empty() || !local.empty()) {
        all = here_.fleet.discover(local, attention.stop);
    }
    for (auto& answer : answers) {
        append_found(all, answer.get());
    }
    return all;
}

Discovery Sites::list(bool refresh, const std::stop_token& stop) {
    if (refresh) {
        here_.fleet.forget();
        remotes_.clear();
    }
    Discovery elsewhere;
    std::vector<std::future<Discovery>> answers;
    try {
        for (const Host& host : load_hosts()) {
            answers.push_back(std::async(std::launch::async, list_host, host, refresh, stop));
        }
    } catch (const Error& failure) {
        elsewhere.problems = {{{}, DriverProblem::Kind::unreachable, failure.describe()}};
    }
    Discovery all = here_.fleet.discover({}, stop);
    for (auto& answer : answers) {
        append_found(elsewhere, answer.get());
    }
    append_found(all, elsewhere);
    return all;
}

DeviceInfo Sites::device(const std::string& id, const std::stop_token& stop) {
    return select_devices(discover({id}, {{}, stop}), {id}).at(0);
}

std::vector<Lane*> Sites::lanes(const std::string& host) {
    if (host.empty()) {
        return {&here_};
    }
    std::vector<Lane*> all;
    std::ranges::transform(remote(find_host(host)).lanes, std::back_inserter(all),
                           &std::unique_ptr<HostLane>::get);
    return all;
}

void Sites::release() {
    here_.fleet.release_workers();
    remotes_.clear();
}

} // namespace ulpbench
