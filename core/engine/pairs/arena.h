// The memory of a run in double-double: one block with every launch's words, and every array that
// the launches reach. The kernel's own buffers stay as they are until the run has succeeded.
#pragma once

#include "core/engine/module/dispatch.h"
#include "core/engine/pairs/reach.h"

namespace ulpbench::engine {

/// One launch of a run.
struct PairLaunch {
    std::size_t entry = 0;
    WorkItem shape{};
    std::size_t groups = 0;
    std::size_t words_at = 0;    ///< In the arena.
    std::size_t local_bytes = 0; ///< With pairs for floats.

    std::size_t items() const { return groups * shape.items; }
};

class Arena {
public:
    explicit Arena(CompiledKernel& kernel);

    /// With `results`, the launch is called once for each of them. Throws NotForPairs.
    PairLaunch add(const BoundLaunch& launch, const Reach& reach, std::span<Wide> results);

    /// Takes the memory, and fills it. Throws NotForPairs if there is too little.
    void fill();
    std::span<std::byte> bytes() const { return {memory_.get(), size_}; }
    std::uint64_t* words_of(const PairLaunch& launch) const;
    /// The ranges that the launches may change.
    std::vector<std::span<std::byte>> written() const;

    /// Puts what they changed into the kernel's buffers and their shadows.
    void write_back() const;

private:
    struct Placed {
        std::span<std::byte> original;
        std::optional<Format> format; ///< Missing for integers, which are copied as they are.
        bool is_written = false;
        std::size_t at = 0;

        std::size_t count() const {
            return original.size() / (format ? layout_of(*format).bytes : 1);
        }
        std::size_t bytes() const { return count() * (format ? 2 * sizeof(double) : 1); }
    };

    std::size_t reserve(std::size_t bytes);
    std::span<std::byte> memory_of(const ReachedArray& array, const BoundLaunch& launch) const;
    std::size_t place(std::span<std::byte> memory, const ReachedArray& array);

    CompiledKernel& kernel_;
    std::map<const std::byte*, Placed> arrays_;
    std::map<std::size_t, std::vector<std::uint64_t>> words_; ///< By their place.
    std::size_t size_ = 0;
    std::shared_ptr<std::byte> memory_;
};

} // namespace ulpbench::engine
