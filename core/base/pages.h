// Memory straight from the operating system, fenced so that a stray access faults at once.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace ulpbench {

/// Zeroed and page-aligned, with a megabyte that cannot be touched on either side.
/// Throws std::bad_alloc.
std::shared_ptr<std::byte> allocate_fenced(std::size_t bytes);

/// Zeroed, for a large range of which little is used: only the small pages that are written to
/// take memory. Throws std::bad_alloc.
std::shared_ptr<std::byte> allocate_sparse(std::size_t bytes);

/// Zeroes part of such memory, so that its whole pages take none again.
void zero_sparse(std::span<std::byte> range);

} // namespace ulpbench
