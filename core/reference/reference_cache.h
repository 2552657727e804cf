// References on disk, by the hash of all that they depend on.
#pragma once

#include "core/base/cache.h"
#include "core/reference/compute.h"

namespace ulpbench {

class CachedReference {
public:
    CachedReference(const Problem& problem, const Emulation& emulation, const Budget& budget);

    /// Missing unless all of it is there and intact. Throws what `store_refusal` was given.
    std::optional<Computed> load() const;

    /// A cache that cannot be written only costs time, so neither of these fails.
    void store(const Computed& computed) const;
    void store_refusal(const Error& reason) const;

private:
    void write(const std::string& name, std::initializer_list<std::string_view> pieces) const;

    Cache cache_;
    std::string key_;
    const Problem& problem_;
    const Call& call_;
};

} // namespace ulpbench
