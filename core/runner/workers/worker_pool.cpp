#include "core/runner/workers/worker_pool.h"

#include "core/backends/list/backends.h"
#include "core/base/text.h"
#include "core/runner/workers/selection.h"

#include <fmt/format.h>

#include <future>

namespace ulpbench {
namespace {

bool could_mean(const std::vector<std::string>& selectors, Backend backend) {
    return selectors.empty() || std::ranges::any_of(selectors, [&](const std::string& selector) {
               return selector_backend(selector).value_or(backend) == backend;
           });
}

} // namespace

void WorkerPool::ask_drivers(const std::vector<Backend>& backends, const std::stop_token& stop) {
    struct Inquiry {
        Backend backend;
        std::unique_ptr<DeviceWorker> worker;
        std::future<Discovery> answer;
    };
    std::vector<Inquiry> inquiries;
    for (const Driver& driver : list_drivers(command_, stop)) {
        if (contains(backends, driver.backend)) {
            auto worker = std::make_unique<DeviceWorker>(command_, driver, waits_for_);
            auto answer = std::async(std::launch::async, &DeviceWorker::open, worker.get(), stop);
            inquiries.push_back({driver.backend, std::move(worker), std::move(answer)});
        }
    }
    std::map<Backend, Discovery> found;
    for (Inquiry& inquiry : inquiries) {
        Discovery answer = inquiry.answer.get();
        Discovery& all = found[inquiry.backend];
        all.problems.insert(all.problems.end(), answer.problems.begin(), answer.problems.end());
        // A library that is registered under two names gives its devices twice.
        std::erase_if(answer.devices, [&](const DeviceInfo& device) {
            return std::ranges::any_of(all.devices, [&](const DeviceInfo& known) {
                return std::tie(known.index, known.name, known.platform, known.driver_version) ==
                       std::tie(device.index, device.name, device.platform, device.driver_version);
            });
        });
        for (DeviceInfo& device : answer.devices) {
            device.id = fmt::format("{}:{}", name_of(inquiry.backend), all.devices.size());
            // The worker has its driver loaded, so it goes on to serve the first device.
            if (inquiry.worker) {
                workers_[device.id] = std::exchange(inquiry.worker, nullptr);
            }
            all.devices.push_back(std::move(device));
        }
    }
    for (const Backend backend : backends) {
        found_[backend] = std::move(found[backend]);
    }
}

Discovery WorkerPool::discover(const std::vector<std::string>& selectors,
                               const std::stop_token& stop) {
    std::vector<Backend> unknown;
    for (const BackendTraits& traits : all_backends()) {
        if (could_mean(selectors, traits.backend) && !found_.contains(traits.backend)) {
            unknown.push_back(traits.backend);
        }
    }
    if (!unknown.empty()) {
        ask_drivers(unknown, stop);
    }
    Discovery all;
    for (const auto& [backend, found] : found_) {
        if (could_mean(selectors, backend)) {
            all.devices.insert(all.devices.end(), found.devices.begin(), found.devices.end());
            all.problems.insert(all.problems.end(), found.problems.begin(), found.problems.end());
        }
    }
    return all;
}

void WorkerPool::forget() {
    found_.clear();
    workers_.clear();
}

DeviceWorker& WorkerPool::worker(const DeviceInfo& device) {
    std::unique_ptr<DeviceWorker>& worker = workers_[device.id];
    if (!worker) {
        worker = std::make_unique<DeviceWorker>(command_, device.driver, waits_for_);
    }
    return *worker;
}

} // namespace ulpbench
