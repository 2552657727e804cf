#include "core/source/diagnostics.h"

#include "core/base/text.h"

#include <charconv>
#include <iomanip>
#include <sstream>

namespace ulpbench {
namespace {

/// Takes `separator` and a number off the end of `text`; 0 if they are not there.
int take_number(std::string_view& text, char separator) {
    const std::size_t start = text.rfind(separator);
    int number = 0;
    const char* end = text.data() + text.size();
    if (start == text.npos || std::from_chars(text.data() + start + 1, end, number).ptr != end ||
        number == 0) {
        return 0;
    }
    text = text.substr(0, start);
    return number;
}

/// "file:3:6", "file:3" or NVRTC's "file(3)". Leaves the diagnostic alone if it is none of them.
bool read_place(std::string_view place, Diagnostic& diagnostic) {
    // PoCL adds where a macro's token was spelled.
    place = place.substr(0, place.find(" <Spelling="));
    const bool bracketed = place.ends_with(')');
    place.remove_suffix(bracketed ? 1 : 0);
    const int last = take_number(place, bracketed ? '(' : ':');
    if (last == 0) {
        return false;
    }
    const int before = bracketed ? 0 : take_number(place, ':');
    diagnostic.file = place;
    diagnostic.line = before > 0 ? before : last;
    diagnostic.column = before > 0 ? last : 0;
    return true;
}

std::optional<Diagnostic> read_diagnostic(std::string_view line) {
    // The linker names no severity, and the compiler then says only that it failed.
    if (const std::size_t linker = line.find("/ld: ");
        linker != line.npos && line.find("warning") == line.npos) {
        return Diagnostic{.message = "the linker says: " + std::string(line.substr(linker + 5))};
    }
    std::size_t previous = 0;
    for (std::size_t colon = line.find(": "); colon != line.npos;
         previous = colon + 2, colon = line.find(": ", previous)) {
        std::string_view word = line.substr(previous, colon - previous);
        word = word.substr(0, word.find(" #")); // "warning #177-D"
        const auto severity = word == "fatal error" || word == "catastrophic error"
                                  ? Severity::error
                                  : from_name<Severity>(word);
        if (!severity) {
            continue;
        }
        Diagnostic diagnostic{.severity = *severity};
        std::string_view message = line.substr(colon + 2);
        if (previous > 0) {
            read_place(line.substr(0, previous - 2), diagnostic);
        } else if (read_place(message.substr(0, message.find(": ")), diagnostic)) {
            message.remove_prefix(std::min(message.find(": "), message.size() - 2) + 2);
        }
        diagnostic.message = trimmed(message);
        return diagnostic;
    }
    return std::nullopt;
}

std::string_view source_line(const SourceFiles& files, const Diagnostic& diagnostic) {
    const auto file = files.find(diagnostic.file);
    std::string_view text = file == files.end() ? std::string_view() : file->second;
    for (int line = 1; line < diagnostic.line && !text.empty(); ++line) {
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return text.substr(0, text.find('\n'));
}

/// The "file:line" that the last directive before a line of the text gives it.
std::string directed_place(std::string_view text, int wanted) {
    std::string file = "<kernel>";
    int directed = 1;
    for (int line = 1; line < wanted && !text.empty(); ++line, ++directed) {
        if (text.starts_with("#line ")) {
            std::istringstream directive(std::string(text.substr(6, text.find('\n') - 6)));
            directive >> directed >> std::quoted(file);
            --directed;
        }
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return file + ":" + std::to_string(directed);
}

} // namespace

std::string with_directed_places(std::string_view log, std::string_view text) {
    constexpr std::string_view mark = "<kernel>:";
    std::string mended;
    for (std::size_t at = log.find(mark); at != log.npos; at = log.find(mark)) {
        int line = 0;
        const char* end = std::from_chars(log.data() + at + mark.size(), log.end(), line).ptr;
        mended += log.substr(0, at);
        mended += line > 0 ? directed_place(text, line) : std::string(mark);
        log = {end, log.end()};
    }
    return mended.append(log);
}

std::vector<Diagnostic> parse_diagnostics(std::string_view log, const SourceFiles& files) {
    // Warnings stop earlier, so that a flood of them hides no error.
    constexpr std::size_t most_warnings = 300;
    constexpr std::size_t most_diagnostics = 400;
    constexpr std::size_t longest_line = 2000;
    std::vector<Diagnostic> found;
    while (!log.empty() && found.size() < most_diagnostics) {
        const std::string_view line = log.substr(0, log.find('\n'));
        log.remove_prefix(std::min(line.size() + 1, log.size()));
        if (trimmed(line) == "^" && !found.empty() && found.back().column == 0) {
            // NVRTC quotes the line two blanks in.
            found.back().column = std::max(static_cast<int>(line.find('^')) - 1, 1);
        } else if (!line.starts_with(' ')) {
            auto diagnostic = read_diagnostic(line.substr(0, longest_line));
            if (diagnostic &&
                (diagnostic->severity == Severity::error || found.size() < most_warnings)) {
                found.push_back(std::move(*diagnostic));
            }
        }
    }
    for (Diagnostic& diagnostic : found) {
        if (diagnostic.line > 0 && diagnostic.column == 0) {
            const std::size_t start = source_line(files, diagnostic).find_first_not_of(" \t");
            diagnostic.column = start == std::string_view::npos ? 1 : static_cast<int>(start) + 1;
        }
    }
    return found;
}

} // namespace ulpbench
