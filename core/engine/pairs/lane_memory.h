// Emits the loads and stores of several work-items at once. A pointer is a number: the address that
// it would have in the run in binary128. Each access finds its element from that, and one that is
// outside its array touches nothing.
#pragma once

#include "core/engine/pairs/pair_math.h"
#include "core/engine/pairs/reach.h"

namespace ulpbench::engine {

/// Where local memory seems to start.
constexpr std::uint64_t local_address = std::uint64_t{1} << 62;

class LaneMemory {
public:
    /// The builder is in the first block of a function as `emit_lanes` makes it.
    LaneMemory(Builder& builder, unsigned lanes, const Reach& reach,
               const llvm::DataLayout& layout);

    /// Part of the launch's words, in every lane.
    llvm::Value* from_words(llvm::Type* type, std::size_t byte);
    llvm::Value* address_of(const ReachedArray& array);
    /// Of all private arrays, for all lanes.
    std::size_t own_bytes() const { return own_bytes_; }

    /// These add the lanes that miss their array to `missed`.
    Pair load(const llvm::Instruction& access, llvm::Value* address, llvm::Value* mask,
              llvm::Value*& missed);
    void store(const llvm::Instruction& access, llvm::Value* address, Pair value, llvm::Value* mask,
               llvm::Value*& missed);

private:
    struct Places {
        llvm::Value* pointers; ///< For a lane that misses, one that is safe to read.
        llvm::Value* are_inside;
        llvm::Type* element; ///< A pair is two of them.
        std::size_t slot;
    };

    llvm::Value* spread(std::uint64_t value);
    Places locate(const llvm::Instruction& access, llvm::Value* address);
    /// Whether each lane's place is `step` bytes after that of the lane before.
    llvm::Value* are_evenly_apart(const Places& places, std::size_t step);
    /// Emits `first` if the condition holds and else `second`, and gives what that gave.
    Pair either(llvm::Value* condition, const std::function<Pair()>& first,
                const std::function<Pair()>& second);

    Builder& builder_;
    unsigned lanes_;
    const Reach& reach_;
    const llvm::DataLayout& layout_;
    llvm::Function& function_;
    std::map<const ReachedArray*, llvm::Value*> own_;
    std::size_t own_bytes_ = 0;
};

} // namespace ulpbench::engine
