// Makes chosen lines compute in another type, with the variables and helpers that carry their
// values, and with as few casts as will do.
#pragma once

#include "core/mend/editable_code.h"

namespace ulpbench {

struct Retyping {
    std::set<engine::SourceLine> lines;
    ElementType target = ElementType::f64;
    bool widens = true; ///< Only what is narrower than the target changes, or only what is wider.
    bool as_pairs = false; ///< Pairs of floats stand for f64.
};

/// The files that change. Vectors, and what a macro holds, keep their types.
SourceFiles retype(const EditableCode& code, const Retyping& how);

} // namespace ulpbench
