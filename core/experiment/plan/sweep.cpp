#include "core/experiment/plan/sweep.h"

#include "core/base/text.h"
#include "core/experiment/plan/call.h"

#include <fmt/format.h>

#include <unordered_set>

namespace ulpbench {
namespace {

/// Each point holds the value of every parameter that is no formula.
constexpr std::size_t max_point_values = 2'000'000;

void require_few_points(std::size_t points, std::size_t params) {
    if (points > max_points) {
        throw Error(ErrorCode::usage, fmt::format("the sweep has more than {} points", max_points));
    }
    if (points * params > max_point_values) {
        throw Error(ErrorCode::usage,
                    fmt::format("the sweep's points times its parameters come to more than {}",
                                max_point_values));
    }
}

Named<std::vector<double>> chosen_values(const Experiment& experiment,
                                         const RunSettings& settings) {
    Named<std::vector<double>> values = experiment.params;
    // By name, its place in `values`; a formula has none until it is given values.
    std::map<std::string_view, std::optional<std::size_t>> places;
    for (const auto& [name, list] : experiment.params) {
        places.emplace(name, places.size());
    }
    for (const auto& [name, formula] : experiment.derived) {
        places.emplace(name, std::nullopt);
    }
    for (const auto& [name, list] : settings.params) {
        const auto found = places.find(name);
        if (found == places.end()) {
            std::vector<std::string> known;
            known.reserve(places.size());
            for (const auto& [other, place] : places) {
                known.emplace_back(other);
            }
            throw Error(ErrorCode::usage, fmt::format("the experiment has no parameter '{}'{}",
                                                      name, suggestion(name, known)));
        }
        std::optional<std::size_t>& place = found->second;
        if (place) {
            values[*place].second = list;
        } else {
            place = values.size();
            values.emplace_back(name, list);
        }
    }
    return values;
}

/// The values of each parameter, each once, and the count of their combinations.
struct SweepAxes {
    Named<std::vector<double>> values;
    std::size_t combinations = 1;

    /// The first parameter changes fastest.
    Params combination(std::size_t index) const {
        Params params;
        params.reserve(values.size());
        for (const auto& [name, list] : values) {
            params.emplace_back(name, list[index % list.size()]);
            index /= list.size();
        }
        return params;
    }
};

SweepAxes sweep_axes(const Experiment& experiment, const RunSettings& settings) {
    SweepAxes axes{chosen_values(experiment, settings)};
    for (auto& [name, values] : axes.values) {
        std::unordered_set<double> seen;
        std::erase_if(values, [&](double value) { return !seen.insert(value).second; });
        axes.combinations *= values.size();
        require_few_points(axes.combinations, axes.values.size());
    }
    return axes;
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
    const SweepAxes axes = sweep_axes(experiment, settings);
    std::vector<Params> sweep(axes.combinations);
    for (std::size_t index = 0; index < sweep.size(); ++index) {
        sweep[index] = axes.combination(index);
    }
    return sweep;
}

void check_sweep(const Experiment& experiment, const RunSettings& settings) {
    constexpr std::size_t most_checked = 100;
    const SweepAxes axes = sweep_axes(experiment, settings);
    for (std::size_t index = 0; index < std::min(axes.combinations, most_checked); ++index) {
        Problem(experiment, axes.combination(index)).check();
    }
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
    const SweepAxes axes = sweep_axes(experiment, settings);
    require_few_points(axes.combinations * series.size(), axes.values.size());
    std::vector<PointKey> points;
    for (const Params& params : sweep_params(experiment, settings)) {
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
