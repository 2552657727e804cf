#include "app/cli/saved_runs.h"
#include "app/cli/waiting.h"
#include <CLI/CLI.hpp>

namespace ulpbench::cli {

Action declare_note(CLI::App& flags) {
    const auto word = declare_run_argument(flags);
    const auto text = std::make_shared<std::string>();
    flags.add_option("TEXT", *text, "The notes, or \"\" for none")->required();
    return [word, text](const Context& context) {
        Store store = open_store(context);
        const RunId run = find_run(store, *word);
        store.set_notes(run, *text);
        print_history(context, store, {run});
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
