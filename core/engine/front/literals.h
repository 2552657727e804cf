// What the constants of a source mean. The IR has them only rounded: 0.1f is meant as one tenth,
// and 1.0f / 3 as a third.
#pragma once

#include "core/engine/lower/constants.h"

namespace clang {
class Decl;
}

namespace ulpbench::engine {

/// Every constant floating-point expression in these functions and variables, and in the constants
/// that they name.
std::vector<WrittenConstant> written_constants(const std::vector<const clang::Decl*>& declarations);

} // namespace ulpbench::engine
