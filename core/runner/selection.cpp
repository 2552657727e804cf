#include "core/runner/selection.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

bool matches(const DeviceInfo& device, const std::string& selector) {
    const std::string text = lower_case(trimmed(selector));
    const std::optional<Backend> backend = selector_backend(text);
    if (backend && *backend != device.driver.backend) {
        return false;
    }
    const std::size_t colon = text.find(':');
    const std::string piece = !backend                     ? text
                              : colon == std::string::npos ? ""
                                                           : text.substr(colon + 1);
    // One or two digits are an id, and more are a model such as 4090.
    if (piece.size() <= 2 && parse_number(piece)) {
        return device.id == text;
    }
    return lower_case(device.name).find(piece) != std::string::npos ||
           lower_case(device.platform).find(piece) != std::string::npos ||
           (!piece.empty() && lower_case(device.driver.library).find(piece) != std::string::npos);
}

Error no_such_device(const Discovery& discovery, const std::string& wanted,
                     std::optional<Backend> backend) {
    std::string message = "there is no " + wanted;
    std::vector<std::string> others;
    for (const DeviceInfo& device : discovery.devices) {
        if (backend.value_or(device.driver.backend) == device.driver.backend) {
            others.push_back(fmt::format("{} ({})", device.id, device.name));
        }
    }
    for (const DriverProblem& problem : discovery.problems) {
        if (backend.value_or(problem.driver.backend) == problem.driver.backend &&
            (others.empty() || problem.kind != DriverProblem::Kind::absent)) {
            message += "; " + describe_problem(problem);
        }
    }
    message += others.empty() ? ". Run 'ulpbench-cli doctor' for the cause and the fix"
                              : fmt::format(". There is {}", fmt::join(others, ", "));
    return {ErrorCode::no_device, message};
}

} // namespace

std::optional<Backend> selector_backend(const std::string& selector) {
    return from_name<Backend>(lower_case(trimmed(selector.substr(0, selector.find(':')))));
}

std::string describe_problem(const DriverProblem& problem) {
    const std::string& library = problem.driver.library;
    return fmt::format("{}{}: {}", name_of(problem.driver.backend),
                       library.empty() ? "" : " (" + library + ")", problem.message);
}

std::vector<DeviceInfo> select_devices(const Discovery& discovery,
                                       const std::vector<std::string>& selectors) {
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
                chosen.push_back(device);
            }
        }
        if (!found && unusable != nullptr) {
            throw Error(ErrorCode::no_device,
                        fmt::format("{} ({}) cannot be used: {}", unusable->id, unusable->name,
                                    unusable->unusable));
        }
        if (!found) {
            throw no_such_device(discovery,
                                 selector.empty() ? "device" : "device '" + selector + "'",
                                 selector_backend(selector));
        }
    }
    return chosen;
}

DeviceInfo same_device(const Discovery& discovery, const DeviceInfo& stored) {
    const DeviceInfo* found = nullptr;
    for (const DeviceInfo& device : discovery.devices) {
        // Of several cards of one model, the one that has the same id.
        if (device.driver.backend == stored.driver.backend && device.name == stored.name &&
            (found == nullptr || device.id == stored.id)) {
            found = &device;
        }
    }
    if (found == nullptr) {
        throw no_such_device(
            discovery,
            fmt::format("{} device '{}' here", name_of(stored.driver.backend), stored.name),
            stored.driver.backend);
    }
    return *found;
}

} // namespace ulpbench
