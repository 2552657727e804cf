#include "core/experiment/authoring/draft.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/experiment/authoring/draft_text.h"
#include "core/experiment/file/project_files.h"
#include "core/languages/languages.h"
#include "core/source/includes.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::uintmax_t largest_drafted_source = std::uintmax_t{16} << 20;

const Language& require_language(const Path& source) {
    if (const Language* language = language_of(source)) {
        return *language;
    }
    throw Error(ErrorCode::usage, "a kernel's source ends in " + describe_source_endings(), source);
}

/// "reduce" for "reduce<real, 256>".
std::string without_arguments(const std::string& entry) {
    return std::string(trimmed(std::string_view(entry).substr(0, entry.find('<'))));
}

DeclaredKernel choose_kernel(const Path& source, const std::string& entry,
                             const ListKernels& list) {
    const std::vector<DeclaredKernel> kernels = kernels_in(source, list);
    const std::string wanted = without_arguments(entry);
    std::vector<std::string> names;
    for (const DeclaredKernel& kernel : kernels) {
        if (kernel.name == wanted || kernel.name.ends_with("::" + wanted)) {
            return kernel;
        }
        if (!contains(names, kernel.name)) {
            names.push_back(kernel.name);
        }
    }
    if (!entry.empty()) {
        throw Error(ErrorCode::usage,
                    fmt::format("there is no kernel '{}'{}", wanted, suggestion(wanted, names)),
                    source);
    }
    if (names.size() > 1) {
        throw Error(ErrorCode::usage, fmt::format("it has {} kernels", names.size()), source)
            .with({Remedy::Kind::choose_entry, fmt::format("{}", fmt::join(names, ", "))});
    }
    return kernels.front();
}

} // namespace

std::vector<DeclaredKernel> kernels_in(const Path& source, const ListKernels& list) {
    const Language& language = require_language(source);
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(source, unreadable)) {
        throw Error(ErrorCode::usage, "there is no such file", source);
    }
    const auto read = [&](const std::string& path) -> std::optional<std::string> {
        const Path file = source.parent_path() / path;
        if (!std::filesystem::is_regular_file(file, unreadable)) {
            return std::nullopt;
        }
        return read_text(file, largest_drafted_source);
    };
    const std::string name = source.filename();
    auto kernels = list({name, collect_sources(name, {}, read)});
    if (kernels.empty()) {
        throw Error(ErrorCode::usage,
                    fmt::format("no {} was found. If a macro from the command line declares or "
                                "enables it, write the experiment by hand, with 'defines'",
                                language.traits().kernel_noun),
                    source);
    }
    return kernels;
}

std::string draft_experiment(const Path& source, const std::string& entry, const Path& destination,
                             const ListKernels& list) {
    const DeclaredKernel kernel = choose_kernel(source, entry, list);
    const Path folder = std::filesystem::absolute(destination).parent_path();
    // The file's own name is kept, since the target of a link may have another ending.
    const Path path =
        std::filesystem::proximate(std::filesystem::absolute(source).parent_path(), folder) /
        source.filename();
    return draft_text(kernel, require_language(source), normal_path(path), entry);
}

Path draft_path(const Path& source, const std::string& entry) {
    const std::string name = without_arguments(entry);
    const std::string stem = name.substr(name.rfind(':') + 1);
    return source.parent_path() / ((is_identifier(stem) ? stem : source.stem().string()) + ".toml");
}

void save_draft(const Path& source, const std::string& entry, const Path& destination,
                const ListKernels& list) {
    const std::string text = draft_experiment(source, entry, destination, list);
    std::error_code unreadable;
    if (std::filesystem::exists(destination, unreadable)) {
        throw Error(ErrorCode::usage, "this file exists; remove it, or choose another name",
                    destination);
    }
    if (lower_case(destination.extension().string()) != ".toml") {
        throw Error(ErrorCode::usage, "an experiment's name must end in .toml", destination);
    }
    std::filesystem::create_directories(destination.parent_path(), unreadable);
    write_file(destination, text);
}

} // namespace ulpbench
