#include "core/arrays/files/line_reader.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <climits>

namespace ulpbench {

LineReader::LineReader(const Path& path, const ReadOptions& options)
    : options_(&options), file_(open_data_file(path, options)) {
    if (file_.size > largest_text_file) {
        throw data_error(
            options, fmt::format("the file has {}, and the limit for text is {}; save it as .npy",
                                 format_bytes(static_cast<double>(file_.size)),
                                 format_bytes(static_cast<double>(largest_text_file))));
    }
    refill();
    const std::string_view byte_order_mark = "\xEF\xBB\xBF";
    start_ = buffer_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

bool LineReader::refill() {
    constexpr std::size_t block = std::size_t{1} << 16;
    buffer_.erase(0, std::exchange(start_, 0));
    const std::size_t old_size = buffer_.size();
    buffer_.resize(old_size + block);
    file_.stream.read(&buffer_[old_size], block);
    buffer_.resize(old_size + static_cast<std::size_t>(file_.stream.gcount()));
    if (file_.stream.bad()) {
        throw error("cannot read the file past this line");
    }
    if (buffer_.find('\0', old_size) != std::string::npos) {
        throw data_error(*options_, "this is not UTF-8 text (is it UTF-16, compressed or a "
                                    "workbook?); save it as UTF-8 text");
    }
    if (buffer_.ends_with('\r') && file_.stream.peek() == '\n') {
        buffer_.push_back(static_cast<char>(file_.stream.get()));
    }
    if (std::size_t kept = buffer_.find('\r', old_size); kept != std::string::npos) {
        for (std::size_t at = kept; at < buffer_.size(); ++at) {
            if (buffer_[at] != '\r' || buffer_[at + 1] != '\n') {
                buffer_[kept++] = buffer_[at] == '\r' ? '\n' : buffer_[at];
            }
        }
        buffer_.resize(kept);
    }
    return buffer_.size() > old_size;
}

std::optional<std::string_view> LineReader::next() {
    std::size_t end = buffer_.find('\n', start_);
    while (end == std::string::npos) {
        const std::size_t searched = buffer_.size() - start_;
        if (!refill()) {
            if (buffer_.empty()) {
                return std::nullopt;
            }
            ended_abruptly_ = true;
            buffer_.push_back('\n');
        }
        end = buffer_.find('\n', searched);
    }
    if (number_ == INT_MAX) {
        throw error("the file has too many lines; save it as .npy");
    }
    ++number_;
    const std::size_t start = std::exchange(start_, end + 1);
    return std::string_view(buffer_).substr(start, end - start);
}

} // namespace ulpbench
