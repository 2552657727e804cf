// The copies to and from local memory that each work-item has started, and has not yet waited for.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <vector>

namespace ulpbench::engine {

class AsyncCopies {
public:
    struct Copy {
        std::byte* place = nullptr; ///< In local memory.
        std::size_t bytes = 0;
        int site = 0;
        bool is_source = false;
    };

    void clear() {
        batches_.clear();
        sources_ = 0;
    }

    // For the work-item that is running.
    void add(Copy copy);
    void commit() { own().emplace_back(); }
    /// Removes and returns those of all committed batches but the newest `kept`. With a negative
    /// number it takes every copy, committed or not.
    std::vector<Copy> take(long kept);

    /// The site of a copy to this address or from it, by any work-item of the running group.
    std::optional<int> site_of(const std::byte* address, bool is_source) const;

private:
    /// The oldest first. The last one is not committed.
    using Batches = std::deque<std::vector<Copy>>;

    Batches& own();

    std::map<std::pair<unsigned, unsigned>, Batches> batches_; ///< By group and rank.
    std::size_t sources_ = 0;
};

} // namespace ulpbench::engine
