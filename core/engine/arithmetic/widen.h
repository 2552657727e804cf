// Makes arithmetic wide while memory keeps its layout.
#pragma once

#include "core/engine/arithmetic/evaluate.h"
#include "core/engine/lower/sites.h"

namespace ulpbench::engine {

/// Whether it adds a constant such as 1.5 x 2^23, to round.
bool rounds_on_purpose(const Operation& operation);

/// Of the formats that the module's operations take or give; 8 if there are none.
std::size_t smallest_float_bytes(llvm::Module& module);

/// Does each operation in binary128. A value is rounded only where its bits are needed, and then
/// its shadow goes with them. The context must have its shadow memory.
void choose_wide_arithmetic(llvm::Module& module, SiteTable& sites);

} // namespace ulpbench::engine
