// Content hashes (XXH3, 128 bits) for cache keys and for telling files apart. Not for security.
#pragma once

#include "core/base/files.h"

#include <memory>
#include <span>

namespace ulpbench {

constexpr std::size_t hash_digits = 32;

class Hasher {
public:
    Hasher();

    /// Each piece counts with its length, so ("ab", "c") and ("a", "bc") differ.
    Hasher& add(std::string_view piece);
    Hasher& add(std::span<const std::byte> piece);

    /// In hexadecimal digits.
    std::string hex() const;

private:
    std::shared_ptr<void> state_;
};

std::string hash_of(std::string_view bytes);

/// Equal to `hash_of` its contents, without holding them in memory.
std::string hash_of_file(const Path& path);

} // namespace ulpbench
