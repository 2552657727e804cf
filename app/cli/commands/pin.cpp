#include "app/cli/saved_runs.h"
#include "app/cli/waiting.h"
#include <CLI/CLI.hpp>

namespace ulpbench::cli {

Action declare_pin(CLI::App& flags) {
    const auto word = declare_run_argument(flags);
    const auto off = std::make_shared<bool>();
    flags.add_flag("--off", *off, "Unpin it");
    return [word, off](const Context& context) {
        Store store = open_store(context);
        const RunId run = find_run(store, *word);
        store.set_pinned(run, !*off);
        print_history(context, store, {run});
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
