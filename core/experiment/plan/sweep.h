// The list of points that a run measures.
#pragma once

#include "core/experiment/experiment.h"

namespace ulpbench {

constexpr std::size_t max_points = 100000;

/// In the order of the file. Throws `usage` for a name that it lacks.
std::vector<const Kernel*> chosen_kernels(const Experiment& experiment,
                                          const RunSettings& settings);

/// The pieces between the commas that lie outside brackets. Throws `usage` for "1,000".
std::vector<std::string> split_values(const std::string& text);

/// "n=512,1024" or "n=2^10,min(3,4)". Throws `usage`.
std::pair<std::string, std::vector<double>> parse_param_setting(const std::string& text);

/// Every combination of values, with the x axis changing fastest.
std::vector<Params> sweep_params(const Experiment& experiment, const RunSettings& settings);

/// The first parameter that this run sweeps; empty if the experiment has none.
std::string sweep_axis(const Experiment& experiment, const RunSettings& settings);

/// The points in the order to measure them: size by size, so that drift hits all kernels alike,
/// and each kernel's widest precision first, which the narrower ones are compared with. Every
/// call is planned once, so a mistake at any size is thrown here, before anything runs.
std::vector<PointKey> plan_points(const Experiment& experiment, const RunSettings& settings,
                                  const std::vector<DeviceInfo>& devices);

/// Throws as `plan_points` would on any device, but looks only at the first sizes, so that a sweep
/// that turns out too long is refused quickly.
void check_sweep(const Experiment& experiment, const RunSettings& settings);

} // namespace ulpbench
