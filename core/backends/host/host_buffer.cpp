#include "core/backends/host/host_code.h"

#include "core/base/pages.h"

namespace ulpbench {

HostBuffer::HostBuffer(std::size_t bytes, std::size_t guard_bytes)
    : memory_(allocate_fenced(bytes + 2 * guard_bytes)), data_(memory_.get() + guard_bytes),
      bytes_(bytes) {}

void HostBuffer::write(std::ptrdiff_t offset, std::span<const std::byte> bytes) {
    std::copy_n(bytes.data(), bytes.size(), data_ + offset); // GCC 12's ranges::copy is no memmove.
}

void HostBuffer::read(std::ptrdiff_t offset, std::span<std::byte> bytes) {
    std::copy_n(data_ + offset, bytes.size(), bytes.begin());
}

void HostBuffer::copy_from(Buffer& other) {
    other.read(0, {data_, bytes_});
}

} // namespace ulpbench
