#include "core/backends/cuda/context.h"

namespace ulpbench::cuda {

Memory::Memory(const DriverApi& api, std::size_t bytes, std::size_t guard_bytes)
    : api_(api), bytes_(bytes) {
    api_.check(api_.cuMemAlloc(&whole_, bytes + 2 * guard_bytes));
    data_ = whole_ + guard_bytes;
}

Memory::~Memory() {
    api_.cuMemFree(whole_);
}

void Memory::clear() {
    api_.check(api_.cuMemsetD8(data_, 0, bytes_));
    api_.check(api_.cuStreamSynchronize(nullptr));
}

void Memory::write(std::ptrdiff_t offset, std::span<const std::byte> bytes) {
    api_.check(api_.cuMemcpyHtoD(data_ + offset, bytes.data(), bytes.size()));
    api_.check(api_.cuStreamSynchronize(nullptr));
}

void Memory::read(std::ptrdiff_t offset, std::span<std::byte> bytes) {
    api_.check(api_.cuMemcpyDtoH(bytes.data(), data_ + offset, bytes.size()));
}

void Memory::copy_from(Buffer& other) {
    api_.check(api_.cuMemcpyDtoD(data_, static_cast<Memory&>(other).data_, bytes_));
    api_.check(api_.cuStreamSynchronize(nullptr));
}

} // namespace ulpbench::cuda
