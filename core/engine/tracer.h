// A wide run in which chosen lines round, and what it can tell of single values.
#pragma once

#include "core/arrays/float_formats.h"
#include "core/engine/monitor.h"

#include <array>
#include <optional>

namespace ulpbench::engine {

struct TracedOperation {
    SourceLine source;
    std::string name; ///< "add", "exp", "constant": see lower/operations.h.
    Format format = Format::f32;
    bool was_run = false;
    bool was_inexact = false; ///< In any run so far.
};

/// A line that rounds adds the error that it would make on rounded operands, and no other. So an
/// exact operation adds none, and with every line rounding the run is as written.
struct Roundings {
    std::function<bool(const SourceLine&)> on; ///< Null: no line rounds.
    bool fuses = true; ///< A product and a sum that a compiler may fuse round once.
    /// The lines are computed in this format instead, from operands that are rounded to it.
    std::optional<Format> in_format;
};

/// An operation as it was done once, or a value that none made.
struct Step {
    static constexpr std::int32_t none = -1;

    Wide exact = 0;
    Wide value = 0; ///< With every step before it rounded.
    /// The change of the last step for a change of this one, to first order.
    Wide influence = 0;
    std::int32_t operation = none;
    std::array<std::int32_t, 3> operands{none, none, none}; ///< Earlier steps.
    std::array<bool, 3> is_negated{};
};

/// How near a run's results came to what their types cannot take: 1 is at the edge.
struct Extremes {
    double overflow = 0;
    double underflow = 0;
    double cancellation = 0; ///< On average, in the operation that has most.
};

class Tracer {
public:
    virtual ~Tracer() = default;

    virtual std::vector<TracedOperation> operations() const = 0;

    /// Each of these three holds until the next is called. The last two run on one core, and no
    /// line rounds in them.
    virtual void choose(const Roundings& roundings) = 0;
    virtual void observe() = 0;
    virtual void record() = 0;

    virtual Extremes extremes() const = 0;

    /// The steps behind a value that the recording run has stored, in their order. They follow the
    /// branches of exact arithmetic. Missing if the run was too long to record.
    virtual std::optional<std::vector<Step>> history(Wide stored, bool fuses) const = 0;
};

} // namespace ulpbench::engine
