// The list of back ends.
#pragma once

#include "core/backends/list/backend_traits.h"

namespace ulpbench {

/// Every worker can open this one beside its own, for set-up steps and f64 runs.
constexpr Backend host_backend = Backend::cpu;

/// In the order of `Backend`, which is the order that devices are listed in.
const std::vector<BackendTraits>& all_backends();

const BackendTraits& traits_of(Backend backend);
const BackendTraits& traits_of(const DeviceInfo& device);

/// The first that takes the language, for saying what a kernel needs.
Backend usual_backend(const Language& language);

} // namespace ulpbench
