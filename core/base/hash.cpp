#include "core/base/hash.h"

#include "core/base/error.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <cstring>
#include <fstream>

namespace ulpbench {
namespace {

std::string to_hex(XXH128_hash_t hash) {
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::shared_ptr<XXH3_state_t> new_hash_state() {
    std::shared_ptr<XXH3_state_t> state(XXH3_createState(), XXH3_freeState);
    XXH3_128bits_reset(state.get());
    return state;
}

} // namespace

Hasher::Hasher() : state_(new_hash_state()) {}

Hasher& Hasher::add(std::string_view piece) {
    return add(std::as_bytes(std::span(piece)));
}

Hasher& Hasher::add(std::span<const std::byte> piece) {
    auto* state = static_cast<XXH3_state_t*>(state_.get());
    const std::uint64_t length = piece.size();
    XXH3_128bits_update(state, &length, sizeof length);
    XXH3_128bits_update(state, piece.data(), piece.size());
    return *this;
}

std::string Hasher::hex() const {
    return to_hex(XXH3_128bits_digest(static_cast<XXH3_state_t*>(state_.get())));
}

std::string hash_of(std::string_view bytes) {
    return to_hex(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string hash_of_file(const Path& path) {
    const auto state = new_hash_state();
    std::ifstream stream(path, std::ios::binary);
    std::string block(std::size_t{1} << 20, '\0');
    while (stream) {
        stream.read(block.data(), static_cast<std::streamsize>(block.size()));
        XXH3_128bits_update(state.get(), block.data(), static_cast<std::size_t>(stream.gcount()));
    }
    if (!stream.eof()) {
        throw Error(ErrorCode::system, fmt::format("cannot read it: {}", std::strerror(errno)),
                    path.string());
    }
    return to_hex(XXH3_128bits_digest(state.get()));
}

} // namespace ulpbench
