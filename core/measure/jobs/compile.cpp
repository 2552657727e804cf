#include "core/backends/binding.h"
#include "core/backends/python/program.h"
#include "core/base/terminal.h"
#include "core/measure/jobs/jobs.h"
#include "core/measure/jobs/planned_point.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// Leaves the call only its harmless options, and returns a line of log that names the others. A
/// program is kept by its options, so a run builds its own.
std::string withhold_options(Call& call) {
    const LanguageTraits& language = call.language->traits();
    if (!language.unasked_options) {
        throw Error(ErrorCode::unsupported,
                    fmt::format("{} is built only when it is run", language.label));
    }
    const SortedOptions sorted = sort_options(call.options, *language.unasked_options);
    call.source.options = call.options = sorted.harmless;
    if (sorted.withheld.empty()) {
        return {};
    }
    return fmt::format("warning: these options are used only when you run the experiment, since "
                       "options can start programs and overwrite files: {}\n",
                       printable(fmt::format("{}", fmt::join(sorted.withheld, " "))));
}

} // namespace

void perform(const CompileJob& job, WorkerState& worker, Point& point) {
    PlannedPoint planned = plan_point(job, worker.context, point);
    if (planned.call.language->traits().is_interpreted()) {
        point.build = python::check_syntax(planned.call.source); // Importing it would run it.
        return;
    }
    const std::string warning = withhold_options(planned.call);
    // Host code is compiled again for its assembly, and its program should serve the next run.
    if (job.with_assembly && !planned.call.language->traits().is_host_code) {
        std::ranges::copy(planned.device.traits().line_options,
                          std::back_inserter(planned.call.options));
    }
    const SourceFiles& files = planned.call.source.files;
    BuiltKernel built;
    try {
        built = build_point(planned, job, worker.context, point, job.with_assembly);
    } catch (const BuildError& failure) {
        if (warning.empty()) {
            throw;
        }
        throw BuildError(warning + failure.report().log, files);
    }
    if (!warning.empty()) {
        point.build.log.insert(0, warning);
        point.build.diagnostics.push_back(build_report(warning, files).diagnostics.at(0));
    }
    // Host code tells its parameters only once it is loaded, and loading it runs code.
    if (!planned.call.language->traits().is_host_code) {
        check_arguments(planned.problem, planned.call, *built.program);
    }
}

} // namespace ulpbench
