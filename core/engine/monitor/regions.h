// The arrays whose bounds are known at run time: buffers, a group's local memory, and the heap.
#pragma once

#include "core/engine/monitor.h"

#include <map>
#include <memory>

namespace ulpbench::engine {

/// Between the arrays of a group's local memory, and before the first, when the run is watched.
constexpr std::size_t local_memory_gap = 4096;

inline std::uintptr_t as_number(const void* address) {
    return reinterpret_cast<std::uintptr_t>(address);
}

struct Region {
    enum class Kind { buffer, local, heap, variable };

    Kind kind = Kind::variable;
    std::string name;         ///< Empty if it has none.
    std::uintptr_t start = 0; ///< For local memory, an offset in the group's.
    std::size_t bytes = 0;
    std::size_t element_bytes = 0; ///< 0 if unknown.
    bool writable = true;
    bool adds_to_zeros = false; ///< The kernel read its first zeros, and then wrote over them.
    bool is_freed = false;
};

/// A region where it lies now.
struct Located {
    Region* region = nullptr;
    std::uintptr_t start = 0;

    bool holds(std::uintptr_t address, std::size_t bytes) const {
        return region != nullptr && !region->is_freed && address - start <= region->bytes &&
               bytes <= region->bytes - (address - start);
    }

    /// "x[12]".
    std::string element_name(std::uintptr_t address, std::size_t bytes) const;
    /// "x[12], past the end of its 10 elements".
    std::string describe_outside(std::uintptr_t address, std::size_t bytes) const;
};

class Regions {
public:
    void set_buffers(const std::vector<WatchedBuffer>& buffers);
    void set_local(std::vector<Region> local) { local_ = std::move(local); }
    void add_heap(const void* address, std::size_t bytes);
    /// Returns the size of the block, or 0.
    std::size_t remove_heap(const void* address);
    /// Keeps a block that the kernel frees, so that nothing else comes to lie there and a later use
    /// shows. Returns false if it is unknown, or too much is kept already.
    bool keep_freed(void* block, void (*release)(void*));
    void release_freed();

    const Region& buffer(std::size_t index) const { return buffers_.at(index); }

    /// The region that holds the address, or that ends at it.
    Located find(std::uintptr_t address);
    /// Also one that the address misses by so little that nothing else can lie there.
    Located find_near(std::uintptr_t address);

private:
    Located find(std::uintptr_t address, std::size_t margin);

    std::vector<Region> buffers_;
    std::vector<Region> local_;
    std::map<std::uintptr_t, Region> heap_;
    std::vector<std::unique_ptr<void, void (*)(void*)>> freed_;
    std::size_t freed_bytes_ = 0;
};

} // namespace ulpbench::engine
