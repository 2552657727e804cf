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

void AsyncCopies::add(Copy copy) {
    own().back().push_back(copy);
    sources_ += copy.is_source ? 1 : 0;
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
    sources_ -= std::ranges::count(taken, true, &Copy::is_source);
    return taken;
}

std::optional<int> AsyncCopies::site_of(const std::byte* address, bool is_source) const {
    if (is_source && sources_ == 0) {
        return std::nullopt;
    }
    const unsigned group = running().first;
    for (auto own = batches_.lower_bound({group, 0});
         own != batches_.end() && own->first.first == group; ++own) {
        for (const std::vector<Copy>& batch : own->second) {
            for (const Copy& copy : batch) {
                if (copy.is_source == is_source && std::less_equal()(copy.place, address) &&
                    std::less()(address, copy.place + copy.bytes)) {
                    return copy.site;
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace ulpbench::engine
