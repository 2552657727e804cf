// Tells whether two kernels are the same code, so that one cannot check the other's logic.
#pragma once

#include "core/source/kernel_source.h"

namespace ulpbench {

struct SourceUnit;

CodeOutline outline_of(const SourceUnit& unit);

/// Whether most of the reference's code, counted in tokens, is also the kernel's.
bool is_mostly_shared(const CodeOutline& reference, const CodeOutline& kernel);

/// Whether they run the same entries of files that differ at most in their names, comments and
/// white space. It needs no compiler, and ignores the defines.
bool is_same_text(const KernelSource& one, const KernelSource& other);

} // namespace ulpbench
