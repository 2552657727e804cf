#include "app/cli/saved_runs.h"

#include "app/cli/output.h"
#include "core/analysis/compare/views.h"
#include "core/report/json.h"

#include <CLI/CLI.hpp>

namespace ulpbench::cli {
namespace {

template <class Words>
std::shared_ptr<const Words> declare_run_words(CLI::App& flags) {
    const auto words = std::make_shared<Words>();
    flags.add_option("RUN", *words, "A run's number, or last, previous or baseline")->required();
    return words;
}

} // namespace

std::shared_ptr<const std::string> declare_run_argument(CLI::App& flags) {
    return declare_run_words<std::string>(flags);
}

std::shared_ptr<const std::vector<std::string>> declare_run_arguments(CLI::App& flags) {
    return declare_run_words<std::vector<std::string>>(flags);
}

void print_history(const Context& context, const std::vector<RunSummary>& runs) {
    if (context.json) {
        print_text(history_json(runs));
    } else if (!runs.empty()) {
        print_text(table_text(history_table(runs)));
    }
}

void print_history(const Context& context, Store& store, const std::vector<RunId>& runs) {
    std::vector<RunSummary> summaries(runs.size());
    std::ranges::transform(runs, summaries.begin(), [&](RunId run) { return store.summary(run); });
    print_history(context, summaries);
}

} // namespace ulpbench::cli
