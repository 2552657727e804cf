#include "app/cli/command.h"
#include "app/cli/output.h"
#include "core/analysis/tables/table.h"
#include "core/experiment/file/load.h"

#include <nlohmann/json.hpp>

namespace ulpbench::cli {

Action declare_examples(CLI::App& /*flags*/) {
    return [](const Context& context) {
        Json list = Json::array();
        Table table{{{"name", "Name"}, {"title", "Title"}}};
        for (const Example& example : bundled_examples()) {
            list.push_back({{"name", example.name},
                            {"title", example.title},
                            {"file", example.file.string()}});
            table.rows.push_back({{example.name}, {example.title}});
        }
        print_text(context.json ? json_text({{"examples", list}}) : table_text(table));
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
