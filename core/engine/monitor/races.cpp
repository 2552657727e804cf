#include "core/engine/monitor/races.h"

namespace ulpbench::engine {

RaceFinder::History& RaceFinder::word_at(const std::byte* address) {
    return *reinterpret_cast<History*>(words_.find_or_make(address));
}

RaceFinder::History& RaceFinder::byte_at(const std::byte* address) {
    return *reinterpret_cast<History*>(bytes_.find_or_make(address));
}

void RaceFinder::split(const std::byte* word) {
    History& shared = word_at(word);
    for (std::size_t at = 0; at < word_bytes; ++at) {
        byte_at(word + at) = shared;
    }
    shared.write.is_split = 1;
}

Mark RaceFinder::last_write(const std::byte* address) {
    const Mark whole =
        word_at(address - reinterpret_cast<std::uintptr_t>(address) % word_bytes).write;
    return whole.is_split ? byte_at(address).write : whole;
}

void RaceFinder::forget(const void* address, std::size_t bytes) {
    words_.clear(address, (bytes + word_bytes - 1) / word_bytes * word_bytes);
}

std::optional<Mark> RaceFinder::update(History& history, Mark mark, bool is_local) const {
    const auto is_past = [&](Mark other) {
        const bool needs_fence =
            other.writes && !mark.writes && (!other.is_atomic || other.is_narrow);
        return (needs_fence ? order_.shows(other.stretch, is_local)
                            : order_.precedes(other.stretch)) ||
               (is_local && !order_.is_of_this_group(other.stretch));
    };
    // Flags are often written as volatile, and polled with an atomic or in a loop.
    const auto conflicts = [&](Mark other) {
        const bool is_shared_on_purpose =
            (mark.is_atomic || other.is_atomic) && (mark.is_atomic || mark.is_volatile) &&
            (other.is_atomic || other.is_volatile) &&
            (!(mark.is_narrow || other.is_narrow) || order_.is_of_this_group(other.stretch));
        // Lanes meet before each volatile access, and those that skip it still keep in step.
        return !is_shared_on_purpose && !is_past(other) &&
               !(mark.is_volatile && other.is_volatile &&
                 order_.precedes_in_lockstep(other.stretch));
    };
    std::optional<Mark> rival;
    if (!mark.writes) {
        if (history.write.changes && conflicts(history.write)) {
            rival = history.write;
        }
        history.reads[is_past(history.reads[0]) ? 0 : 1] = mark;
        return rival;
    }
    for (const Mark other : {history.reads[1], history.reads[0], history.write}) {
        if (mark.changes && conflicts(other)) {
            rival = other;
        }
    }
    history.write = mark;
    return rival;
}

std::optional<Mark> RaceFinder::add(const std::byte* address, std::size_t bytes, Mark mark,
                                    bool is_local) {
    mark.stretch = order_.current();
    std::optional<Mark> rival;
    History before;
    History after;
    for (std::size_t at = 0, step = 0; at < bytes; at += step) {
        const std::size_t offset = reinterpret_cast<std::uintptr_t>(address + at) % word_bytes;
        History& word = word_at(address + at - offset);
        if (!word.write.is_split && (offset != 0 || bytes - at < word_bytes)) {
            split(address + at - offset);
        }
        History& history = word.write.is_split ? byte_at(address + at) : word;
        step = word.write.is_split ? 1 : word_bytes;
        // The bytes of one number mostly have one history.
        if (at > 0 && std::memcmp(&history, &before, sizeof before) == 0) {
            history = after;
            continue;
        }
        before = history;
        if (const auto found = update(history, mark, is_local)) {
            rival = found;
        }
        after = history;
    }
    return rival;
}

} // namespace ulpbench::engine
