#include "app/cli/output.h"
#include "app/cli/saved_runs.h"
#include "app/cli/waiting.h"
#include <fmt/format.h>

namespace ulpbench::cli {

Action declare_delete(CLI::App& flags) {
    return [words = declare_run_arguments(flags)](const Context& context) {
        Store store = open_store(context);
        const std::vector<RunId> runs = find_runs(store, *words);
        store.remove(runs);
        std::vector<RunSummary> deleted = store.list({.deleted = true});
        std::erase_if(deleted, [&](const RunSummary& run) { return !contains(runs, run.id); });
        print_history(context, deleted);
        print_note(fmt::format("Deleted. For {} days, 'ulpbench-cli undelete {}' undoes it.",
                               undelete_days, fmt::join(runs, " ")));
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
