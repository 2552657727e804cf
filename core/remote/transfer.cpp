#include "core/remote/transfer.h"

#include <cstring>
#include <fstream>
#include <sstream>

namespace ulpbench {
namespace {

constexpr std::size_t delivery_bytes = std::size_t{8} << 20;
constexpr std::size_t piece_bytes = std::size_t{256} << 10;
constexpr std::streamoff most_received_bytes = std::streamoff{64} << 30;

} // namespace

void FileSender::add_text(const std::string& name, const std::string& text) {
    waiting_.emplace_back(name, std::make_unique<std::istringstream>(text));
}

void FileSender::add_file(const std::string& name, const Path& file) {
    auto stream = std::make_unique<std::ifstream>(file, std::ios::binary);
    if (!*stream) {
        throw Error(ErrorCode::data, std::string("cannot read it: ") + std::strerror(errno), file);
    }
    waiting_.emplace_back(name, std::move(stream));
}

Delivery FileSender::next() {
    Delivery delivery;
    for (std::size_t bytes = 0; !waiting_.empty() && bytes < delivery_bytes;) {
        auto& [name, stream] = waiting_.front();
        FilePiece piece{name, std::vector<std::uint8_t>(piece_bytes)};
        stream->read(reinterpret_cast<char*>(piece.bytes.data()), piece_bytes);
        piece.bytes.resize(stream->gcount());
        piece.last = !*stream;
        bytes += piece.bytes.size();
        if (delivery.pieces.emplace_back(std::move(piece)).last) {
            waiting_.pop_front();
        }
    }
    return delivery;
}

void FileReceiver::take(const Delivery& delivery,
                        const std::function<void(const Path&)>& arrived) const {
    for (const FilePiece& piece : delivery.pieces) {
        if (piece.name.find_first_not_of('.') == std::string::npos ||
            piece.name.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
            throw Error(ErrorCode::protocol, "a file arrived under a name that is not allowed");
        }
        const Path file = folder_.path() / piece.name;
        std::ofstream stream(file, std::ios::binary | std::ios::app);
        stream.write(reinterpret_cast<const char*>(piece.bytes.data()),
                     static_cast<std::streamsize>(piece.bytes.size()));
        if (stream.tellp() > most_received_bytes) {
            throw Error(ErrorCode::protocol, "a file of over 64 GiB is arriving", piece.name);
        }
        stream.close();
        if (!stream) {
            throw Error(ErrorCode::system, std::string("cannot write it: ") + std::strerror(errno),
                        file);
        }
        if (piece.last) {
            arrived(file);
        }
    }
}

} // namespace ulpbench
