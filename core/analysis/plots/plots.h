// Every chart of a run. Colour means kernel and device, and line style means precision.
#pragma once

#include "core/analysis/plots/plot.h"

namespace ulpbench {

struct SweepOptions {
    Metric metric = Metric::time;
    bool round_trip = false;   ///< Times, rates and speed-ups include the transfers.
    std::string x_axis;        ///< A parameter; empty: the run's own.
    std::string speed_up_over; ///< One of `series_names`; empty: the most measured, CPU first.
    const Run* baseline = nullptr;
};

/// The legend's entries, in the order first measured.
std::vector<std::string> series_names(const Run& run, const std::string& x_axis = {});
/// The parameters that take more than one value.
std::vector<std::string> swept_params(const Run& run);

/// A metric against a parameter, with bands and crossovers; bars where nothing is swept.
Plot sweep_plot(const Run& run, const SweepOptions& options);

/// A time or the energy against error at one set of parameter values, with the Pareto front.
Plot trade_off_plot(const Run& run, const Params& params, Metric cost,
                    const Run* baseline = nullptr);

// The rest are about one point. Those of accuracy show its other precisions beside it.

/// Upload, kernel and download as stacked shares of the round trip.
Plot breakdown_plot(const Run& run, std::size_t point, const Run* baseline = nullptr);
/// Every sample in the order taken; of many, the least and the greatest of each stretch.
Plot samples_plot(const Run& run, std::size_t point, const Run* baseline = nullptr);
Plot histogram_plot(const Run& run, std::size_t point, const std::string& output,
                    const Run* baseline = nullptr);
/// What an output's errors can be laid out along, for `profile_plot`. The most telling comes first.
std::vector<std::string> profile_axes(const OutputErrors& errors);
/// Error against an input, or the index if `against` is empty, with the limit drawn.
Plot profile_plot(const Run& run, std::size_t point, const std::string& output,
                  const std::string& against, const Run* baseline = nullptr);
/// Of this point alone: its error, or its distance from the f64 result.
Plot heat_plot(const Run& run, std::size_t point, const std::string& output, bool versus_f64);

/// The largest error of each output that has a `max_ulp`, for all kernels at the point's precision.
Plot limits_plot(const Run& run, std::size_t point);

/// The points that differ from one only in precision, itself included, from narrow to wide.
std::vector<std::size_t> precision_siblings(const Run& run, std::size_t point);

} // namespace ulpbench
