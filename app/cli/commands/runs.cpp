#include "app/cli/output.h"
#include "app/cli/saved_runs.h"
#include "app/cli/waiting.h"
#include "core/base/dates.h"
#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace ulpbench::cli {

namespace {

struct HistoryFlags {
    RunFilter filter;
    std::vector<std::string> words;
    std::string since;
    std::string until;
    int limit = 0;
};

std::optional<std::int64_t> read_day(const std::string& flag, const std::string& text,
                                     int days_later) {
    const auto moment = start_of_day(text, days_later);
    if (!moment && !text.empty()) {
        throw Error(ErrorCode::usage,
                    fmt::format("{} takes a day such as 2025-03-14, not '{}'", flag, text));
    }
    return moment;
}

} // namespace

Action declare_runs(CLI::App& flags) {
    const auto chosen = std::make_shared<HistoryFlags>();
    flags.add_option("WORDS", chosen->words,
                     "Each must be in a run's title, label, notes, devices or kernels");
    flags.add_option("--experiment", chosen->filter.experiment, "Its name or title");
    flags.add_option("--device", chosen->filter.device, "A piece of a device's name or id");
    flags.add_option("--label", chosen->filter.label, "A piece of the label");
    flags.add_option("--since", chosen->since, "The first day")->type_name("YYYY-MM-DD");
    flags.add_option("--until", chosen->until, "The last day")->type_name("YYYY-MM-DD");
    flags.add_option("--limit", chosen->limit, "Only the newest")
        ->check(CLI::Range(1, INT_MAX).description(""));
    flags.add_flag("--pinned", chosen->filter.only_pinned, "Only baselines");
    flags.add_flag("--deleted", chosen->filter.deleted, "The runs that can be undeleted");
    return [chosen](const Context& context) {
        RunFilter filter = chosen->filter;
        filter.search = fmt::format("{}", fmt::join(chosen->words, " "));
        filter.since = read_day("--since", chosen->since, 0);
        filter.before = read_day("--until", chosen->until, 1);
        filter.limit = static_cast<std::size_t>(chosen->limit);
        Store store = open_store(context);
        const std::vector<RunSummary> runs = store.list(filter);
        print_history(context, runs);
        if (context.store != default_store_path() && !std::filesystem::exists(context.store)) {
            print_note("There is no store at " + store.path().string());
        } else if (runs.empty() && !context.json) {
            print_note(store.list({.limit = 1}).empty()
                           ? "No run has been saved yet in " + store.path().string()
                           : "No run matches.");
        }
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
