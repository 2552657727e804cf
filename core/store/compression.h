// One zstd frame, with its size and a checksum.
#pragma once

#include <string>
#include <string_view>

namespace ulpbench {

/// The most that any frame may unpack to.
constexpr std::size_t unpacked_limit = std::size_t{1} << 30;

std::string compress(std::string_view bytes);

/// Throws `protocol` for a damaged frame, and before allocating for one that is over the limit.
std::string decompress(std::string_view frame);

} // namespace ulpbench
