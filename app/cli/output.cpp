#include "app/cli/output.h"

#include "core/base/terminal.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

namespace ulpbench::cli {
namespace {

std::string wrapped(const std::string& text, std::size_t columns) {
    std::string lines;
    std::size_t length = 0;
    for (const std::string& word : split(text, ' ')) {
        if (length > 0) {
            const bool fits = length + 1 + word.size() <= columns;
            lines += fits ? " " : "\n  ";
            length = fits ? length + 1 : 0;
        }
        lines += word;
        length += word.size();
    }
    return lines;
}

} // namespace

void print_text(const std::string& text) {
    if (std::fputs(printable(text).c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
        throw Error(ErrorCode::system, "standard output cannot be written; the disk may be full");
    }
}

void print_json(const Json& json) {
    print_text(json_text(json));
}

void print_error_json(const Error& failure) {
    std::fputs(json_text(to_json(failure)).c_str(), stdout);
}

void print_sentences(const std::vector<Sentence>& sentences) {
    const std::optional<std::size_t> columns = terminal_columns(stdout);
    for (const Sentence& sentence : sentences) {
        const bool is_alarm = sentence.tone == Tone::problem || sentence.tone == Tone::warning;
        const std::string text = columns ? wrapped(sentence.text, *columns - 3) : sentence.text;
        print_text((is_alarm ? "! " : "- ") + text + "\n");
    }
}

void print_note(const std::string& line) {
    std::fputs((printable(line) + "\n").c_str(), stderr);
}

} // namespace ulpbench::cli
