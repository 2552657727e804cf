// The options that name the experiment's own headers. Those become part of its text, so that every
// compiler, the rewriting and the reference see them, and a stored run keeps them.
#pragma once

#include "core/experiment/experiment.h"
#include "core/experiment/file/project_files.h"

namespace ulpbench {

/// Moves "-include FILE" to `forced_headers`, and "-isystem FOLDER" and its like to
/// `include_folders`. Absolute folders, and files that are not found, are left to the compiler.
void take_header_options(KernelForm& form, ProjectFiles& files);

} // namespace ulpbench
