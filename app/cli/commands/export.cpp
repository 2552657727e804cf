#include "core/report/export.h"
#include "app/cli/output.h"
#include "app/cli/saved_runs.h"
#include "app/cli/waiting.h"
#include "core/report/json.h"
#include <CLI/CLI.hpp>

namespace ulpbench::cli {

Action declare_export(CLI::App& flags) {
    const auto words = declare_run_arguments(flags);
    const auto file = std::make_shared<std::string>();
    flags.add_option("-o,--output", *file, "Ends in .ulprun, .json, .csv, .html or .t4.json")
        ->type_name("FILE")
        ->required();
    return [words, file](const Context& context) {
        export_format(*file);
        Store store = open_store(context);
        export_runs(*file, store.export_runs(find_runs(store, *words)));
        print_text(context.json ? single_value_json("output", *file) : "Wrote " + *file + "\n");
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
