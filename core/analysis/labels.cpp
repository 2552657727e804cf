#include "core/analysis/labels.h"

#include "core/backends/list/backends.h"
#include "core/base/text.h"
#include "core/results/finding_weight.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// A product's name without its maker, trade marks, memory size and clock.
std::string model_name(std::string name) {
    for (const std::string_view mark : {"(R)", "(TM)", "(tm)"}) {
        for (auto at = name.find(mark); at != std::string::npos; at = name.find(mark)) {
            name.erase(at, mark.size());
        }
    }
    name = name.substr(0, name.find_first_of("@("));
    static constexpr std::array fillers{"nvidia",    "amd", "intel", "geforce",  "tesla",
                                        "processor", "cpu", "with",  "graphics", "simulator"};
    std::vector<std::string> words;
    for (const std::string& word : split(name, ' ')) {
        const std::string lower = lower_case(word);
        const bool is_detail =
            lower.ends_with("gb") || lower.starts_with("hbm") || lower.ends_with("-core");
        if (!is_detail && !contains(fillers, lower) && words.size() < 3) {
            words.push_back(word);
        }
    }
    return fmt::format("{}", fmt::join(words, " "));
}

} // namespace

std::string_view backend_label(Backend backend) {
    return traits_of(backend).label;
}

std::string device_label(const DeviceInfo& device) {
    const std::string host = host_of(device.id).empty() ? "" : host_of(device.id) + "/";
    if (device.kind == DeviceKind::cpu && device.platform == "Portable Computing Language") {
        return host + "PoCL";
    }
    const std::string model = model_name(device.name);
    const std::string backend(backend_label(device.driver.backend));
    return host + (model.empty() || model == backend ? backend : model + " " + backend);
}

std::string device_label(const Run& run, const std::string& id) {
    const DeviceInfo* device = find_run_device(run, id);
    if (device == nullptr) {
        return id;
    }
    const std::string label = device_label(*device);
    const bool shared = std::ranges::any_of(run.devices, [&](const DeviceInfo& other) {
        return other.id != id && other.driver.backend == device->driver.backend &&
               device_label(other) == label;
    });
    return shared ? fmt::format("{} ({})", label, id) : label;
}

const Point* find_point(const Run& run, const PointKey& key) {
    const auto found = std::ranges::find(run.points, key, &Point::key);
    return found == run.points.end() ? nullptr : &*found;
}

const Point* find_matching_point(const Run& run, const Point& point, const Run& other) {
    const DeviceInfo* device = find_run_device(run, point.key.device);
    const Point* match = nullptr;
    for (const DeviceInfo& candidate : other.devices) {
        if (device == nullptr || candidate.name != device->name ||
            candidate.driver.backend != device->driver.backend) {
            continue;
        }
        PointKey key = point.key;
        key.device = candidate.id;
        // Of several cards of one model, the one with the same id is preferred.
        if (match == nullptr || candidate.id == device->id) {
            match = find_point(other, key);
        }
    }
    return match;
}

std::string point_label(const Run& run, const PointKey& key) {
    PointKey named = key;
    named.device = device_label(run, key.device);
    return describe(named);
}

std::string short_label(const Run& run, const PointKey& key) {
    bool has_other_kernels = false;
    bool has_other_devices = false;
    for (const Point& point : run.points) {
        const bool is_same_kernel = point.key.kernel == key.kernel;
        has_other_kernels = has_other_kernels || !is_same_kernel;
        has_other_devices = has_other_devices || (is_same_kernel && point.key.device != key.device);
    }
    return fmt::format("{}{}{}", has_other_kernels ? key.kernel + " in " : "",
                       name_of(key.precision),
                       has_other_devices ? " on " + device_label(run, key.device) : "");
}

std::string at_swept_params(const Run& run, const PointKey& key) {
    Params swept = key.params;
    std::erase_if(swept, [&](const auto& param) {
        return std::ranges::all_of(
            run.points, [&](const Point& point) { return contains(point.key.params, param); });
    });
    return swept.empty() ? "" : " at " + format_params(swept);
}

std::string listed(const std::vector<std::string>& parts) {
    if (parts.size() < 2) {
        return parts.empty() ? "" : parts.front();
    }
    return fmt::format("{} and {}", fmt::join(parts.begin(), parts.end() - 1, ", "), parts.back());
}

std::string status_label(const Point& point) {
    if (point.status == Status::inaccurate && point.expect_inaccurate) {
        return "inaccurate, as expected";
    }
    if (point.status == Status::ok && has_alarm(point)) {
        return "ok, with warnings";
    }
    return point.status == Status::build_error ? "build error" : std::string(name_of(point.status));
}

std::string_view status_meaning(Status status) {
    return name_table(
               "Every checked element is within its limit.", "No reference could judge the output.",
               "An element is past its limit, or not finite where the reference is.",
               "The kernel has a fault other than rounding, such as a buffer overrun.",
               "The kernel did not compile, or its arguments do not match.",
               "The kernel or its driver crashed.", "A call did not end in time.",
               "It would have taken far longer than its budget.", "The device cannot run it.")
        .at(static_cast<std::size_t>(status));
}

Tone status_tone(const Point& point) {
    if (is_failure(point)) {
        return Tone::problem;
    }
    // clang-format off
    switch (point.status) {
    case Status::ok: return has_alarm(point) ? Tone::warning : Tone::good;
    case Status::inaccurate: return Tone::lesson;
    case Status::unchecked: return Tone::warning;
    default: return Tone::neutral;
    }
    // clang-format on
}

std::string arithmetic_label(const Point& point) {
    if (has_finding(point, FindingCode::tf32)) {
        return " (TF32)";
    }
    return has_finding(point, FindingCode::storage_only) ? " (f32 arithmetic)" : "";
}

std::string reference_label(const OutputErrors& output) {
    if (is_unusual_arithmetic(output.reference_arithmetic)) {
        return (output.reference_kernel.empty() ? "the written reference"
                                                : "the code of " + output.reference_kernel) +
               " in " + output.reference_arithmetic;
    }
    // clang-format off
    switch (output.reference) {
    case ReferenceKind::expected: return "the expected values";
    case ReferenceKind::written: return "the written reference";
    case ReferenceKind::widened: return "the widened source of " + output.reference_kernel;
    case ReferenceKind::f64: return "the f64 result of " + output.reference_kernel;
    default: return "no reference";
    }
    // clang-format on
}

std::string first_line(std::string_view message) {
    const std::string_view line = trimmed(message.substr(0, message.find('\n')));
    const std::size_t most = 400;
    if (line.size() <= most) {
        return std::string(line);
    }
    return std::string(line.substr(0, line.rfind(' ', most))).substr(0, most) + "…";
}

bool has_usable_time(const Point& point) {
    return point.time && point.time->median_s > 0 && !is_failure(point);
}

} // namespace ulpbench
