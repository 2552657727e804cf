// What an entry reads and writes, as far as a run in double-double has to know. Such a run has
// arrays of pairs in place of shadow memory, so each array must be used as one type throughout.
#pragma once

#include "core/engine/lower/operations.h"
#include "resources/engine/work_item.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace ulpbench::engine {

/// The code does something that only the run in binary128 can follow.
struct NotForPairs {};

/// A quick test, before any other. What passes keeps no state outside its buffers and its groups.
bool may_suit_pairs(llvm::Module& module);

/// A launch hands its code a list of 64-bit words. It starts with the launch's `WorkItem`, and
/// these.
enum Word : std::size_t {
    allowance_word = sizeof(WorkItem) / 8, ///< In units of cost, for one call.
    items_word,                            ///< In the whole launch.
    first_free_word
};

/// A value among the bytes of an argument. A float takes two words.
struct Input {
    std::size_t argument = 0;
    std::size_t offset = 0;
    llvm::Type* type = nullptr;
    std::size_t word = 0;
};

/// It has three words: its address as the kernel sees it, its bytes, and its place in the arena.
struct ReachedArray {
    enum class Kind { parameter, variable, results, local, own };

    Kind kind = Kind::parameter;
    const llvm::Value* source = nullptr; ///< The variable, or the private array.
    std::size_t argument = 0;            ///< Of a parameter.
    std::size_t word = 0;
    llvm::Type* type = nullptr; ///< Null if only its address is used.
    bool is_written = false;
};

/// What an element of this type takes in an array of the run.
std::size_t slot_bytes(const llvm::Type* type);

class Reach {
public:
    /// Expands the entry's copies and fills into loads and stores. Throws NotForPairs.
    explicit Reach(llvm::Function& entry);

    std::size_t words() const { return words_; }
    const std::vector<ReachedArray>& arrays() const { return arrays_; }
    const llvm::DenseMap<const llvm::Value*, Input>& inputs() const { return inputs_; }

    /// The array that starts at this value, if any.
    const ReachedArray* array_at(const llvm::Value* value) const;
    /// Those that a load or a store may reach. None for one of an argument or of the `WorkItem`.
    std::vector<const ReachedArray*> arrays_of(const llvm::Instruction& access) const;
    /// The offset in the `WorkItem` of what is loaded, if it is there.
    std::optional<std::size_t> field_of(const llvm::Value& load) const;

private:
    /// The pointer that a load adds a constant offset to. Null for what is no load.
    const llvm::Value* base_of(const llvm::Value& load, std::size_t& offset) const;
    std::optional<std::size_t> argument_of(const llvm::Value& load) const;
    void note(const llvm::Instruction& instruction);
    std::size_t add_array(const llvm::Value* start);
    llvm::Type* type_at(const llvm::Value* pointer) const;
    void expand(llvm::Instruction& copy_or_fill);

    llvm::Function& entry_;
    const llvm::DataLayout& layout_;
    std::size_t words_ = first_free_word;
    std::vector<ReachedArray> arrays_;
    llvm::DenseMap<const llvm::Value*, std::size_t> starts_;
    llvm::DenseMap<const llvm::Value*, std::vector<std::size_t>> reached_;
    llvm::DenseMap<const llvm::Value*, Input> inputs_;
};

} // namespace ulpbench::engine
