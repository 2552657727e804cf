// Lets a tracer see, and round, each operation of a wide kernel.
#pragma once

#include "core/engine/arithmetic/evaluate.h"
#include "core/engine/lower/sites.h"

namespace ulpbench::engine {

/// As `emit_wide`. The context must have a tracer.
llvm::Value* emit_traced(Builder& builder, const Operation& operation,
                         llvm::ArrayRef<llvm::Value*> operands, SiteTable& sites);

} // namespace ulpbench::engine
