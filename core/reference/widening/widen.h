// A kernel of any language as C++ for the host in which every floating type is binary128.
#pragma once

#include "core/source/kernel_source.h"

namespace ulpbench {

struct WidenedSource {
    std::string text; ///< Complete, with its preludes.
    std::vector<std::string> entries;
    bool waits = false;       ///< Work-items wait for each other, so each needs its own stack.
    bool has_atomics = false; ///< Work-groups talk to each other, so they run one at a time.
    bool has_openmp = false;
};

/// Limits such as FLT_MAX keep the values that the kernel sees at `precision`. For each of
/// `symbols` the text exports its address and size, as `ulpbench_symbol_NAME`.
/// Throws `unsupported`, with the line, for code that depends on the width of a float.
WidenedSource widen_source(const KernelSource& source, Precision precision,
                           const std::vector<std::string>& symbols);

} // namespace ulpbench
