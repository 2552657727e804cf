#include "core/arrays/array_memory.h"

#include "core/base/mapped_file.h"
#include "core/base/pages.h"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace ulpbench {

struct ArrayMemory::Mapping {
    std::unique_ptr<MappedFile> file;
    std::size_t offset = 0;
    std::atomic<bool> may_differ = false; ///< From the file. Threads write parts side by side.
    std::shared_ptr<std::byte> pages;     ///< In place of a file.
};

// Fresh pages are zero already, and cost nothing until a thread writes them.
ArrayMemory::ArrayMemory(std::size_t count) {
    constexpr std::size_t least_mapped_bytes = std::size_t{16} << 20;
    if (count < least_mapped_bytes) {
        own_.resize(count);
        return;
    }
    mapping_ = std::make_shared<Mapping>();
    mapping_->may_differ = true;
    mapping_->pages = allocate_fenced(count);
    mapped_ = {mapping_->pages.get(), count};
}

ArrayMemory::ArrayMemory(std::unique_ptr<MappedFile> file, std::size_t offset)
    : mapping_(std::make_shared<Mapping>()), mapped_(file->bytes().subspan(offset)) {
    mapping_->file = std::move(file);
    mapping_->offset = offset;
}

ArrayMemory::ArrayMemory(const ArrayMemory& other) {
    const bool is_as_file = other.mapping_ && !other.mapping_->may_differ;
    if (auto file = is_as_file ? other.mapping_->file->map_again() : nullptr) {
        *this = ArrayMemory(std::move(file), other.mapping_->offset);
    } else {
        *this = ArrayMemory(other.bytes().size());
        std::ranges::copy(other.bytes(), bytes().begin());
    }
}

std::span<std::byte> ArrayMemory::mapped_for_writing() {
    if (!mapping_->may_differ) {
        mapping_->may_differ = true;
    }
    return mapped_;
}

bool ArrayMemory::operator==(const ArrayMemory& other) const {
    const std::span<const std::byte> mine = bytes();
    const std::span<const std::byte> theirs = other.bytes();
    return mine.size() == theirs.size() &&
           (mine.empty() || std::memcmp(mine.data(), theirs.data(), mine.size()) == 0);
}

} // namespace ulpbench
