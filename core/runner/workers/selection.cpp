#include "core/runner/workers/selection.h"

#include "core/backends/list/backends.h"
#include "core/backends/list/emulation.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

bool matches(const DeviceInfo& device, const std::string& selector) {
    const std::string text = lower_case(trimmed(without_host(selector)));
    const std::optional<Backend> backend = selector_backend(text);
    if (host_of(selector) != host_of(device.id) ||
        (backend ? *backend != device.driver.backend : is_emulated(device))) {
        return false;
    }
    const std::size_t colon = text.find(':');
    const std::string piece = !backend                     ? text
                              : colon == std::string::npos ? ""
                                                           : text.substr(colon + 1);
    // One or two digits are an id, and more are a model such as 4090.
    if (piece.size() <= 2 && parse_number(piece)) {
        return without_host(device.id) == text;
    }
    return lower_case(device.name).find(piece) != std::string::npos ||
           lower_case(device.platform).find(piece) != std::string::npos ||
           (!piece.empty() && lower_case(device.driver.library).find(piece) != std::string::npos);
}

Error no_such_device(const Discovery& discovery, const std::string& wanted, const std::string& host,
                     std::optional<Backend> backend) {
    std::string message = "there is no " + wanted;
    std::vector<std::string> others;
    for (const DeviceInfo& device : discovery.devices) {
        if (host_of(device.id) == host &&
            backend.value_or(device.driver.backend) == device.driver.backend) {
            others.push_back(fmt::format("{} ({})", device.id, device.name));
        }
    }
    for (const DriverProblem& problem : discovery.problems) {
        if (problem.host == host &&
            backend.value_or(problem.driver.backend) == problem.driver.backend &&
            (others.empty() || problem.kind != DriverProblem::Kind::absent)) {
            message += "; " + describe_problem(problem);
        }
    }
    if (others.empty()) {
        return Error(ErrorCode::no_device, message).with({Remedy::Kind::check_set_up, host});
    }
    return {ErrorCode::no_device, fmt::format("{}. There is {}", message, fmt::join(others, ", "))};
}

} // namespace

std::optional<Backend> selector_backend(const std::string& selector) {
    const std::string rest = without_host(selector);
    return from_name<Backend>(lower_case(trimmed(rest.substr(0, rest.find(':')))));
}

bool names_emulator(const std::string& selector) {
    const std::optional<Backend> backend = selector_backend(selector);
    return backend && traits_of(*backend).emulates;
}

std::string describe_problem(const DriverProblem& problem) {
    if (problem.kind == DriverProblem::Kind::unreachable) {
        return problem.message;
    }
    const std::string& library = problem.driver.library;
    return fmt::format("{}{}{}: {}", problem.host.empty() ? "" : problem.host + "/",
                       name_of(problem.driver.backend), library.empty() ? "" : " (" + library + ")",
                       problem.message);
}

std::vector<DeviceInfo> select_devices(const Discovery& discovery,
                                       const std::vector<std::string>& selectors,
                                       const EmulatedHardware& emulation) {
    std::vector<DeviceInfo> chosen;
    for (const std::string& selector :
         selectors.empty() ? std::vector<std::string>{""} : selectors) {
        const DeviceInfo* unusable = nullptr;
        bool found = false;
        for (const DeviceInfo& device : discovery.devices) {
            if (!matches(device, selector)) {
                continue;
            }
            if (!device.unusable.empty()) {
                unusable = &device;
                continue;
            }
            found = true;
            if (std::ranges::find(chosen, device.id, &DeviceInfo::id) == chosen.end()) {
                chosen.push_back(with_emulation(device, emulation));
            }
        }
        if (!found && unusable != nullptr) {
            throw Error(ErrorCode::no_device,
                        fmt::format("{} ({}) cannot be used: {}", unusable->id, unusable->name,
                                    unusable->unusable));
        }
        if (!found) {
            throw no_such_device(discovery,
                                 selector.empty() ? "suitable device" : "device '" + selector + "'",
                                 host_of(selector), selector_backend(selector));
        }
    }
    return chosen;
}

DeviceInfo same_device(const Discovery& discovery, const DeviceInfo& stored) {
    const DeviceInfo* found = nullptr;
    for (const DeviceInfo& device : discovery.devices) {
        // Of several cards of one model, the one that has the same id.
        if (device.driver.backend == stored.driver.backend && device.name == stored.name &&
            host_of(device.id) == host_of(stored.id) &&
            (found == nullptr || device.id == stored.id)) {
            found = &device;
        }
    }
    if (found == nullptr) {
        const std::string host = host_of(stored.id);
        throw no_such_device(discovery,
                             fmt::format("{} device '{}' {}", name_of(stored.driver.backend),
                                         stored.name, host.empty() ? "here" : "on " + host),
                             host, stored.driver.backend);
    }
    return *found;
}

} // namespace ulpbench
