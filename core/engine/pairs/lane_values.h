// Emits the instructions of one block for several work-items at once, under the block's mask. The
// class that derives from it decides which blocks run, and with which masks.
#pragma once

#include "core/engine/pairs/lane_memory.h"

namespace ulpbench::engine {

class LaneValues {
protected:
    LaneValues(llvm::Function& entry, const Reach& reach, llvm::Function& function, unsigned lanes,
               bool by_element);

    llvm::Type* lanes_of(llvm::Type* type);
    Pair zero(llvm::Type* type);
    llvm::Value* variable(llvm::Value* initial);
    llvm::Value* read(llvm::Value* slot);
    void add_lanes(llvm::Value* slot, llvm::Value* mask);
    /// A lane outside the mask may hold anything, poison too.
    llvm::Value* within_mask(llvm::Value* condition);

    /// Of a constant, an array, or an instruction in `values_`.
    Pair get(llvm::Value* value);
    /// Of any instruction but a terminator. Throws NotForPairs.
    Pair of_instruction(llvm::Instruction& instruction);

    llvm::Function& entry_;
    const Reach& reach_;
    llvm::Function& function_;
    unsigned lanes_;
    bool by_element_;
    const llvm::DataLayout& layout_;
    Builder builder_;
    PairMath math_;
    LaneMemory memory_;
    std::map<const llvm::Value*, Pair> values_;
    // Variables, which take the place of all that goes to a phi node or round a loop:
    std::map<const llvm::PHINode*, Pair> phis_;
    llvm::Value* doubt_;
    llvm::Value* missed_barrier_;

    llvm::Value* mask_ = nullptr; ///< Of the block that is being written.
    bool waits_ = false;

private:
    llvm::Value* id(unsigned row);
    /// Addresses and casts, which may be constants too.
    Pair of_operator(llvm::Operator& operation);
    Pair of_field(std::size_t offset, llvm::Type* type);
    Pair of_input(const Input& input);
    Pair of_access(llvm::Instruction& access);
    Pair of_call(llvm::CallInst& call);
    Pair of_binary(const llvm::BinaryOperator& operation);
};

} // namespace ulpbench::engine
