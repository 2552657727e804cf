// The lines of a text file, one at a time, without holding the file in memory.
#pragma once

#include "core/arrays/files/formats.h"

namespace ulpbench {

/// Lines end in LF, CRLF or CR, and a byte-order mark is dropped.
class LineReader {
public:
    LineReader(const Path& path, const ReadOptions& options);

    /// The text is valid until the next call.
    std::optional<std::string_view> next();

    /// Of the line last read, from 1.
    int number() const { return number_; }
    /// The last line had no line end, as in a file that was cut short.
    bool ended_abruptly() const { return ended_abruptly_; }

    /// An error at the line last read.
    Error error(const std::string& message) const {
        return data_error(*options_, message, number_);
    }

private:
    bool refill();

    const ReadOptions* options_;
    OpenedFile file_;
    std::string buffer_; ///< With all line ends as LF.
    std::size_t start_ = 0;
    int number_ = 0;
    bool ended_abruptly_ = false;
};

} // namespace ulpbench
