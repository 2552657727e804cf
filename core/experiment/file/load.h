// Finding and reading experiments. Nothing here runs any of their code.
#pragma once

#include "core/experiment/experiment.h"

namespace ulpbench {

struct Example {
    std::string name;
    std::string title;
    Path file;
};

std::vector<Example> bundled_examples();

/// The experiment file that a user means by a file, a folder or a bundled name. Throws `usage`.
Path locate_experiment(const std::string& name);

/// The files, and what they say. It is parsed once, and then shared by all that need it.
struct LoadedExperiment {
    Snapshot snapshot;
    Experiment experiment;
};

using SharedExperiment = std::shared_ptr<const LoadedExperiment>;

/// Reads an experiment file and all that it names. `edits` holds unsaved text, by the keys of
/// `Snapshot::files`, and is preferred to the disk. Throws `experiment` or `data` with the line.
SharedExperiment load_experiment(const Path& file, const SourceFiles& edits = {},
                                 const ListKernels& list = {});

/// Reads only the snapshot and its data files, which must still have their hashes. Whoever is to
/// run the kernels gives `list`, for what their signatures decide: which data are images, and
/// which launches need groups of a known size.
SharedExperiment parse_experiment(Snapshot snapshot, const ListKernels& list = {});

} // namespace ulpbench
