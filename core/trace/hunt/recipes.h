// Families of input data, each described by a few numbers and written as an experiment's `fill`.
#pragma once

#include "core/experiment/plan/call.h"
#include "core/results/inspection.h"

namespace ulpbench {

struct Interval {
    double low = 0;
    double high = 0;
};

struct HuntedInput {
    std::string name;
    ElementType type = ElementType::f32;
    Interval given;                ///< Of the experiment's own data.
    std::optional<Interval> range; ///< The valid values, if the user has said.
};

/// The floating arrays that the call reads. Integers may be indices, so they stay as they are.
std::vector<HuntedInput> hunted_inputs(const Problem& problem, const Call& call);

struct Recipe {
    enum class Kind {
        mixed,      ///< Of both signs.
        one_sign,   ///< Over two decades.
        magnitudes, ///< Positive, over six decades.
        cluster,    ///< Near one value: an offset, or near cancellation between inputs.
        ties,       ///< Three values only.
        constant,
        some_zeros,
        zeros,
    };

    Kind kind = Kind::mixed;
    double decades = 0;         ///< Its size is ten to this power times that of the given data.
    double closeness = 1;       ///< A cluster's spread is its size over ten to this power.
    std::uint32_t inputs = ~0U; ///< Those that it changes, a bit each.
    std::uint32_t negated = 0;
};

/// An input whose range does not allow it stays as it is. Missing if it then changes no input, or
/// if a type cannot hold it.
std::optional<InputCase> make_case(const Recipe& recipe, const std::vector<HuntedInput>& inputs);

/// The largest magnitude that it gives to an input.
double largest_value(const Recipe& recipe, const std::vector<HuntedInput>& inputs);

/// A cluster leaves each value at least half of its digits. Beyond that, nearly every formula
/// fails.
double most_closeness(ElementType type);

} // namespace ulpbench
