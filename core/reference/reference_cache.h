// References on disk, by the hash of all that they depend on.
#pragma once

#include "core/base/cache.h"
#include "core/reference/compute.h"

namespace ulpbench {

class CachedReference {
public:
    /// A sample or a refusal counts only for those with the same `means`; a whole one, for all.
    CachedReference(const Problem& problem, const Emulation& emulation, Operations means);

    /// Missing unless all of it is there and intact. Throws what `store_refusal` was given.
    std::optional<Computed> load() const;

    /// A cache that cannot be written only costs time, so neither of these fails.
    void store(const Computed& computed) const;
    void store_refusal(const Error& reason) const;

private:
    std::optional<Computed> load(const std::string& key) const;

    Cache cache_;
    std::string whole_key_;
    std::string partial_key_;
    const Problem& problem_;
    const Call& call_;
};

} // namespace ulpbench
