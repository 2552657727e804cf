#include "core/source/flatten.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

class Placer {
public:
    explicit Placer(const std::vector<std::string>& paths) : paths_(paths) {}

    /// Returns where it starts.
    std::size_t add(const Token& token) {
        if (token.in_directive && !token.starts_line) {
            continue_directive(token);
        } else {
            move_to(token);
        }
        // The compiler skips a "#line" in a branch that it does not take.
        lost_ = lost_ || (token.in_directive && token.is_in("else elif endif"));
        in_directive_ = token.in_directive;
        text_ += token.text;
        for (const char c : token.text) {
            line_ += static_cast<int>(c == '\n');
            column_ = c == '\n' ? 1 : column_ + static_cast<int>((c & 0xC0) != 0x80);
        }
        return text_.size() - token.text.size();
    }

    std::size_t size() const { return text_.size(); }
    std::string finish() { return text_ + '\n'; }

private:
    void pad_to(int column) {
        text_.append(std::max(column - column_, 0), ' ');
        column_ = std::max(column, column_);
    }

    void continue_directive(const Token& token) {
        for (; line_ < token.line; ++line_) {
            text_ += " \\\n";
            column_ = 1;
        }
        if (token.spaced) {
            pad_to(std::max(token.column, column_ + static_cast<int>(column_ > 1)));
        }
    }

    void move_to(const Token& token) {
        // Restarting a line costs its length, which a generated one-line table would square.
        constexpr int longest_restarted = 400;
        const bool same_line = token.line == line_ && token.file == file_;
        // A directive between a macro's name and its bracket would keep it from expanding.
        const bool displaced = token != "(" &&
                               token.column < column_ + static_cast<int>(token.spaced) &&
                               token.column < longest_restarted;
        if (lost_ || token.file != file_ || token.line < line_ || token.line > line_ + 8 ||
            (same_line && (displaced || in_directive_ || token.in_directive))) {
            std::string path;
            for (const char c : paths_.at(token.file)) {
                path += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
            }
            text_ += fmt::format("\n#line {} \"{}\"\n", token.line, path);
            column_ = 1;
        } else if (!same_line) {
            text_.append(token.line - line_, '\n');
            column_ = 1;
        } else if (token.spaced) {
            pad_to(column_ + 1);
        }
        file_ = token.file;
        line_ = token.line;
        lost_ = false;
        pad_to(token.column);
    }

    const std::vector<std::string>& paths_;
    std::string text_;
    int file_ = 0;
    int line_ = 0;
    int column_ = 1;
    bool lost_ = true;
    bool in_directive_ = false;
};

} // namespace

std::string placed_text(const Tokens& tokens, const std::vector<std::string>& paths,
                        std::vector<std::size_t>* offsets) {
    Placer placer(paths);
    for (const Token& token : tokens) {
        const std::size_t offset = token.text.empty() ? placer.size() : placer.add(token);
        if (offsets != nullptr) {
            offsets->push_back(offset);
        }
    }
    return placer.finish();
}

} // namespace ulpbench
