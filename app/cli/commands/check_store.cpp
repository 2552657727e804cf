#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/waiting.h"
#include "core/report/json.h"
#include "core/store/store.h"

namespace ulpbench::cli {

Action declare_check_store(CLI::App& /*flags*/) {
    return [](const Context& context) {
        open_store(context).check_integrity();
        print_text(context.json ? single_value_json("sound", context.store)
                                : context.store.string() + " is sound.\n");
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
