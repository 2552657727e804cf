#include "app/cli/command.h"
#include "app/cli/output.h"
#include "core/experiment/authoring/draft.h"
#include "core/experiment/authoring/templates.h"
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
        std::string start;
    };
    const auto request = std::make_shared<Request>();
    flags.add_option("SOURCE", request->source, "A " + describe_source_endings() + " file")
        ->required();
    CLI::Option* entry =
        flags.add_option("--entry", request->entry, "The kernel, if the file has several");
    flags
        .add_option("--template", request->start,
                    "Write SOURCE too, as one of element-wise, reduction, stencil, rows or blank")
        ->type_name("NAME")
        ->excludes(entry);
    flags.add_option("--output", request->output,
                     "The file to write; by default beside the source");
    return [request](const Context& context) {
        const std::string file = request->output.empty()
                                     ? draft_path(request->source, request->entry).string()
                                     : request->output;
        if (!request->start.empty()) {
            write_template(request->start, request->source, file);
            print_text(context.json ? json_text({{"file", file}, {"source", request->source}})
                                    : "Wrote " + request->source + " and " + file +
                                          ", which 'ulpbench-cli run' takes.\n");
            return ExitCode::done;
        }
        save_draft(request->source, request->entry, file, list_kernels_in_worker);
        print_text(context.json ? json_text({{"file", file}})
                                : "Wrote " + file +
                                      ". Check its sizes and inputs, then give it to "
                                      "'ulpbench-cli run'.\n");
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
