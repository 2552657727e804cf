#include "core/engine/module/dispatch.h"

#include "core/engine/module/memory.h"
#include "core/results/local_names.h"

namespace ulpbench::engine {

Dispatch::Dispatch(const BoundLaunch& launch, const CompiledKernel& kernel)
    : call(kernel.entries.at(launch.entry).call), words(2 * launch.arguments.size()),
      local_arrays(kernel.local_arrays) {
    const Geometry& geometry = launch.geometry;
    std::size_t local_bytes = 0;
    if (!local_arrays.empty()) {
        local_bytes =
            local_arrays.back().start + (local_arrays.back().bytes = geometry.shared_bytes);
    }
    const std::size_t gap = kernel.monitor ? local_memory_gap : 0;
    for (const BoundArgument& argument : launch.arguments) {
        std::uintptr_t& word = words[arguments.size()];
        if (argument.buffer != nullptr) {
            word = reinterpret_cast<std::uintptr_t>(address_for_kernel(*argument.buffer));
        } else if (argument.value.empty()) {
            word = (local_bytes + gap + 127) / 128 * 128;
            local_bytes = word + argument.local_bytes;
            local_arrays.push_back({Region::Kind::local, local_argument_name(arguments.size()),
                                    word, argument.local_bytes});
        }
        arguments.push_back(argument.value.empty() ? static_cast<void*>(&word)
                                                   : const_cast<std::byte*>(argument.value.data()));
    }
    // The kernel of a shader also takes the size of each buffer, and others look no further.
    for (const BoundArgument& argument : launch.arguments) {
        if (argument.buffer != nullptr) {
            arguments.push_back(
                &(words[arguments.size()] = static_cast<HostBuffer&>(*argument.buffer).size()));
        }
    }
    shape.dimensions = geometry.dimensions;
    shape.items = 1;
    shape.local_bytes = local_bytes;
    shape.dynamic_local_bytes = geometry.shared_bytes;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        shape.items *= shape.local_size[axis] = geometry.local.at(axis);
        groups *= shape.groups[axis] = geometry.global.at(axis) / geometry.local.at(axis);
    }
}

} // namespace ulpbench::engine
