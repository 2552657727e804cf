#include "core/runner/explain.h"

#include "app/cli/output.h"
#include "app/cli/progress_line.h"
#include "app/cli/run_flags.h"

#include <nlohmann/json.hpp>

namespace ulpbench::cli {
namespace {

Json explanation_json(const Explanation& explanation) {
    Json points = Json::array();
    for (const Variation& variation : explanation.variations) {
        Json point = {{"variation", variation.name}};
        point.update(to_json(variation.point));
        points.push_back(std::move(point));
    }
    return {{"summary", explanation.sentences}, {"points", points}};
}

void print_explanation(const Explanation& explanation) {
    print_text(describe(explanation.variations.at(0).point.key) + "\n\n");
    for (const std::string& text : explanation.sentences) {
        print_sentences({{Tone::neutral, text}});
    }
    print_text("\n" + table_text(explanation_table(explanation)));
}

} // namespace

Action declare_explain(CLI::App& flags) {
    const auto chosen = std::make_shared<RunFlags>();
    chosen->declare_points(flags);
    return [chosen](const Context& context) {
        Session session;
        ProgressLine progress;
        Store store(context.store);
        const MeasureJob job = session.first_job(chosen->request(), false, context.stop, &store);
        const Explanation explanation =
            explain_point(session, job, progress.observer().progress, context.stop);
        progress.clear();
        if (context.json) {
            print_json(explanation_json(explanation));
        } else {
            print_explanation(explanation);
        }
        const Point& written = explanation.variations.at(0).point;
        if (written.status == Status::unsupported) {
            return ExitCode::no_device;
        }
        return written.time ? ExitCode::done : ExitCode::failed_check;
    };
}

} // namespace ulpbench::cli
