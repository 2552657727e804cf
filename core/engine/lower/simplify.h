// LLVM's own passes, of which the engine runs only those that leave arithmetic alone.
#pragma once

namespace llvm {
class Module;
}

namespace ulpbench::engine {

void drop_unused(llvm::Module& module);

/// Makes loops of scalars out of masked accesses and reductions of vectors.
void expand_vector_intrinsics(llvm::Module& module);

/// Inlines, takes variables out of memory, and splits vectors. A GPU's compiler inlines everything,
/// and lockstep needs that too. Unless it `merges_repeats`, each line keeps its own operations.
void simplify(llvm::Module& module, bool inline_all, bool merges_repeats);

/// Removes what choosing the arithmetic has left unused.
void tidy_up(llvm::Module& module);

/// Leaves only plain branches, and loops with one latch, no work that could be done before them,
/// and a phi node for each value that leaves them.
void close_loops(llvm::Module& module);

/// For code whose arithmetic is all instructions of IEEE's. With `splits`, no vectors are left.
void optimise_lanes(llvm::Module& module, bool splits);

} // namespace ulpbench::engine
