#include "app/cli/output.h"
#include "app/cli/saved_runs.h"
#include "app/cli/waiting.h"
#include "core/base/text.h"

namespace ulpbench::cli {

Action declare_purge(CLI::App& /*flags*/) {
    return [](const Context& context) {
        Store store = open_store(context);
        const std::vector<RunSummary> deleted = store.list({.deleted = true});
        const std::size_t erased = store.purge();
        print_history(context, deleted);
        print_note("Erased " + format_count(erased, "deleted run") + ".");
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
