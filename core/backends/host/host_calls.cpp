#include "core/backends/host/host_calls.h"

namespace ulpbench {

HostCalls::HostCalls(const HostCode& code, const std::vector<BoundLaunch>& launches,
                     const std::function<void*(Buffer&)>& address_of) {
    for (const BoundLaunch& launch : launches) {
        Bound& call = calls_.emplace_back(Bound{code.entry(launch.entry).invoke});
        for (const BoundArgument& argument : launch.arguments) {
            if (argument.buffer != nullptr) {
                call.arguments.push_back(&pointers_.emplace_back(address_of(*argument.buffer)));
            } else {
                call.arguments.push_back(const_cast<std::byte*>(argument.value.data()));
            }
        }
    }
}

void HostCalls::run(std::size_t repeats) const {
    for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
        for (const Bound& call : calls_) {
            call.invoke(call.arguments.data(), nullptr);
        }
    }
}

} // namespace ulpbench
