#include "core/base/pages.h"

#include <sys/mman.h>

namespace ulpbench {

std::shared_ptr<std::byte> allocate_fenced(std::size_t bytes) {
    constexpr std::size_t fence = std::size_t{1} << 20;
    const std::size_t whole = bytes + 2 * fence;
    void* start = mmap(nullptr, whole, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        throw std::bad_alloc();
    }
    std::shared_ptr<std::byte> memory(static_cast<std::byte*>(start) + fence,
                                      [start, whole](std::byte*) { munmap(start, whole); });
    if (mprotect(memory.get(), bytes, PROT_READ | PROT_WRITE) != 0) {
        throw std::bad_alloc();
    }
    // Large pages, as NumPy asks for too, keep address translation out of the timings.
    madvise(memory.get(), bytes, MADV_HUGEPAGE);
    return memory;
}

} // namespace ulpbench
