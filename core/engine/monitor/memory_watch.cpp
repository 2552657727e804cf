#include "core/engine/monitor/memory_watch.h"

#include "core/engine/runtime/calls.h"
#include "core/engine/runtime/thread.h"

#include <fmt/format.h>

#include <malloc.h>

namespace ulpbench::engine {
namespace {

/// No access out of bounds is this long unless its length is garbage too.
constexpr std::size_t most_stray_bytes = std::size_t{1} << 26;
/// An output is given finite bytes, since `0 * c + x` is sound in use.
constexpr std::uint8_t not_a_number = 0xFF;

/// Watching an access takes about as long as two wide additions.
void charge(std::size_t bytes) {
    this_thread().cost += 2 * units_per_addition + 2 * std::min(bytes, most_stray_bytes);
}

std::string_view advice_for(const Located& place) {
    return place.region != nullptr && place.region->is_freed
               ? "Keep the array until its last use. A vector that grows frees its old elements."
               : "";
}

bool is_wild(std::uintptr_t address) {
    return address < (std::uintptr_t{1} << 16) || address >= (std::uintptr_t{1} << 48);
}

} // namespace

unsigned MemoryWatch::add_variable(std::string name) {
    variables_.push_back({std::move(name)});
    return static_cast<unsigned>(variables_.size() - 1);
}

void MemoryWatch::start(const std::vector<WatchedBuffer>& buffers) {
    using Contents = WatchedBuffer::Contents;
    regions_.set_buffers(buffers);
    regions_.release_freed();
    copies_.clear();
    order().start();
    atomic_ = {};
    for (const WatchedBuffer& buffer : buffers) {
        if (buffer.contents != Contents::given) {
            set_states(buffer.memory.data(), buffer.memory.size(),
                       buffer.contents == Contents::none ? State::unwritten_output : State::zero);
        }
    }
}

MemoryWatch::State* MemoryWatch::state_of(const std::byte* address) const {
    return reinterpret_cast<State*>(states_.find(address));
}

void MemoryWatch::set_states(const void* address, std::size_t bytes, State state) {
    states_.fill(address, bytes, static_cast<std::byte>(state));
}

std::vector<bool> MemoryWatch::never_written(std::size_t buffer) const {
    const Region& region = regions_.buffer(buffer);
    std::vector<bool> untouched(region.adds_to_zeros ? 0 : region.bytes);
    for (std::size_t at = 0; at < untouched.size(); ++at) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): regions are kept as numbers, for arithmetic.
        const State* const state = state_of(reinterpret_cast<const std::byte*>(region.start + at));
        untouched[at] = state != nullptr && *state != State::written;
    }
    return untouched;
}

MemoryWatch::Target MemoryWatch::locate(Access& access, std::uintptr_t address, const void* base,
                                        std::size_t bytes) {
    const Located own = access.variable ? Located{&*access.variable, as_number(base)}
                                        : regions_.find(as_number(base));
    if (own.holds(address, bytes) || bytes == 0) {
        return {own};
    }
    if (own.region != nullptr && (access.variable || access.must_stay_in_base)) {
        return {own, false};
    }
    const Located other = regions_.find_near(address);
    if (other.holds(address, bytes)) {
        return {other};
    }
    if (own.region != nullptr || other.region != nullptr) {
        return {own.region != nullptr ? own : other, false};
    }
    return {{}, !is_wild(address)};
}

std::byte* MemoryWatch::stand_in(std::size_t bytes, std::uint8_t filler) {
    if (bytes > most_stray_bytes) {
        stop_for_cost();
    }
    stand_in_.assign(bytes, std::byte{filler});
    return stand_in_.data();
}

const std::byte* MemoryWatch::read(Access& access, const std::byte* address, const void* base,
                                   std::size_t bytes) {
    charge(bytes);
    const Target target = locate(access, as_number(address), base, bytes);
    const Located& place = target.place;
    if (uses) {
        uses->add(place, as_number(address), bytes, false);
    }
    if (!target.is_inside) {
        const bool is_varied = log_.add(
            FaultKind::read_outside, access.site,
            [&] {
                return log_.who() + " reads " + place.describe_outside(as_number(address), bytes);
            },
            advice_for(place));
        std::byte* const values = stand_in(bytes, is_varied ? log_.filler() : 0);
        // A packed load can start inside an array, and use only that part.
        for (std::size_t at = 0; at < bytes; ++at) {
            values[at] = place.holds(as_number(address + at), 1) ? address[at] : values[at];
        }
        return values;
    }
    if (place.region != nullptr && !place.region->writable) {
        return address;
    }
    if (log_.is_varied() &&
        varies_race({access.site, *this_thread().item, place, address}, bytes)) {
        return stand_in(bytes, log_.filler());
    }
    look_for_race(access, place, address, bytes, {});
    for (std::size_t at = 0; at < bytes; ++at) {
        const State* const state = state_of(address + at);
        if (state != nullptr && *state != State::written) {
            return read_unwritten(access, place, address, bytes);
        }
    }
    return address;
}

