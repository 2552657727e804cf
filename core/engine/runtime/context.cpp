#include "core/engine/runtime/context.h"

#include "core/base/pages.h"

namespace ulpbench::engine {

std::shared_ptr<std::byte> StackPool::borrow(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [size, block] : blocks_) {
        if (size == bytes && block.use_count() == 1) {
            return block;
        }
    }
    return blocks_.emplace_back(bytes, allocate_sparse(bytes)).second;
}

} // namespace ulpbench::engine
