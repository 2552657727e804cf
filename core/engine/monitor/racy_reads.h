// The reads that raced in one run, kept so that a later run can give them other values.
#pragma once

#include "core/engine/monitor.h"
#include "core/engine/monitor/regions.h"
#include "resources/engine/work_item.h"

#include <optional>

namespace ulpbench::engine {

class RacyReads {
public:
    /// The same in every run of a call.
    struct Identity {
        Identity(int at_site, const WorkItem& item, const Located& place, const std::byte* address);

        int site;
        std::uint64_t reader = 0;
        std::size_t offset = 0; ///< 0 in memory that lies elsewhere in each run.

        auto operator<=>(const Identity&) const = default;
    };

    /// The fault that a read was counted under.
    using Race = std::pair<FaultKind, int>;

    /// Of a race that happens often it keeps a sample.
    void add(Identity access, std::size_t bytes, Race race);
    std::optional<Race> find(const Identity& access, std::size_t bytes) const;

private:
    std::map<Identity, Race> by_byte_;
    std::map<Race, std::size_t> counts_;
};

} // namespace ulpbench::engine
