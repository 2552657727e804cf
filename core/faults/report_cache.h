// Reports of faults on disk, by the hash of all that they depend on.
#pragma once

#include "core/base/cache.h"
#include "core/faults/search.h"

namespace ulpbench {

class CachedReport {
public:
    /// `search` tells apart the searches of one call.
    CachedReport(const Problem& problem, const Emulation& emulation, const std::string& search);

    std::optional<FaultReport> load() const;
    /// A cache that cannot be written only costs time, so this never fails.
    void store(const FaultReport& report) const;

private:
    Cache cache_;
    std::string key_;
};

} // namespace ulpbench
