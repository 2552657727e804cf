// The bytes of an array: its own, or those of a mapped file, which a copy maps again.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace ulpbench {

class MappedFile;

class ArrayMemory {
public:
    ArrayMemory() = default;
    /// Filled with zeros.
    explicit ArrayMemory(std::size_t count);
    /// The file from `offset` to its end.
    ArrayMemory(std::unique_ptr<MappedFile> file, std::size_t offset);

    ArrayMemory(const ArrayMemory& other);
    ArrayMemory& operator=(const ArrayMemory& other) { return *this = ArrayMemory(other); }
    ArrayMemory(ArrayMemory&&) = default;
    ArrayMemory& operator=(ArrayMemory&&) = default;
    ~ArrayMemory() = default;

    std::span<const std::byte> bytes() const {
        return mapping_ ? std::span<const std::byte>(mapped_) : std::span(own_);
    }
    std::span<std::byte> bytes() { return mapping_ ? mapped_for_writing() : std::span(own_); }

    bool operator==(const ArrayMemory& other) const;

private:
    struct Mapping;
    std::span<std::byte> mapped_for_writing();

    std::vector<std::byte> own_;
    std::shared_ptr<Mapping> mapping_;
    std::span<std::byte> mapped_;
};

} // namespace ulpbench
