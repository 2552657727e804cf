// Writes a first experiment for a kernel, from its signature. Nothing here runs it.
#pragma once

#include "core/base/files.h"
#include "core/languages/language.h"

namespace ulpbench {

/// The kernels of a source file, in its order. Throws `usage` if it is no source or has none.
std::vector<DeclaredKernel> kernels_in(const Path& source, const ListKernels& list);

/// The text of a commented experiment that is to be saved as `destination`. `entry` may be empty
/// if the source has only one kernel; otherwise the `usage` error's remedy lists them.
std::string draft_experiment(const Path& source, const std::string& entry, const Path& destination,
                             const ListKernels& list);

/// Beside the source, and named after the entry or, if that is empty, the source.
Path draft_path(const Path& source, const std::string& entry);

/// Drafts and saves. Throws `usage` in place of replacing a file.
void save_draft(const Path& source, const std::string& entry, const Path& destination,
                const ListKernels& list);

} // namespace ulpbench
