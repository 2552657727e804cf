// The passes that make a kernel report to its monitor. The first ones see the code as Clang wrote
// it, since LLVM would erase the undefined behaviour that they look for.
#pragma once

#include "core/engine/lower/sites.h"
#include "core/engine/monitor/kernel_monitor.h"

namespace ulpbench::engine {

/// Signed overflow, shifts, and conversions to integers, in the user's own functions.
void watch_integers(llvm::Module& module, const SourceFiles& files);

/// Fills each of their variables with a first value that can be followed. Host code that hands its
/// memory to a library is left alone, since that may write it unseen.
void mark_variables(llvm::Module& module, const SourceFiles& files, MemoryWatch& memory);

/// References and pointers that are kept to a temporary.
void watch_temporaries(llvm::Module& module, const SourceFiles& files);

/// Leaves a mark before each atomic, which is about to become a plain load and store.
void mark_atomics(llvm::Module& module);

// These come after the code has been simplified.
void watch_variables(llvm::Module& module, SiteTable& sites, MemoryWatch& memory);
void watch_memory(llvm::Module& module, SiteTable& sites, MemoryWatch& memory);
void watch_results(llvm::Module& module, SiteTable& sites, ArithmeticWatch& arithmetic);
void watch_decisions(llvm::Module& module, SiteTable& sites, ArithmeticWatch& arithmetic,
                     bool records);

/// Marks are calls with no body, which later passes replace.
constexpr const char* first_value_mark = "ulpbench.mark.first_value";
constexpr const char* atomic_mark = "ulpbench.mark.atomic";

bool is_users_own(const llvm::Function& function, const SourceFiles& files);
bool library_may_write(llvm::Module& module);

} // namespace ulpbench::engine
