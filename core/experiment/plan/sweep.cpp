#include "core/experiment/plan/sweep.h"

#include "core/base/text.h"
#include "core/experiment/plan/call.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

Error too_many_points() {
    return {ErrorCode::usage, fmt::format("the sweep has more than {} points", max_points)};
}

Named<std::vector<double>> chosen_values(const Experiment& experiment,
                                         const RunSettings& settings) {
    Named<std::vector<double>> values = experiment.params;
    std::vector<std::string> known;
    for (const auto& [name, list] : experiment.params) {
        known.push_back(name);
    }
    for (const auto& [name, formula] : experiment.derived) {
        known.push_back(name);
    }
    for (const auto& [name, list] : settings.params) {
        if (!contains(known, name)) {
            throw Error(ErrorCode::usage, fmt::format("the experiment has no parameter '{}'{}",
                                                      name, suggestion(name, known)));
        }
        if (auto* old = find_named(values, name)) {
            *old = list;
        } else {
            values.emplace_back(name, list);
        }
    }
    return values;
}

} // namespace

std::vector<const Kernel*> chosen_kernels(const Experiment& experiment,
                                          const RunSettings& settings) {
    std::vector<const Kernel*> kernels;
    std::vector<std::string> known;
    for (const Kernel& kernel : experiment.kernels) {
        known.push_back(kernel.name);
        if (settings.kernels.empty() || contains(settings.kernels, kernel.name)) {
            kernels.push_back(&kernel);
        }
    }
    for (const std::string& name : settings.kernels) {
        if (!contains(known, name)) {
            throw Error(ErrorCode::usage, fmt::format("the experiment has no kernel '{}'{}", name,
                                                      suggestion(name, known)));
        }
    }
    return kernels;
}

std::vector<std::string> split_values(const std::string& text) {
    std::string list = text;
    int depth = 0;
    for (char& letter : list) {
        depth += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
        letter = letter == ',' && depth == 0 ? '\n' : letter;
    }
    std::vector<std::string> pieces = split(list, '\n');
    for (const std::string& piece : pieces) {
        if (piece.size() == 3 && piece.front() == '0' && piece.find('.') == std::string::npos) {
            throw Error(
                ErrorCode::usage,
                fmt::format("in '{}' the comma separates values; write 1000 or 1_000", text));
        }
    }
    return pieces;
}

std::pair<std::string, std::vector<double>> parse_param_setting(const std::string& text) {
    const std::size_t equals = text.find('=');
    const std::string list = equals == std::string::npos ? "" : text.substr(equals + 1);
    std::vector<double> values;
    for (std::string piece : split_values(list)) {
        std::erase(piece, '_');
        try {
            values.push_back(evaluate({piece}, {}));
        } catch (const Error& failure) {
            throw Error(ErrorCode::usage, failure.what());
        }
    }
    if (values.empty()) {
        throw Error(ErrorCode::usage,
                    fmt::format("'{}' sets no value; write it like n=512,1024", text));
    }
    return {std::string(trimmed(text.substr(0, equals))), values};
}

std::string sweep_axis(const Experiment& experiment, const RunSettings& settings) {
    for (const auto& [name, values] : chosen_values(experiment, settings)) {
        if (values.size() > 1) {
            return name;
        }
    }
    return experiment.x_axis;
}

std::vector<Params> sweep_params(const Experiment& experiment, const RunSettings& settings) {
    std::vector<Params> sweep(1);
    for (const auto& [name, values] : chosen_values(experiment, settings)) {
        if (sweep.size() * values.size() > max_points) {
            throw too_many_points();
        }
        std::vector<Params> longer;
        std::vector<double> seen;
        for (const double value : values) {
            if (contains(seen, value)) {
                continue;
            }
            seen.push_back(value);
            for (Params params : sweep) {
                params.emplace_back(name, value);
                longer.push_back(std::move(params));
            }
        }
        sweep = std::move(longer);
    }
    return sweep;
}

std::vector<PointKey> plan_points(const Experiment& experiment, const RunSettings& settings,
                                  const std::vector<DeviceInfo>& devices) {
    const std::vector<const Kernel*> kernels = chosen_kernels(experiment, settings);
    std::vector<Precision> precisions;
    for (const Precision precision : all_precisions) {
        if (contains(settings.precisions.empty() ? experiment.precisions : settings.precisions,
                     precision)) {
            precisions.insert(precisions.begin(), precision);
        }
    }
    std::vector<std::tuple<const DeviceInfo*, const Kernel*, Precision>> series;
    for (const DeviceInfo& device : devices) {
        for (const Kernel* kernel : kernels) {
            for (const Precision precision : precisions) {
                if (kernel->runs_on(device.driver.backend) && kernel->runs_at(precision)) {
                    series.emplace_back(&device, kernel, precision);
                }
            }
        }
    }
    const std::vector<Params> sweep = sweep_params(experiment, settings);
    if (sweep.size() * series.size() > max_points) {
        throw too_many_points();
    }
    std::vector<PointKey> points;
    for (const Params& params : sweep) {
        const Problem problem(experiment, params);
        problem.check();
        for (const auto& [device, kernel, precision] : series) {
            plan_call(problem, *kernel, *device, precision, element_type(precision));
            points.push_back({kernel->name, device->id, precision, params});
        }
    }
    return points;
}

} // namespace ulpbench
