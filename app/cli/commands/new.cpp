#include "app/cli/command.h"
#include "app/cli/output.h"
#include "core/experiment/authoring/draft.h"
#include "core/languages/languages.h"
#include "core/runner/workers/device_worker.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

namespace ulpbench::cli {

Action declare_new(CLI::App& flags) {
    struct Request {
        std::string source;
        std::string entry;
        std::string output;
    };
    const auto request = std::make_shared<Request>();
    flags.add_option("SOURCE", request->source, "A " + describe_source_endings() + " file")
        ->required();
    flags.add_option("--entry", request->entry, "The kernel, if the file has several");
    flags.add_option("--output", request->output,
                     "The file to write; by default beside the source");
    return [request](const Context& context) {
        const std::string file = request->output.empty()
                                     ? draft_path(request->source, request->entry).string()
                                     : request->output;
        save_draft(request->source, request->entry, file, list_kernels_in_worker);
        print_text(context.json ? json_text({{"file", file}})
                                : "Wrote " + file +
                                      ". Check its sizes and inputs, then give it to "
                                      "'ulpbench-cli run'.\n");
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
