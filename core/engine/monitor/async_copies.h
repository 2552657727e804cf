// The copies to local memory that each work-item has started, and has not yet waited for.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <vector>

namespace ulpbench::engine {

class AsyncCopies {
public:
    struct Copy {
        std::byte* to = nullptr;
        std::size_t bytes = 0;
        int site = 0;
    };

    void clear() { batches_.clear(); }

    // For the work-item that is running.
    void add(Copy copy) { own().back().push_back(copy); }
    void commit() { own().emplace_back(); }
    /// Removes and returns those of all committed batches but the newest `kept`. With a negative
    /// number it takes every copy, committed or not.
    std::vector<Copy> take(long kept);

    /// The site of a copy to this address, by any work-item, or 0.
    int site_of(const std::byte* address) const;

private:
    /// The oldest first. The last one is not committed.
    using Batches = std::deque<std::vector<Copy>>;

    Batches& own();

    std::map<std::pair<unsigned, unsigned>, Batches> batches_; ///< By group and rank.
};

} // namespace ulpbench::engine
