#include "core/experiment/file/header_options.h"

#include "core/source/includes.h"

#include <functional>

namespace ulpbench {
namespace {

/// Offers `take` the value of each option with one of these names, and removes those that it takes.
/// A long name has "=" before a value in the same word.
void take_options(std::vector<std::string>& options, std::initializer_list<std::string> names,
                  const std::function<bool(const std::string&)>& take) {
    std::vector<std::string> left;
    for (std::size_t at = 0; at < options.size(); ++at) {
        const std::string& word = options[at];
        const auto is_taken_as = [&](const std::string& name) {
            if (word == name) {
                const bool is_taken = at + 1 < options.size() && take(options[at + 1]);
                at += is_taken ? 1 : 0;
                return is_taken;
            }
            const std::string start = name.starts_with("--") ? name + "=" : name;
            return word.starts_with(start) && take(word.substr(start.size()));
        };
        if (std::ranges::none_of(names, is_taken_as)) {
            left.push_back(word);
        }
    }
    options = std::move(left);
}

} // namespace

void take_header_options(KernelForm& form, ProjectFiles& files) {
    take_options(form.options, {"-isystem", "-iquote", "-idirafter"}, [&](const auto& folder) {
        const bool is_local = Path(folder).is_relative();
        if (is_local) {
            form.include_folders.push_back(normal_path(folder));
        }
        return is_local;
    });
    take_options(form.options, {"-include", "--include", "--pre-include"}, [&](const auto& name) {
        // Beside the experiment, where its options are written, and then as the source would look.
        auto paths = include_candidates('"' + name + '"', form.source, form.include_folders);
        paths.insert(paths.begin(), normal_path(name));
        const auto found = std::ranges::find_if(
            paths, [&](const std::string& path) { return files.find_text(path).has_value(); });
        if (found != paths.end()) {
            form.forced_headers.push_back(*found);
        }
        return found != paths.end();
    });
}

} // namespace ulpbench
