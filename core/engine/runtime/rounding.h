// One operation of a traced kernel, done again outside its code.
#pragma once

#include "core/arrays/float_formats.h"
#include "core/engine/arithmetic/functions.h"

#include <optional>

namespace ulpbench::engine {

using WideOperands = std::array<Wide, 3>;

struct RoundedOperation {
    std::string name;
    int site = 0;
    /// Null for one such as a constant, whose exact result is all that is known of it.
    WideFunction compute = nullptr;
    Format result = Format::f32;
    Rounding rounding = Rounding::nearest_even;
    bool saturates = false;
    bool may_fuse = false;
    std::size_t operand_count = 0;
    std::array<std::optional<Format>, 3> operand_formats; ///< Missing for an integer.

    /// As a device does it, on the operands rounded to their types. `exact` is its exact result.
    Wide as_written(Wide exact, const WideOperands& operands, bool fuses) const;
    /// The exact result, with the error that `as_written` makes on those rounded operands.
    Wide with_own_error(Wide exact, const WideOperands& operands, bool fuses) const;
    Wide in_format(Format format, Wide exact, const WideOperands& operands) const;
    /// The derivative by one operand.
    Wide slope(const WideOperands& operands, std::size_t index) const;
};

} // namespace ulpbench::engine
