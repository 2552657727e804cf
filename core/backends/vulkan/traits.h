// What the Vulkan back end states about its devices.
#pragma once

#include "core/backends/list/backend_traits.h"
#include "core/base/error.h"
#include "core/base/shared_library.h"
#include "core/languages/glsl/glsl.h"

namespace ulpbench::vulkan {

constexpr const char* loader_name = "libvulkan.so.1";

inline void require_loader(const Driver& /*driver*/) {
    try {
        const SharedLibrary loader({loader_name});
    } catch (const Error& failure) {
        throw Error(ErrorCode::no_device,
                    std::string("there is no Vulkan loader (") + failure.what() + ")");
    }
}

inline BackendTraits traits() {
    return {
        .backend = Backend::vulkan,
        .label = "Vulkan",
        .languages = {&glsl_language()},
        .has_transfers = true,
        .batch_s = 250e-6, // A submission and its timestamps cost some microseconds.
        .compiles_at_first_launch = true,
        .group_memory = "shared",
        .before_loading = require_loader,
        .if_not_built = "Ulpbench was built without Vulkan; install libvulkan-dev and build again",
    };
}

} // namespace ulpbench::vulkan
