// Launches of host code, with every argument's address worked out before the timing starts.
#pragma once

#include "core/backends/host/host_code.h"

#include <deque>
#include <functional>

namespace ulpbench {

class HostCalls {
public:
    /// `address_of` gives the pointer that the code gets for a buffer. The launches must outlive
    /// this object.
    HostCalls(const HostCode& code, const std::vector<BoundLaunch>& launches,
              const std::function<void*(Buffer&)>& address_of);

    /// Calls the entries in order, `repeats` times over.
    void run(std::size_t repeats) const;

private:
    struct Bound {
        decltype(HostEntry::invoke) invoke;
        std::vector<void*>
            arguments; ///< The address of each value, or of a pointer in `pointers_`.
    };

    std::deque<void*> pointers_;
    std::vector<Bound> calls_;
};

} // namespace ulpbench
