// The mathematical functions of all kernel languages, in binary128.
#pragma once

#include "core/arrays/types.h"

#include <string_view>

namespace ulpbench::engine {

/// Integer operands and results are passed as Wide too. Operands that it lacks are ignored.
using WideFunction = Wide (*)(Wide, Wide, Wide, Wide);

struct MathFunction {
    std::string_view name;
    WideFunction compute;
    int cost = 40;            ///< In additions.
    bool in_c_library = true; ///< Under this name, with or without "f" or "l".
};

/// Null if there is none.
const MathFunction* find_function(std::string_view name);

} // namespace ulpbench::engine
