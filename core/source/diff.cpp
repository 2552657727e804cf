#include "core/source/diff.h"

#include <dtl/dtl.hpp>
#include <sstream>

namespace ulpbench {
namespace {

std::vector<std::string> lines_of_text(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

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

} // namespace

std::string changes_as_diff(const FlatSource& source) {
    std::ostringstream text;
    for (std::size_t file = 0; file < source.paths.size(); ++file) {
        const std::string after = respelled(source, static_cast<int>(file));
        if (after != source.texts[file]) {
            dtl::Diff<std::string> diff(lines_of_text(source.texts[file]), lines_of_text(after));
            diff.compose();
            diff.composeUnifiedHunks();
            text << "--- " << source.paths[file] << "\n+++ " << source.paths[file] << '\n';
            diff.printUnifiedFormat(text);
        }
    }
    return text.str();
}

} // namespace ulpbench
