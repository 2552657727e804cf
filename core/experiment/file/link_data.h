// Checks and completes what the tables of an experiment say about each other.
#pragma once

#include "core/experiment/experiment.h"

namespace ulpbench {

/// Marks the data that set-up steps write and the launches that depend on their group size, makes
/// images f32, and refuses data that has no contents and structs whose fields do not exist.
void link_data(Experiment& experiment, const ListKernels& list);

} // namespace ulpbench
