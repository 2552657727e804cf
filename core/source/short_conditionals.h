// Lets "x > 0 ? x : 0" compile where `x` is a 16-bit float that is a class.
#pragma once

#include "core/source/tokens.h"

namespace ulpbench {

/// Such a class converts both to and from a literal, which C++ calls ambiguous. So the operand
/// opposite a literal is promoted to f32, which leaves other types as they are.
void promote_beside_literals(Tokens& written);

} // namespace ulpbench
