#include "core/source/flatten.h"

#include "core/base/error.h"
#include "core/source/includes.h"

#include <fmt/format.h>
#include <set>

namespace ulpbench {
namespace {

/// Whether all of the file stands between "#ifndef X", "#define X" and their "#endif".
bool has_include_guard(const Tokens& tokens) {
    if (at(tokens, 1) != "ifndef" || at(tokens, 4) != "define" ||
        tokens[2].text != at(tokens, 5).text) {
        return false;
    }
    int depth = 0;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        if (tokens[index].starts_line && tokens[index] == "#") {
            depth += static_cast<int>(at(tokens, index + 1).is_in("if ifdef ifndef"));
            depth -= static_cast<int>(at(tokens, index + 1) == "endif");
            if (depth == 0) {
                return directive_end(tokens, index) == tokens.size();
            }
        }
    }
    return false;
}

bool has_pragma_once(const Tokens& tokens) {
    for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
        if (tokens[index].in_directive && tokens[index] == "pragma" &&
            tokens[index + 1] == "once") {
            return true;
        }
    }
    return false;
}

class Flattener {
public:
    Flattener(const KernelSource& source, const ComputedIncludes& computed)
        : source_(source), computed_(computed) {
        std::string defines;
        for (const auto& [name, value] : source.defines) {
            std::string line = fmt::format("#define {} {}", name, value);
            std::ranges::replace(line, '\n', ' ');
            defines += line + '\n';
        }
        flat_ = {{"defines"}, {defines}, tokenize(defines)};
        file_number(source.path); // It keeps the first number, whatever comes before it.
        for (const std::string& header : source.forced_headers) {
            add_file(header, false);
        }
        add_file(source.path, false);
    }

    FlatSource take() { return std::move(flat_); }

private:
    int file_number(const std::string& path) {
        const auto found = std::find(flat_.paths.begin() + 1, flat_.paths.end(), path);
        const auto number = static_cast<int>(found - flat_.paths.begin());
        if (found == flat_.paths.end()) {
            flat_.paths.push_back(path);
            flat_.texts.push_back(source_.files.at(path));
        }
        return number;
    }

    void add_directives(const std::string& text, int file) {
        for (Token& token : tokenize(text, file)) {
            token.length = 0;
            flat_.tokens.push_back(std::move(token));
        }
    }

    void add_file(const std::string& path, bool conditional) {
        constexpr std::size_t most_tokens = 4'000'000;
        if (open_.contains(path) || settled_.contains(path)) {
            return;
        }
        if (flat_.tokens.size() > most_tokens || open_.size() > 200) {
            throw Error(ErrorCode::experiment,
                        "with its headers it has over 4 million tokens or 200 levels",
                        source_.path);
        }
        const int file = file_number(path);
        const Tokens tokens = tokenize(source_.files.at(path), file);
        const bool once = has_pragma_once(tokens);
        const bool guarded = has_include_guard(tokens);
        if ((once || guarded) && !conditional) {
            settled_.insert(path);
        }
        open_.insert(path);
        if (once) {
            add_directives(
                fmt::format("#ifndef ULPBENCH_ONCE_{0}\n#define ULPBENCH_ONCE_{0}", file), file);
        }
        add_tokens(tokens, path, static_cast<int>(conditional) - static_cast<int>(guarded));
        if (once) {
            add_directives("#endif", file);
        }
        open_.erase(path);
    }

    /// `depth` counts the conditions around the tokens, but for the file's own guard.
    void add_tokens(const Tokens& tokens, const std::string& path, int depth) {
        for (std::size_t first = 0; first < tokens.size();) {
            const std::size_t last = directive_end(tokens, first);
            const Token& name = at(tokens, tokens[first] == "#" ? first + 1 : tokens.size());
            depth += static_cast<int>(name.is_in("if ifdef ifndef"));
            depth -= static_cast<int>(name == "endif");
            const bool dropped =
                name == "line" || (name == "pragma" && at(tokens, first + 2) == "once") ||
                (name == "include" && add_header(header_at(tokens, first + 2), path, depth > 0));
            if (!dropped) {
                add_line({tokens.begin() + first, tokens.begin() + last}, path);
            }
            first = last;
        }
    }

    /// The compiler gets one text and no files, so it is told which local headers there are.
    void add_line(Tokens line, const std::string& path) {
        for (std::size_t index = 0; line[0].in_directive && index < line.size(); ++index) {
            if (line[index] != "__has_include" || at(line, index + 1) != "(") {
                continue;
            }
            const std::size_t close = closing(line, index + 1);
            if (close < line.size() && find_header(spelled(line, {index + 2, close}), path)) {
                line[index].text = "1";
                line[index].length = 0;
                line.erase(line.begin() + index + 1, line.begin() + close + 1);
            }
        }
        flat_.tokens.insert(flat_.tokens.end(), line.begin(), line.end());
    }

    std::string header_at(const Tokens& tokens, std::size_t index) {
        const auto known = computed_.find(flat_.tokens.size());
        if (!at(tokens, index).is_word() || known == computed_.end()) {
            return at(tokens, index).text;
        }
        return known->second;
    }

    std::optional<std::string> find_header(const std::string& header,
                                           const std::string& from) const {
        for (const std::string& path : include_candidates(header, from, source_.include_folders)) {
            if (source_.files.contains(path)) {
                return path;
            }
        }
        return std::nullopt;
    }

    bool add_header(const std::string& header, const std::string& from, bool conditional) {
        const auto path = find_header(header, from);
        if (path) {
            // This takes up the line's position, which what comes next must not share.
            flat_.tokens.push_back({.starts_line = true});
            add_file(*path, conditional);
        } else {
            flat_.system_headers.push_back(header);
        }
        return path.has_value();
    }

    const KernelSource& source_;
    const ComputedIncludes& computed_;
    FlatSource flat_;
    std::set<std::string> open_;
    std::set<std::string> settled_; ///< Including them again can add nothing.
};

} // namespace

FlatSource flatten(const KernelSource& source, const ComputedIncludes& computed) {
    return Flattener(source, computed).take();
}

} // namespace ulpbench
