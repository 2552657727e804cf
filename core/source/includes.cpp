#include "core/source/includes.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/source/tokens.h"

namespace ulpbench {
namespace {

/// Adds what could be a header's name: a string, <a/b.h>, or the a/b.h that "#" would quote.
void add_names(const Tokens& tokens, TokenRange range, std::vector<std::string>& names) {
    for (std::size_t first = range.first; first < range.last;) {
        std::size_t last = first + 1;
        while (!tokens[first].is_in("( ) ,") && last < range.last && !tokens[last].spaced &&
               !tokens[last].is_in("( ) ,")) {
            ++last;
        }
        const std::string name = spelled(tokens, {first, last});
        if (name.starts_with('"') || name.starts_with('<')) {
            names.push_back(name);
        } else if (name.find('.') != name.npos && tokens[first].kind != Token::Kind::number) {
            names.push_back('"' + name + '"');
        }
        first = last;
    }
}

/// Adds the headers that a file's directives name outright, and to `possible` those that its macros
/// may. Returns whether a macro names one.
bool add_headers(const Tokens& tokens, std::vector<std::string>& headers,
                 std::vector<std::string>& possible) {
    bool is_computed = false;
    for (std::size_t index = 1; index < tokens.size(); ++index) {
        if (!tokens[index].in_directive) {
            continue;
        }
        const bool is_name = tokens[index - 1] == "#" && tokens[index - 1].starts_line;
        if (is_name && tokens[index] == "include") {
            add_names(tokens, {index + 1, directive_end(tokens, index)}, headers);
            is_computed = is_computed || at(tokens, index + 1).is_word();
        } else if (is_name && tokens[index] == "define") {
            add_names(tokens, {index + 2, directive_end(tokens, index)}, possible);
        } else if (tokens[index] == "__has_include" && at(tokens, index + 1) == "(") {
            add_names(tokens, {index + 2, closing(tokens, index + 1)}, headers);
        }
    }
    return is_computed;
}

} // namespace

std::vector<std::string> include_candidates(std::string_view header, const std::string& from,
                                            const std::vector<std::string>& include_folders) {
    if (header.size() < 3 || (header[0] != '"' && header[0] != '<')) {
        return {};
    }
    std::string name(header.substr(1, header.size() - 2));
    std::ranges::replace(name, '\\', '/');
    std::vector<Path> folders(include_folders.begin(), include_folders.end());
    // Projects that write <local.h> are built with their own folder on the include path.
    folders.insert(header[0] == '"' ? folders.begin() : folders.end(), Path(from).parent_path());
    std::vector<std::string> candidates;
    for (const Path& folder : folders) {
        std::string candidate = (folder / name).lexically_normal().string();
        // A local "math.h" that includes <math.h> means the system's.
        if (candidate != from || header[0] == '"') {
            candidates.push_back(std::move(candidate));
        }
    }
    return candidates;
}

SourceFiles collect_sources(const std::string& path,
                            const std::vector<std::string>& include_folders, const ReadSource& read,
                            const std::vector<std::string>& defines) {
    constexpr std::size_t most_files = 2000;
    SourceFiles files;
    std::vector<std::string> unread;
    const auto add = [&](const std::string& candidate) {
        if (files.contains(candidate)) {
            return true;
        }
        auto text = read(candidate);
        if (text) {
            files.emplace(candidate, std::move(*text));
            unread.push_back(candidate);
        }
        return text.has_value();
    };
    const auto add_all = [&](const std::vector<std::string>& headers, const std::string& from) {
        for (const std::string& header : headers) {
            std::ranges::find_if(include_candidates(header, from, include_folders), add);
        }
    };
    std::vector<std::string> possible;
    for (const std::string& value : defines) {
        const Tokens tokens = tokenize(value);
        add_names(tokens, {0, tokens.size()}, possible);
    }
    std::vector<std::string> computing; // the files that include by a macro
    add(path);
    while (!unread.empty()) {
        if (files.size() > most_files) {
            throw Error(ErrorCode::experiment, "it includes more than 2000 local headers", path);
        }
        const std::string from = std::move(unread.back());
        unread.pop_back();
        std::vector<std::string> headers;
        if (add_headers(tokenize(files.at(from)), headers, possible)) {
            computing.push_back(from);
        }
        add_all(headers, from);
        for (std::size_t index = 0; index < computing.size() && unread.empty(); ++index) {
            add_all(possible, computing[index]);
        }
    }
    return files;
}

} // namespace ulpbench
