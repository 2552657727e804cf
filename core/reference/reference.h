// What each output of a point is held to, gathered from a list of providers.
#pragma once

#include "core/reference/cost.h"
#include "core/reference/emulation.h"

#include <functional>

namespace ulpbench {

using SharedArrays = std::map<std::string, std::shared_ptr<const Array>>;

/// What one output should be.
struct Answer {
    ReferenceKind kind = ReferenceKind::none;
    std::string kernel;       ///< The one behind a widened or f64 reference.
    bool independent = false; ///< It is other code than the kernel that it judges.
    /// All elements, or one for each of `indices`. Null while no provider has answered.
    std::shared_ptr<const Array> values;
    /// The sampled elements, ascending and row-major; missing if all are there.
    std::optional<std::vector<std::size_t>> indices;
    std::shared_ptr<const Array> witness; ///< Holds the elements outside the sample.
    std::string witness_kernel;
    std::string arithmetic; ///< As `OutputErrors::reference_arithmetic`.
};

struct Reference {
    std::map<std::string, Answer> outputs; ///< One for each output that was asked about.
    std::vector<Finding> findings;         ///< Which providers gave way, and why.
    bool has_wide = false;                 ///< That is costly, so only one provider computes it.

    bool is_complete() const;
    /// Takes the answer if that output was asked about and still lacks one.
    void offer(const std::string& output, Answer answer);
};

/// Code that crashes or hangs takes the worker with it. So each attempt is announced first, and
/// the next worker is told which ones not to repeat.
struct Attempts {
    std::function<void(const std::string& attempt)> announce;
    /// How each attempt ended, such as "crashed with SIGSEGV (Segmentation fault)".
    std::map<std::string, std::string> failed;

    /// Announces it, or throws `unsupported` with how it ended before.
    void begin(const std::string& attempt, std::string_view how) const;
};

/// `how` tells apart the runs of one call.
std::string attempt_name(const Problem& problem, const Emulation& emulation, std::string_view how);

/// Gives the fault that leaves a kernel's results undefined, and so unfit to judge others.
using Objections = std::function<std::optional<Finding>(const Kernel&)>;

/// Opens a GPU that runs PTX, and gives null if it cannot. Left empty where there can be none.
using GpuSource = std::function<Device*()>;

/// What is done otherwise for a point that has failed against an earlier reference.
struct Retrial {
    Params own_tuning; ///< What the judged kernel is widened with, in place of its untuned values.
    std::optional<Suspect> disputed; ///< See `ErrorMetrics::disputed`. A sample takes it in.
};

struct ReferenceRequest {
    const Problem& problem;
    Precision precision; ///< What the inputs are rounded to.
    std::vector<const Data*> outputs;
    std::string kernel; ///< The one to be judged, if any, for `Answer::independent`.
    Attempts attempts;
    /// A kernel's outputs when a device computes in f64 from these inputs; none if it cannot.
    /// Left empty where there is no device.
    std::function<SharedArrays(const Kernel&)> run_in_f64;
    Surroundings surroundings;
    Objections objection_to = [](const Kernel&) { return std::nullopt; };
    Budget budget = reference_budget;
    GpuSource gpu = {};
    Retrial retrial = {};
};

/// Asks the providers in turn, the most trusted first, until every output has an answer. Throws
/// BuildError or `experiment` only for a written reference that does not compile or bind.
Reference find_reference(const ReferenceRequest& request);

} // namespace ulpbench
