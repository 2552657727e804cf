#include "core/runner/machines.h"

#include "core/runner/workers/selection.h"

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
        return RemoteExecutor(host).survey({{}, stop, listing_queue_limit});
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

Point Machines::LocalExecutor::perform(const DeviceInfo& device, PointJob& job,
                                       const WaitControl& wait) {
    return pool.worker(device).perform(job, wait.entered, wait.stop);
}

Machines::Remote& Machines::remote(const Host& host) {
    Remote& machine = remotes_[host.name];
    if (machine.host != host) {
        machine = {host};
        std::generate_n(std::back_inserter(machine.executors), host.allocations,
                        [&] { return std::make_unique<RemoteExecutor>(host); });
    }
    return machine;
}

Discovery Machines::discover(const std::vector<std::string>& selectors, const WaitControl& wait) {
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
        if (wait.entered && phase == Phase::queued) {
            wait.entered(phase);
        }
    };
    std::vector<std::future<Discovery>> answers;
    answers.reserve(named.size());
    for (Remote* machine : named) {
        answers.push_back(std::async(std::launch::async, [&, machine] {
            if (!machine->found && machine->host.slurm) {
                machine->found = remembered_devices(machine->host);
            }
            if (!machine->found || machine->found->devices.empty()) {
                machine->found = machine->executors.front()->survey({entered, wait.stop});
            }
            return machine->found.value_or(Discovery());
        }));
    }
    Discovery all;
    if (selectors.empty() || !local.empty()) {
        all = here_.pool.discover(local, wait.stop);
    }
    for (auto& answer : answers) {
        append_found(all, answer.get());
    }
    return all;
}

Discovery Machines::list(bool refresh, const std::stop_token& stop) {
    if (refresh) {
        here_.pool.forget();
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
    Discovery all = here_.pool.discover({}, stop);
    for (auto& answer : answers) {
        append_found(elsewhere, answer.get());
    }
    append_found(all, elsewhere);
    return all;
}

DeviceInfo Machines::device(const std::string& id, const std::stop_token& stop) {
    return select_devices(discover({id}, {{}, stop}), {id}).at(0);
}

std::vector<Executor*> Machines::executors(const std::string& host) {
    if (host.empty()) {
        return {&here_};
    }
    std::vector<Executor*> all;
    std::ranges::transform(remote(find_host(host)).executors, std::back_inserter(all),
                           &std::unique_ptr<RemoteExecutor>::get);
    return all;
}

void Machines::release() {
    here_.pool.release_workers();
    remotes_.clear();
}

} // namespace ulpbench
