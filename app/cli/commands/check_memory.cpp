#include "core/runner/check_memory.h"

#include "app/cli/output.h"
#include "app/cli/run_flags.h"

#include <nlohmann/json.hpp>

namespace ulpbench::cli {
namespace {

Json memory_json(const PointKey& key, const MemoryReport& report) {
    Json problems = Json::array();
    for (const Diagnostic& problem : report.problems) {
        problems.push_back(
            {{"file", problem.file}, {"line", problem.line}, {"message", problem.message}});
    }
    return {{"kernel", key.kernel},
            {"device", key.device},
            {"precision", name_of(key.precision)},
            {"params", to_json(key.params)},
            {"tool", report.tool},
            {"summary", report.summary},
            {"problems", problems},
            {"log", report.log}};
}

} // namespace

Action declare_check_memory(CLI::App& flags) {
    const auto chosen = std::make_shared<RunFlags>();
    chosen->declare_points(flags);
    return [chosen](const Context& context) {
        Session session;
        Store store(context.store);
        const MeasureJob job = session.first_job(chosen->request(), true, context.stop, &store);
        const MemoryReport report =
            check_memory(job, session.device(job.key.device, context.stop), context.stop);
        if (context.json) {
            print_json(memory_json(job.key, report));
        } else {
            for (const Diagnostic& problem : report.problems) {
                print_text(problem.describe() + "\n");
            }
            print_text(report.summary + "\n");
        }
        return report.problems.empty() ? ExitCode::done : ExitCode::failed_check;
    };
}

} // namespace ulpbench::cli
