// Ties the code to the runtime: its places in the source, where it waits, and what it costs.
#pragma once

#include "core/engine/lower/operations.h"
#include "core/engine/runtime/context.h"
#include "core/results/run.h"

namespace ulpbench::engine {

class SiteTable {
public:
    SiteTable(Context& context, const SourceFiles& files) : context_(context), files_(files) {}

    /// A new site, at the innermost line of the user's own files that leads to the instruction.
    llvm::Constant* add(const llvm::Instruction& instruction);
    int add_number(const llvm::Instruction& instruction);

    Context& context() const { return context_; }

private:
    const llvm::DILocation* user_place(const llvm::Instruction& instruction);

    /// For a library's function that was not inlined: the user's line, if only one calls it.
    std::map<const llvm::Function*, const llvm::DILocation*> callers_;
    Context& context_;
    const SourceFiles& files_;
};

/// Code that counts on a warp's lanes moving together marks its memory `volatile`. So the lanes
/// meet before each such access.
void add_lockstep(llvm::Module& module);

/// Tells each call of a primitive its site.
void number_primitives(llvm::Module& module, SiteTable& sites);

/// Taken while the operations are still there.
using BlockCosts = std::map<const llvm::BasicBlock*, std::uint64_t>;
BlockCosts block_costs(const llvm::Module& module);

/// Makes each block add to the thread's cost, and each loop check that against the allowance.
void count_cost(llvm::Module& module, const BlockCosts& costs);

} // namespace ulpbench::engine
