#include "core/engine/monitor/racy_reads.h"

namespace ulpbench::engine {

RacyReads::Identity::Identity(int at_site, const WorkItem& item, const Located& place,
                              const std::byte* address)
    : site(at_site) {
    for (int axis = 3; axis-- > 0;) {
        reader = reader * item.groups[axis] + item.group_id[axis];
    }
    reader = reader * item.items + item.rank;
    if (place.region != nullptr &&
        (place.region->kind == Region::Kind::buffer || place.region->kind == Region::Kind::local)) {
        offset = reinterpret_cast<std::uintptr_t>(address) - place.start;
    }
}

void RacyReads::add(Identity access, std::size_t bytes, Race race) {
    constexpr std::size_t always_kept = 512;
    constexpr std::size_t stride = 61; // A prime, so that it falls on every lane.
    constexpr std::size_t most_bytes = 64;
    if (const std::size_t count = counts_[race]++; count >= always_kept && count % stride != 0) {
        return;
    }
    for (std::size_t at = 0; at < std::min(bytes, most_bytes); ++at, ++access.offset) {
        by_byte_.emplace(access, race);
    }
}

std::optional<RacyReads::Race> RacyReads::find(const Identity& access, std::size_t bytes) const {
    Identity end = access;
    end.offset += bytes;
    const auto found = by_byte_.lower_bound(access);
    return found != by_byte_.end() && found->first < end ? std::optional(found->second)
                                                         : std::nullopt;
}

} // namespace ulpbench::engine
