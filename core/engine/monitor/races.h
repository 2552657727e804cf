// Finds accesses that nothing orders and that can change a value, from a history of each byte.
#pragma once

#include "core/engine/monitor/access_order.h"
#include "core/engine/runtime/shadow_memory.h"

#include <optional>

namespace ulpbench::engine {

/// One access, as the history keeps it.
struct Mark {
    Stretch stretch = 0;
    unsigned site : 26 = 0;
    unsigned writes : 1 = 0;
    unsigned changes : 1 = 0; ///< It wrote another value than was there.
    unsigned is_atomic : 1 = 0;
    unsigned is_narrow : 1 = 0; ///< It is atomic only among its own group.
    unsigned is_volatile : 1 = 0;
    unsigned is_split : 1 = 0; ///< No access: each byte of this word has a history of its own.
};

class RaceFinder {
public:
    AccessOrder& order() { return order_; }

    /// Records the access, and returns an earlier one that it races with. The memory of a group
    /// has no past in other groups.
    std::optional<Mark> add(const std::byte* address, std::size_t bytes, Mark mark, bool is_local);

    Mark last_write(const std::byte* address);

    /// For a new block of the heap, which shares no word with another.
    void forget(const void* address, std::size_t bytes);

private:
    /// The bytes of an aligned word share a history until only some of them are accessed.
    static constexpr std::size_t word_bytes = 4;

    /// Two readers are enough for one of them to differ from any writer.
    struct History {
        Mark write;
        std::array<Mark, 2> reads;
    };

    History& word_at(const std::byte* address);
    History& byte_at(const std::byte* address);
    void split(const std::byte* word);
    std::optional<Mark> update(History& history, Mark mark, bool is_local) const;

    AccessOrder order_;
    ShadowMemory words_{sizeof(History) / word_bytes};
    ShadowMemory bytes_{sizeof(History)};
};

} // namespace ulpbench::engine