const std::byte* MemoryWatch::read_unwritten(const Access& access, const Located& place,
                                             const std::byte* address, std::size_t bytes) {
    std::byte* const values = stand_in(bytes, 0);
    std::copy_n(address, bytes, values);
    std::optional<bool> is_varied;
    for (std::size_t at = 0; at < bytes; ++at) {
        State* const state = state_of(address + at);
        if (state == nullptr || *state == State::written) {
            continue;
        }
        const bool is_zero = *state >= State::zero;
        if (!is_varied && *state == State::in_flight) {
            is_varied = add_early_read(access, place, address + at, bytes);
        } else if (!is_varied) {
            is_varied = log_.add(
                is_zero ? FaultKind::scratch_read : FaultKind::unwritten_read, access.site, [&] {
                    return fmt::format("{} reads {}, which nothing has written", log_.who(),
                                       place.element_name(as_number(address + at), bytes));
                });
        }
        if (is_zero) {
            *state = State::zero_and_read;
        } else if (*is_varied &&
                   (*state != State::unwritten_output || log_.filler() != not_a_number)) {
            values[at] = std::byte{log_.filler()};
        }
    }
    return values;
}

void MemoryWatch::write(Access& access, std::byte* address, const void* base,
                        const std::byte* value, std::size_t bytes) {
    charge(bytes);
    const Target target = locate(access, as_number(address), base, bytes);
    Region* const region = target.place.region;
    if (uses) {
        uses->add(target.place, as_number(address), bytes, true);
    }
    if (!target.is_inside) {
        log_.add(
            FaultKind::write_outside, access.site,
            [&] {
                return log_.who() + " writes " +
                       target.place.describe_outside(as_number(address), bytes);
            },
            advice_for(target.place));
        if (region != nullptr && region->kind != Region::Kind::buffer) {
            log_.mark_unguarded(access.site);
        }
        return;
    }
    bool changes = std::memcmp(address, value, bytes) != 0;
    std::memmove(address, value, bytes);
    if (region != nullptr && !region->writable) {
        if (changes) {
            log_.add(FaultKind::input_write, access.site, [&] {
                return log_.who() + " writes " +
                       target.place.element_name(as_number(address), bytes);
            });
        }
        return;
    }
    for (std::size_t at = 0; at < bytes; ++at) {
        if (State* const state = state_of(address + at);
            state != nullptr && *state != State::written) {
            changes = changes || *state < State::zero;
            if (*state == State::zero_and_read && region != nullptr) {
                region->adds_to_zeros = true;
            }
            *state = State::written;
        }
    }
    if (const auto copy_site = changes ? copies_.site_of(address, true) : std::nullopt) {
        add_early_write(access, target.place, address, bytes, *copy_site);
    }
    look_for_race(access, target.place, address, bytes,
                  {.writes = 1, .changes = changes ? 1U : 0U});
}

void MemoryWatch::fill(Access& access, std::byte* address, const void* base, int value,
                       std::size_t bytes) {
    constexpr std::size_t step = std::size_t{1} << 20;
    for (std::size_t done = 0; done < std::min(bytes, std::size_t{1} << 36); done += step) {
        const std::size_t length = std::min(step, bytes - done);
        write(access, address + done, base, stand_in(length, static_cast<std::uint8_t>(value)),
              length);
    }
}

void MemoryWatch::check_overlap(const Access& access, const void* to, const void* from,
                                std::size_t bytes) {
    const std::size_t distance =
        std::max(as_number(to), as_number(from)) - std::min(as_number(to), as_number(from));
    if (distance == 0 || distance >= bytes) {
        return;
    }
    const auto describe = [&] {
        return fmt::format("{} calls memcpy for {} bytes, whose source and destination overlap",
                           log_.who(), bytes);
    };
    log_.add(FaultKind::undefined_operand, access.site, describe,
             "The language defines no result for that: use memmove.");
    log_.prove(FaultKind::undefined_operand, access.site);
}

void MemoryWatch::make_fresh(void* address, std::size_t bytes) {
    this_thread().cost += bytes / 4;
    std::memset(address, 0, bytes);
    set_states(address, bytes, State::unwritten);
}

void MemoryWatch::allocated(void* address, std::size_t bytes) {
    if (address == nullptr) {
        return;
    }
    regions_.add_heap(address, bytes);
    races_.forget(address, bytes);
    make_fresh(address, bytes);
}

void MemoryWatch::discard(const void* address, std::size_t bytes) {
    // Only a block that is followed loses its states when it is freed.
    if (regions_.find(as_number(address)).holds(as_number(address), bytes)) {
        this_thread().cost += bytes / 4;
        set_states(address, bytes, State::unwritten);
    }
}

void* MemoryWatch::freed(void* address, void (*release)(void*)) {
    if (release != nullptr && regions_.keep_freed(address, release)) {
        states_.clear(address, size_of_block(address));
        return nullptr;
    }
    states_.clear(address, regions_.remove_heap(address));
    return address;
}

std::size_t MemoryWatch::size_of_block(void* address) {
    const Region* const region = regions_.find(as_number(address)).region;
    return region != nullptr ? region->bytes : malloc_usable_size(address);
}

std::uint8_t MemoryWatch::first_value(unsigned variable) const {
    const auto is_varied = [&](int site) { return log_.varies(FaultKind::unwritten_read, site); };
    return std::ranges::any_of(variables_[variable].uses, is_varied) ? log_.filler() : 0;
}

void MemoryWatch::use_unwritten(unsigned variable, int site) {
    log_.add(FaultKind::unwritten_read, site, [&] {
        variables_[variable].uses.insert(site);
        return fmt::format("{} uses '{}' before it has a value", log_.who(),
                           variables_[variable].name);
    });
}

} // namespace ulpbench::engine
