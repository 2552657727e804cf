#include "core/experiment/authoring/draft.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/experiment/authoring/drafting/guess.h"
#include "core/experiment/authoring/drafting/learn.h"
#include "core/experiment/authoring/drafting/python_draft.h"
#include "core/experiment/authoring/drafting/text.h"
#include "core/experiment/plan/struct_members.h"
#include "core/languages/languages.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// "reduce" for "reduce<real, 256>".
std::string without_arguments(const std::string& entry) {
    return std::string(trimmed(std::string_view(entry).substr(0, entry.find('<'))));
}

FoundKernel choose_kernel(const std::vector<FoundKernel>& kernels, const Path& source,
                          const std::string& entry) {
    const std::string wanted = without_arguments(entry);
    // With no entry, a kernel that needs no define is the one that the file is about.
    const bool has_plain = !kernels.front().is_hidden && entry.empty();
    std::vector<std::string> names;
    std::size_t plain = 0;
    for (const FoundKernel& found : kernels) {
        const std::string& name = found.declared.name;
        if (name == wanted || name.ends_with("::" + wanted)) {
            return found;
        }
        if (!contains(names, name)) {
            names.push_back(name);
            plain += found.is_hidden ? 0 : 1;
        }
    }
    if (!entry.empty()) {
        throw Error(ErrorCode::usage,
                    fmt::format("there is no kernel '{}'{}", wanted, suggestion(wanted, names)),
                    source);
    }
    if ((has_plain ? plain : names.size()) > 1) {
        throw Error(ErrorCode::usage, fmt::format("it has {} kernels", names.size()), source)
            .with({Remedy::Kind::choose_entry, fmt::format("{}", fmt::join(names, ", "))});
    }
    return kernels.front();
}

/// A template's parameters have their types only in an instance.
void take_instance(FoundKernel& found, const std::string& entry, const ListKernels& list) {
    if (entry.find('<') == std::string::npos) {
        return;
    }
    ListKernelsJob job = found.build;
    job.entries = {found.declared.name + entry.substr(entry.find('<'))};
    if (DeclaredKernel instance = list(job).at(0); !instance.name.empty()) {
        found.variables_keep_types =
            instance.written_width && is_generic_in(found.declared, *instance.written_width);
        found.declared = std::move(instance);
    }
}

/// A file that is there already serves if it has the same text.
void write_embedded_source(const FoundKernel& found, const Path& folder) {
    const Path file = folder / found.build.path;
    const std::string& text = found.build.files.at(found.build.path);
    std::error_code unreadable;
    if (std::filesystem::exists(file, unreadable) && read_text(file) != text) {
        throw Error(ErrorCode::usage,
                    "the kernel's text would replace this file; remove it, or write the experiment "
                    "to another folder",
                    file);
    }
    std::filesystem::create_directories(folder, unreadable);
    write_file(file, text);
}

} // namespace

std::vector<DeclaredKernel> kernels_in(const Path& source, const ListKernels& list) {
    std::vector<DeclaredKernel> kernels;
    for (FoundKernel& found :
         find_kernels(source, std::filesystem::absolute(source).parent_path(), list, {})) {
        kernels.push_back(std::move(found.declared));
    }
    return kernels;
}

DraftedExperiment draft_experiment(const Path& source, const std::string& entry,
                                   const Path& destination, const ListKernels& list,
                                   const DraftOptions& options) {
    const Path folder = std::filesystem::absolute(destination).parent_path();
    FoundKernel found = choose_kernel(
        find_kernels(source, folder, list, options, without_arguments(entry)), source, entry);
    if (language_of(found.build.path)->traits().is_interpreted()) {
        return draft_for_python(found);
    }
    take_instance(found, entry, list);
    Draft draft = guess_draft(found, entry);
    if (options.watch) {
        learn_by_running(draft, options.watch);
    }
    require_result(draft);
    if (found.is_embedded) {
        write_embedded_source(found, folder);
    }
    return {draft_text(draft), all_notes(draft)};
}

Path draft_path(const Path& source, const std::string& entry) {
    const std::string name = without_arguments(entry);
    const std::string stem = name.substr(name.rfind(':') + 1);
    return source.parent_path() / ((is_identifier(stem) ? stem : source.stem().string()) + ".toml");
}

std::vector<std::string> save_draft(const Path& source, const std::string& entry,
                                    const Path& destination, const ListKernels& list,
                                    const DraftOptions& options) {
    std::error_code unreadable;
    if (std::filesystem::exists(destination, unreadable)) {
        throw Error(ErrorCode::usage, "this file exists; remove it, or choose another name",
                    destination);
    }
    if (lower_case(destination.extension().string()) != ".toml") {
        throw Error(ErrorCode::usage, "an experiment's name must end in .toml", destination);
    }
    DraftedExperiment drafted = draft_experiment(source, entry, destination, list, options);
    std::filesystem::create_directories(destination.parent_path(), unreadable);
    write_file(destination, drafted.text);
    return std::move(drafted.notes);
}

} // namespace ulpbench
