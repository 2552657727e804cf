// A run's points against the peaks of their devices: whether memory or arithmetic bounds them.
#pragma once

#include "core/analysis/plots/plot.h"
#include "core/analysis/summary/summary.h"

namespace ulpbench {

/// FLOP/s against FLOP per byte, under a roof for each precision. Of one device if `device`, an
/// id, is not empty.
Plot roofline_plot(const Run& run, const std::string& device = {});

/// "tuned f32 n=512 on PoCL reaches 61% of the 210 GFLOP/s peak; arithmetic bounds it."
/// Nothing for a point with no share of peak.
std::optional<Sentence> describe_peak_share(const Run& run, std::size_t point);

/// Whether some point has a rate and no peak to hold it against.
bool lacks_peaks(const Run& run);

} // namespace ulpbench
