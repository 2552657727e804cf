#include "core/source/diff.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::size_t context_lines = 3;

std::string respelled(const FlatSource& source, int file) {
    const std::string& before = source.texts[file];
    std::string after;
    std::size_t copied = 0;
    for (const Token& token : source.tokens) {
        // A header that is included twice counts once.
        if (token.file == file && token.length > 0 && token.offset >= copied) {
            after.append(before, copied, token.offset - copied).append(token.text);
            copied = std::min(token.offset + token.length, before.size());
        }
    }
    return after.append(before, copied);
}

/// A respelling moves no line, so each is held to the one of its number. A search for the shortest
/// diff would take the square of the lines that differ, which may be all of them.
class LinePairs {
public:
    LinePairs(const std::string& before, const std::string& after)
        : old_(lines_of(before)), new_(lines_of(after)),
          count_(std::max(old_.size(), new_.size())) {}

    std::string hunks() const {
        std::string text;
        for (std::size_t first = next(0, true); first < count_;) {
            std::size_t end = next(first, false);
            std::size_t following = next(end, true);
            while (following < count_ && following - end <= 2 * context_lines) {
                end = next(following, false);
                following = next(end, true);
            }
            text +=
                hunk(first - std::min(first, context_lines), std::min(end + context_lines, count_));
            first = following;
        }
        return text;
    }

private:
    bool differs(std::size_t line) const {
        return line >= std::min(old_.size(), new_.size()) || old_[line] != new_[line];
    }

    std::size_t next(std::size_t line, bool differing) const {
        while (line < count_ && differs(line) != differing) {
            ++line;
        }
        return line;
    }

    std::string hunk(std::size_t first, std::size_t last) const {
        std::string text =
            fmt::format("@@ -{0},{1} +{0},{2} @@\n", first + 1, std::min(last, old_.size()) - first,
                        std::min(last, new_.size()) - first);
        const auto add = [&](char mark, const auto& lines, std::size_t line, std::size_t end) {
            for (; line < std::min(end, lines.size()); ++line) {
                text += mark + lines[line] + '\n';
            }
        };
        for (std::size_t line = first; line < last;) {
            const bool differing = differs(line);
            const std::size_t end = std::min(next(line, !differing), last);
            add(differing ? '-' : ' ', old_, line, end);
            add('+', new_, line, differing ? end : line);
            line = end;
        }
        return text;
    }

    std::vector<std::string> old_;
    std::vector<std::string> new_;
    std::size_t count_;
};

} // namespace

SourceFiles respelled_files(const FlatSource& source) {
    SourceFiles files;
    for (std::size_t file = 1; file < source.paths.size(); ++file) {
        files[source.paths[file]] = respelled(source, static_cast<int>(file));
    }
    return files;
}

std::string changes_as_diff(const FlatSource& source) {
    std::string text;
    for (std::size_t file = 0; file < source.paths.size(); ++file) {
        const std::string after = respelled(source, static_cast<int>(file));
        if (after != source.texts[file]) {
            text += fmt::format("--- {0}\n+++ {0}\n{1}", source.paths[file],
                                LinePairs(source.texts[file], after).hunks());
        }
    }
    return text;
}

} // namespace ulpbench
