#include "app/cli/command.h"
#include "app/cli/output.h"
#include "core/report/json.h"
#include "core/store/store.h"

namespace ulpbench::cli {

Action declare_check_store(CLI::App& /*flags*/) {
    return [](const Context& context) {
        if (!std::filesystem::exists(context.store)) {
            throw Error(ErrorCode::store, "there is no store here", context.store);
        }
        Store(context.store).check_integrity();
        print_text(context.json ? single_value_json("sound", context.store)
                                : context.store.string() + " is sound.\n");
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
