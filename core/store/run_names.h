// The runs and points that a user's words mean.
#pragma once

#include "core/store/store.h"

namespace ulpbench {

/// A number, "last", or, in the last run's experiment, "previous" or "baseline". Throws `usage`.
/// A number is not looked up.
RunId find_run(Store& store, const std::string& word);
std::vector<RunId> find_runs(Store& store, const std::vector<std::string>& words);

/// Several runs as they are, but with a baseline first. One run comes after its experiment's
/// baseline, or else the run before it. Throws `usage` if there is neither.
std::vector<RunId> runs_to_compare(Store& store, std::vector<RunId> runs);

/// A run that `find_run` knows, or the one run of a .ulprun file, which has the id 0.
/// `with_data` makes it ready to be measured again.
Run open_run(Store& store, const std::string& word, bool with_data);
/// The same run with its kept data files, which are written nowhere.
Archive open_run_with_files(Store& store, const std::string& word);

/// Of the run's points whose description has all these words, such as "tuned", "f32" or "n=512".
/// Throws `usage` if there is none.
std::vector<Trend> find_trends(Store& store, const Run& run, const std::vector<std::string>& words);

} // namespace ulpbench
