// The part of MemoryWatch that asks whether accesses are ordered: races, atomics, fences and
// asynchronous copies.
#include "core/engine/monitor/memory_watch.h"

#include "core/engine/runtime/thread.h"

#include <fmt/format.h>

namespace ulpbench::engine {
namespace {

constexpr std::size_t widest_atomic_bytes = 16;
constexpr std::string_view wait_advice =
    "Wait for that copy first. A barrier alone does not wait for it.";

std::string_view fence_advice(Dialect dialect) {
    return dialect == Dialect::cuda
               ? "Call __threadfence() between the write and the atomic that announces it."
           : dialect == Dialect::opencl
               ? "Give the barrier CLK_GLOBAL_MEM_FENCE for a buffer, and CLK_LOCAL_MEM_FENCE for "
                 "local memory."
               : "barrier() fences only shared memory: call memoryBarrierBuffer() before it.";
}

} // namespace

void MemoryWatch::look_for_race(const Access& access, const Located& place,
                                const std::byte* address, std::size_t bytes, Mark mark) {
    const WorkItem& item = *this_thread().item;
    // Memory that a device's kernel reaches outside every array is private, or the engine's own.
    if (access.is_private || log_.is_varied() ||
        (dialect_ == Dialect::cpp ? item.items == 1 : place.region == nullptr)) {
        return;
    }
    const bool is_local = place.region != nullptr && place.region->kind == Region::Kind::local;
    const bool is_flag = access.polls || (access.is_volatile && !is_local);
    const bool is_in_atomic = atomic_.item == &item && atomic_.rank == item.rank &&
                              as_number(address) >= atomic_.first &&
                              as_number(address) < atomic_.last;
    if (!is_in_atomic) {
        atomic_ = {};
    } else if (mark.writes) {
        atomic_.first = as_number(address) + bytes;
    }
    if (is_flag && !mark.writes) {
        order().receive();
    }
    mark.site = static_cast<unsigned>(access.site);
    mark.is_atomic = is_in_atomic || is_flag || access.is_tentative ? 1 : 0;
    mark.is_narrow = is_in_atomic && atomic_.is_narrow ? 1 : 0;
    mark.is_volatile = access.is_volatile ? 1 : 0;
    if (const auto rival = races_.add(address, bytes, mark, is_local)) {
        add_race(place, address, bytes, mark, *rival);
    }
    if (is_in_atomic || is_flag || (access.is_volatile && mark.writes)) {
        // In the other languages an atomic can be a fence by itself.
        if (dialect_ != Dialect::cuda) {
            order().release();
        }
        order().publish();
    }
}

void MemoryWatch::add_race(const Located& place, const std::byte* address, std::size_t bytes,
                           Mark mark, Mark rival) {
    const FaultKind kind =
        order().is_of_this_group(rival.stretch) ? FaultKind::race : FaultKind::race_between_groups;
    const bool lacks_fence = order().precedes(rival.stretch);
    const auto describe = [&] {
        return fmt::format(
            "{} {} {}, which {} {}{}, and {}", log_.who(), mark.writes ? "changes" : "reads",
            place.element_name(as_number(address), bytes),
            log_.name_of(order().item_of(rival.stretch)), rival.writes ? "writes" : "reads",
            log_.where(rival.site, mark.site),
            lacks_fence ? "no fence makes that write visible" : "nothing orders the two");
    };
    std::string_view advice = lacks_fence ? fence_advice(dialect_) : "";
    if (kind == FaultKind::race_between_groups && (mark.is_narrow || rival.is_narrow)) {
        advice = "An atomic whose name ends in _block is atomic only within its block.";
    } else if (kind == FaultKind::race_between_groups && !lacks_fence && !mark.writes &&
               order().has_published(rival.stretch)) {
        advice = "If an atomic announces that write, every writer of its group needs a fence and a "
                 "barrier before it.";
    }
    log_.add(kind, mark.site, describe, advice);
    if (mark.writes && rival.writes) {
        log_.prove(kind, mark.site);
        return;
    }
    const WorkItem reader = order().item_of(mark.writes ? rival.stretch : order().current());
    racy_.add({static_cast<int>(mark.writes ? rival.site : mark.site), reader, place, address},
              bytes, {kind, static_cast<int>(mark.site)});
}

bool MemoryWatch::varies_race(const RacyReads::Identity& access, std::size_t bytes) const {
    const auto race = racy_.find(access, bytes);
    return race && log_.varies(race->first, race->second);
}

void MemoryWatch::begin_atomic(const void* address, bool result_is_used) {
    const WorkItem* const item = this_thread().item;
    atomic_ = {as_number(address), as_number(address) + widest_atomic_bytes, item, item->rank,
               std::exchange(is_next_atomic_narrow_, false)};
    if (result_is_used && !log_.is_varied()) {
        order().receive();
    }
}

void MemoryWatch::synchronise() {
    if (!log_.is_varied()) {
        order().release();
        order().publish();
        order().receive();
    }
}

void MemoryWatch::start_copy(AsyncCopies::Copy copy) {
    const Located place = regions_.find(as_number(copy.place));
    if (place.holds(as_number(copy.place), copy.bytes) &&
        place.region->kind == Region::Kind::local) {
        if (!copy.is_source) {
            set_states(copy.place, copy.bytes, State::in_flight);
        }
        copies_.add(copy);
    }
}

void MemoryWatch::await_copies(long kept) {
    for (const AsyncCopies::Copy& copy : copies_.take(kept)) {
        if (copy.is_source) {
            continue;
        }
        set_states(copy.place, copy.bytes, State::written);
        // To other work-items it is as if this one wrote them now.
        if (!log_.is_varied()) {
            races_.add(copy.place, copy.bytes,
                       {.site = static_cast<unsigned>(copy.site), .writes = 1, .changes = 1}, true);
        }
    }
}

bool MemoryWatch::add_early_read(const Access& access, const Located& place,
                                 const std::byte* address, std::size_t bytes) {
    const auto describe = [&] {
        return fmt::format("{} reads {}, and the asynchronous copy{} may still be writing it",
                           log_.who(), place.element_name(as_number(address), bytes),
                           log_.where(copies_.site_of(address, false).value_or(0), access.site));
    };
    return log_.add(FaultKind::race, access.site, describe, wait_advice);
}

void MemoryWatch::add_early_write(const Access& access, const Located& place,
                                  const std::byte* address, std::size_t bytes, int copy_site) {
    const auto describe = [&] {
        return fmt::format("{} changes {}, and the asynchronous copy{} may still be reading it",
                           log_.who(), place.element_name(as_number(address), bytes),
                           log_.where(copy_site, access.site));
    };
    log_.add(FaultKind::race, access.site, describe, wait_advice);
    log_.prove(FaultKind::race, access.site);
}

void MemoryWatch::read_cached(const std::byte* address, int site) {
    const Mark write = log_.is_varied() ? Mark() : races_.last_write(address);
    if (!write.changes || !order().is_of_this_launch(write.stretch)) {
        return;
    }
    const auto describe = [&] {
        return fmt::format(
            "{} reads {} through the read-only cache, though this launch writes it{}", log_.who(),
            regions_.find(as_number(address)).element_name(as_number(address), 1),
            log_.where(write.site, site));
    };
    log_.add(FaultKind::race, site, describe, "It may get the old value: use a plain load.");
    log_.prove(FaultKind::race, site);
}

} // namespace ulpbench::engine
