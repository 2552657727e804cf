// Memory straight from the operating system, fenced so that a stray access faults at once.
#pragma once

#include <cstddef>
#include <memory>

namespace ulpbench {

/// Zeroed and page-aligned, with a megabyte that cannot be touched on either side.
/// Throws std::bad_alloc.
std::shared_ptr<std::byte> allocate_fenced(std::size_t bytes);

} // namespace ulpbench
