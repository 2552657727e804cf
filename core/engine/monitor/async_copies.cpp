#include "core/engine/monitor/async_copies.h"

#include "core/engine/runtime/group.h"

#include <algorithm>
#include <functional>

namespace ulpbench::engine {
namespace {

std::pair<unsigned, unsigned> running() {
    return {this_thread().group->watched_number(), this_thread().item->rank};
}

} // namespace

AsyncCopies::Batches& AsyncCopies::own() {
    return batches_.try_emplace(running(), 1).first->second;
}

std::vector<AsyncCopies::Copy> AsyncCopies::take(long kept) {
    std::vector<Copy> taken;
    const auto found = batches_.find(running());
    if (found == batches_.end()) {
        return taken;
    }
    Batches& batches = found->second;
    for (; std::ssize(batches) - 1 > std::max(kept, -1L); batches.pop_front()) {
        taken.insert(taken.end(), batches.front().begin(), batches.front().end());
    }
    if (batches.empty() || (batches.size() == 1 && batches.front().empty())) {
        batches_.erase(found);
    }
    return taken;
}

int AsyncCopies::site_of(const std::byte* address) const {
    for (const auto& [owner, batches] : batches_) {
        for (const std::vector<Copy>& batch : batches) {
            for (const Copy& copy : batch) {
                if (std::less_equal()(copy.to, address) &&
                    std::less()(address, copy.to + copy.bytes)) {
                    return copy.site;
                }
            }
        }
    }
    return 0;
}

} // namespace ulpbench::engine
