#include "app/cli/output.h"
#include "app/cli/saved_runs.h"
#include "core/base/text.h"

namespace ulpbench::cli {

Action declare_purge(CLI::App& /*flags*/) {
    return [](const Context& context) {
        Store store(context.store);
        print_history(context, store.list({.deleted = true}));
        print_note("Erased " + format_count(store.purge(), "deleted run") + ".");
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
