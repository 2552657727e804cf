#include "app/cli/output.h"
#include "app/cli/saved_runs.h"
#include "app/cli/waiting.h"
#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace ulpbench::cli {

Action declare_import(CLI::App& flags) {
    const auto file = std::make_shared<std::string>();
    flags.add_option("FILE", *file, "A .ulprun file; none of its code is run")->required();
    return [file](const Context& context) {
        const Archive archive = read_archive(*file);
        Store store = open_store(context, IfMissing::create);
        const ImportResult result = store.import_runs(archive);
        print_history(context, store, result.added);
        if (!result.known.empty()) {
            print_note(fmt::format("Already here: run {}.", fmt::join(result.known, ", run ")));
        }
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
