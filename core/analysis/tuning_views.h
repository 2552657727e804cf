// A search for a kernel's fastest settings as a sentence, a table and plots.
// A mark's `point` is its index in the search's candidates.
#pragma once

#include "core/analysis/plots/plot.h"
#include "core/analysis/summary/summary.h"

namespace ulpbench {

/// "tiled f32 n=512 on PoCL: TILE=32 wins at 1.2 ms, 1.8x as fast as the untuned kernel. ..."
Sentence summarize(const Run& run, const TuningSearch& search);

/// The searches of a run that tuned, or else which remembered winners its points used.
std::vector<Sentence> describe_tuning(const Run& run);

/// The winner, then the others that passed from fast to slow, then those that failed.
std::vector<std::size_t> ranked_candidates(const TuningSearch& search);

/// In the order of `ranked_candidates`.
Table candidate_table(const TuningSearch& search);

/// Each candidate's time in the order tried, with the best so far.
Plot search_progress_plot(const TuningSearch& search);
/// Time against the values of one tuned name, with the best at each value.
Plot tuned_name_plot(const TuningSearch& search, const std::string& name);
/// Time against error, with the Pareto front.
Plot candidate_front_plot(const TuningSearch& search);

} // namespace ulpbench
