// Makes a GPU's kernels of code for one lane, through LLVM's back end for PTX.
#pragma once

#include <llvm/IR/Module.h>

namespace ulpbench::engine {

/// The arena starts with so many sums of cost, and then a word that is not zero if there is doubt.
constexpr std::size_t cost_slots = 1024;

/// Gives the module its target. It must be empty.
void set_gpu_target(llvm::Module& module);

/// Adds a kernel that takes the arena, and the place of a launch's words in it. Its threads are the
/// launch's work-items in a row, and its dynamic shared memory is their local memory. Returns its
/// name.
std::string add_gpu_kernel(llvm::Function& lanes);

std::string ptx_of(llvm::Module& module);

} // namespace ulpbench::engine
