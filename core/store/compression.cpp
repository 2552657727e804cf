#include "core/store/compression.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <zstd.h>

#include <memory>

namespace ulpbench {
namespace {

std::size_t checked_zstd(std::size_t result) {
    if (ZSTD_isError(result) != 0) {
        throw Error(ErrorCode::protocol, lower_case(ZSTD_getErrorName(result)));
    }
    return result;
}

} // namespace

std::string compress(std::string_view bytes) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                       ZSTD_freeCCtx);
    checked_zstd(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1));
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    frame.resize(checked_zstd(
        ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size())));
    return frame;
}

std::string decompress(std::string_view frame) {
    const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN ||
        ZSTD_findFrameCompressedSize(frame.data(), frame.size()) != frame.size()) {
        throw Error(ErrorCode::protocol, "its compressed data is cut short or overwritten");
    }
    if (size > unpacked_limit) {
        throw Error(ErrorCode::protocol, "it unpacks to more than the limit of " +
                                             format_bytes(static_cast<double>(unpacked_limit)));
    }
    std::string bytes(size, '\0');
    checked_zstd(ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()));
    return bytes;
}

} // namespace ulpbench
