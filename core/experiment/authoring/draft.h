// Writes a first experiment for a kernel: from its signature and, where the caller allows it, from
// what the kernel does on the engine.
#pragma once

#include "core/base/files.h"
#include "core/languages/language.h"
#include "core/results/jobs.h"

namespace ulpbench {

/// Does the job, as `Session::perform` does.
using WatchAccesses = std::function<Point(const WatchAccessesJob&)>;

struct DraftOptions {
    std::vector<std::string> defines; ///< "NAME" or "NAME=VALUE".
    std::vector<Path> include_folders;
    WatchAccesses watch; ///< Without it, none of the kernel's code is run.
};

/// The kernels of a file, in its order, and then those that a define would enable. A host program
/// has those in its strings. Throws `usage` if there is none.
std::vector<DeclaredKernel> kernels_in(const Path& source, const ListKernels& list);

struct DraftedExperiment {
    std::string text;
    std::vector<std::string> notes; ///< What could not be worked out. The text has them too.
};

/// A commented experiment that is to be saved as `destination`. A kernel from a string is written
/// to a new file beside that. `entry` may be empty if the source has only one kernel; otherwise the
/// `usage` error's remedy lists them.
DraftedExperiment draft_experiment(const Path& source, const std::string& entry,
                                   const Path& destination, const ListKernels& list,
                                   const DraftOptions& options = {});

/// Beside the source, and named after the entry or, if that is empty, the source.
Path draft_path(const Path& source, const std::string& entry);

/// Drafts and saves, and returns the notes. Throws `usage` in place of replacing a file.
std::vector<std::string> save_draft(const Path& source, const std::string& entry,
                                    const Path& destination, const ListKernels& list,
                                    const DraftOptions& options = {});

} // namespace ulpbench
