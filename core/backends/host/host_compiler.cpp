#include "core/backends/host/host_compiler.h"

#include "core/backends/support.h"
#include "core/base/process.h"
#include "core/base/text.h"

#include <set>

namespace ulpbench {
namespace {

constexpr Seconds compile_limit(300);
constexpr const char* header_list = "headers.d";

using Paths = std::set<std::string>;

/// The words of rules for make, which writes "\ " for a blank, "\#" for "#" and "$$" for "$".
void add_rule_words(std::string_view rules, Paths& paths) {
    std::string word;
    for (std::size_t at = 0; at < rules.size(); ++at) {
        const std::string_view pair = rules.substr(at, 2);
        if (pair == "\\ " || pair == "\\#" || pair == "$$") {
            word += rules[++at];
        } else if (rules[at] == ' ' || rules[at] == '\n') {
            paths.insert(std::exchange(word, {}));
        } else {
            word += rules[at];
        }
    }
}

void add_if_file(const std::string& path, Paths& paths) {
    if (std::error_code none; std::filesystem::is_regular_file(path, none)) {
        paths.insert(path);
    }
}

/// Linkers print "PATH", "PATH(member)", "(PATH)member" or "-lname (PATH)".
void add_linked_files(const std::string& trace, Paths& paths) {
    for (std::string line : split(trace, '\n')) {
        add_if_file(line, paths);
        std::ranges::replace(line, ')', '(');
        for (const std::string& piece : split(line, '(')) {
            add_if_file(piece, paths);
        }
    }
}

/// Further sources, and the files of options such as "-Wl,--version-script=PATH".
void add_named_files(const std::vector<std::string>& flags, Paths& paths) {
    for (const std::string& flag : flags) {
        for (const std::string& piece : split(flag, ',')) {
            add_if_file(piece.substr(std::min(piece.find('/'), piece.size())), paths);
        }
    }
}

/// These bring in programs, options or data that neither the compiler nor the linker reports.
bool reads_unreported_files(const std::vector<std::string>& flags, const std::string& text) {
    const auto hides_files = [](const std::string& flag) {
        return flag.find('@') != std::string::npos ||
               std::ranges::any_of(std::array{"-B", "-specs", "--specs", "-wrapper", "-fplugin",
                                              "-fprofile-use", "-fauto-profile"},
                                   [&](const char* start) { return flag.starts_with(start); });
    };
    return std::ranges::any_of(flags, hides_files) || text.find(".incbin") != std::string::npos ||
           text.find(".include \\\"") != std::string::npos;
}

InputFiles compiler_inputs(const HostBuild& build, const Path& folder, const std::string& trace,
                           std::chrono::system_clock::time_point start) {
    InputFiles inputs;
    // There is no list if the user's options ask for one of their own.
    if (!std::filesystem::exists(folder / header_list) ||
        reads_unreported_files(build.flags, build.text)) {
        inputs.add_unknown();
        return inputs;
    }
    Paths paths;
    add_rule_words(read_file(folder / header_list), paths);
    add_linked_files(trace, paths);
    add_named_files(build.flags, paths);
    for (const std::string& path : paths) {
        if (path.starts_with('/') && !path.starts_with(folder.string())) {
            inputs.add_if_older(path, start);
        }
    }
    return inputs;
}

} // namespace

HostOutput run_host_compiler(const HostBuild& build, const std::string& text,
                             const std::string& stage) {
    const TemporaryFolder folder;
    write_scratch_file(folder.path() / "kernel.ii.cpp", {text});
    // Unlike -MD, this variable lists the headers of every source, and yields to the user's -MD.
    Command command{{build.compiler, "-std=gnu++20", "-fPIC", "-fvisibility=hidden", "-pipe",
                     "-fdiagnostics-color=never", "-Wl,--trace", stage, "kernel.ii.cpp", "-o",
                     "kernel.out"},
                    {{"TMPDIR", folder.path().string()},
                     {"LC_ALL", "C"},
                     {"DEPENDENCIES_OUTPUT", std::nullopt},
                     {"SUNPRO_DEPENDENCIES", header_list}},
                    folder.path()};
    command.arguments.insert(command.arguments.end(), build.flags.begin(), build.flags.end());
    const auto start = std::chrono::system_clock::now();
    const ProcessResult result = run_process(command, compile_limit);
    if (!result.succeeded()) {
        require_room_on_disk(result.errors);
        throw BuildError(result.errors.empty()
                             ? build.compiler + " ended with " + result.exit.describe()
                             : result.errors,
                         build.files);
    }
    return {read_file(folder.path() / "kernel.out"), result.errors,
            compiler_inputs(build, folder.path(), result.output, start)};
}

} // namespace ulpbench
