#include "app/cli/saved_runs.h"
#include "app/cli/waiting.h"

namespace ulpbench::cli {

Action declare_undelete(CLI::App& flags) {
    return [words = declare_run_arguments(flags)](const Context& context) {
        Store store = open_store(context);
        const std::vector<RunId> runs = find_runs(store, *words);
        store.undelete(runs);
        print_history(context, store, runs);
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
