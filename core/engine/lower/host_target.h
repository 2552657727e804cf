// Makes code that was compiled for a device into code for the host.
#pragma once

#include "core/engine/front/compiler.h"
#include "core/engine/monitor/regions.h"

namespace ulpbench::engine {

/// The function that runs the module's initialisers.
constexpr const char* initialiser_symbol = "ulpbench.initialise";

/// Sets the host's target and calling convention, and drops what was said about another.
void move_to_host(llvm::Module& module);

/// Gives each entry the form `void(void* const* arguments, Wide* result)`. For local memory, the
/// argument is an offset into that of the group.
void wrap_entries(Unit& unit);

/// Leaves only the entries, CUDA's variables and the initialiser visible.
void hide_all_but_entries(Unit& unit);

/// Replaces the list of initialisers by the function `initialiser_symbol`.
void gather_initialisers(llvm::Module& module);

/// A variable's name in the source, and its size.
Region region_of(const llvm::Value& variable, llvm::Type* type, const llvm::DataLayout& layout);

/// Moves `__local` and `__shared__` variables into the group's memory, `gap` bytes apart. Returns
/// where they lie. The last is dynamic shared memory, which has no size yet.
std::vector<Region> place_local_variables(llvm::Module& module, std::size_t gap);

/// Work-items change over only where they wait, so atomics become plain loads and stores. Returns
/// whether there were any.
bool lower_atomics(llvm::Module& module);

/// A GPU neither traps on a division by zero, nor wraps the distance of a shift.
void define_integer_edges(llvm::Module& module);

/// Makes the copy of each argument that is passed by value in memory visible.
void copy_arguments_openly(llvm::Module& module);

} // namespace ulpbench::engine
