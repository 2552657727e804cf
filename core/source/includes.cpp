#include "core/source/includes.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/source/tokens.h"

namespace ulpbench {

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
                            const std::vector<std::string>& include_folders,
                            const ReadSource& read) {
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
    add(path);
    while (!unread.empty()) {
        if (files.size() > most_files) {
            throw Error(ErrorCode::experiment, "it includes more than 2000 local headers", path);
        }
        const std::string from = std::move(unread.back());
        unread.pop_back();
        const Tokens tokens = tokenize(files.at(from));
        for (std::size_t index = 0; index + 2 < tokens.size(); ++index) {
            if (tokens[index].starts_line && tokens[index] == "#" &&
                tokens[index + 1] == "include") {
                std::ranges::find_if(
                    include_candidates(tokens[index + 2].text, from, include_folders), add);
            }
        }
    }
    return files;
}

} // namespace ulpbench
