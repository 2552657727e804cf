// The C++ statements for the PTX instructions that the table of forms cannot describe.
#pragma once

#include "core/engine/support/ptx_syntax.h"

namespace ulpbench::engine::ptx {

/// `mov.b32 d, {a, b}` and `mov.b32 {a, b}, d`.
std::string packing_move(const Instruction& instruction);

/// `setp` and `set`.
std::string comparison(const Instruction& instruction);

/// `mma.sync`.
std::string matrix_product(const Instruction& instruction);

} // namespace ulpbench::engine::ptx
