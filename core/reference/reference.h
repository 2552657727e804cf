// The true answer to a problem, computed in binary128 from the very inputs that a point gets.
#pragma once

#include "core/backends/device_call.h"

#include <functional>

namespace ulpbench {

struct TrueOutput {
    /// f128, or the output's own integer type. All elements, or one for each of `indices`.
    Array values;
    /// The sampled elements, ascending and row-major; missing if all are there.
    std::optional<std::vector<std::size_t>> indices;
};

struct Reference {
    ReferenceKind kind = ReferenceKind::none; ///< `written`, `widened` or `none`.
    std::string kernel;                       ///< The one that was widened.
    std::map<std::string, TrueOutput> outputs;
    std::vector<Finding> findings; ///< `not_widened`, `no_reference`: what gave way, and why.
};

/// Code that crashes or hangs takes the worker with it. So each attempt is announced first, and
/// the next worker is told which ones not to repeat.
struct Attempts {
    std::function<void(const std::string& attempt)> announce;
    /// How each attempt ended, such as "crashed with SIGSEGV (Segmentation fault)".
    std::map<std::string, std::string> failed;
};

/// The written reference, else the widened kernel, from the cache or on all cores. It does not
/// depend on which kernels or devices were selected. Throws BuildError or `experiment` only for
/// a written reference that does not compile or bind.
Reference true_reference(const Problem& problem, Precision precision, const Attempts& attempts);

/// Runs a set-up kernel of any language on the host, widened, and returns each buffer that it
/// sets up, in f128 or its integer type. Throws BuildError or `experiment`.
Arrays run_set_up_widened(const Problem& problem, const Kernel& kernel);

} // namespace ulpbench
