// The shadows of the values in one function. A value of any type has the shadow that its bytes
// would have in memory (see runtime/shadow_memory.h), as one long integer. Code for a shadow is
// emitted only when something asks for it, right after the value.
#pragma once

#include "core/engine/lower/editing.h"
#include "core/engine/lower/sites.h"

#include <llvm/ADT/DenseMap.h>

namespace ulpbench::engine {

class Shadows {
public:
    /// Gives the shadow of a value that arithmetic has made, and null for any other.
    using Encoder = std::function<llvm::Value*(llvm::Value*)>;

    /// Each invoke's normal destination must have no other predecessor.
    Shadows(llvm::Function& function, Context& context, Encoder encoder);

    /// Null where it is known to be blank.
    llvm::Value* of(llvm::Value* value);

    /// Emits just after the value, and after all that was emitted for it before.
    llvm::Instruction* after(llvm::Value* value) const;

    /// Makes a store, a copy, a call or a return pass its shadows on.
    void pass_on(llvm::Instruction& instruction);

    /// Takes the shadows of the arguments, and of each call's result, before another call comes.
    void receive();

    /// Completes the shadows of phi nodes. Returns whether there were any to complete.
    bool complete_phis();

    llvm::IntegerType* type_for(llvm::Type* type) const;
    /// Memory for handing a shadow to the runtime, or for getting one from it.
    llvm::Value* scratch(Builder& builder, llvm::IntegerType* type);
    llvm::Value* context(Builder& builder) const { return address_constant(builder, &context_); }

private:
    llvm::Value* derive(llvm::Instruction& instruction);
    llvm::Value* of_bitwise(llvm::Instruction& instruction);
    llvm::Value* of_shift(llvm::Instruction& instruction);
    llvm::Value* of_part(llvm::Instruction& instruction);
    llvm::Value* or_blank(llvm::Value* value);
    llvm::Value* passed_at(Builder& builder, std::size_t& offset, llvm::Type* type);

    llvm::Function& function_;
    Context& context_;
    const llvm::DataLayout& layout_;
    std::size_t scale_;
    Encoder encoder_;
    llvm::DenseMap<const llvm::Value*, llvm::Instruction*> next_;
    llvm::DenseMap<const llvm::Value*, llvm::Value*> known_;
    llvm::DenseMap<llvm::Type*, llvm::Value*> scratch_;
    std::vector<llvm::PHINode*> open_phis_;
};

/// Whether the instruction only moves, packs or unpacks whole bytes of its operands, or changes
/// their signs.
bool only_moves_bytes(const llvm::Instruction& instruction);

} // namespace ulpbench::engine
