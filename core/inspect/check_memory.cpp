#include "core/inspect/check_memory.h"

#include "core/base/cuda_toolkit.h"
#include "core/base/text.h"
#include "core/runner/workers/device_worker.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr Seconds report_patience{20};
constexpr std::size_t kept_log_bytes = 100000;

/// One pass of a tool over the call.
struct Checker {
    Command command;
    Driver driver;
    Path log;
    std::vector<Diagnostic> (*parse)(const std::string& log, const SourceFiles& files);
};

/// Oclgrind registers no .icd file, and its library lies beside its program's folder.
std::optional<Checker> oclgrind_checker(const DeviceInfo& device, const Path& log) {
    const Path prefix = find_program("oclgrind").value_or("").parent_path().parent_path();
    for (const char* folder : {"lib/oclgrind", "lib", "lib64"}) {
        const Path library = prefix / folder / "liboclgrind-rt-icd.so";
        if (prefix.empty() || !std::filesystem::exists(library)) {
            continue;
        }
        const Environment settings{
            {"OCLGRIND_DATA_RACES", "1"},
            {"OCLGRIND_LOG", log},
            {"OCLGRIND_LOCAL_MEM_SIZE", std::to_string(device.local_bytes)},
            {"OCLGRIND_MAX_WGSIZE", std::to_string(device.max_group)},
            {"OCLGRIND_GLOBAL_MEM_SIZE", std::to_string(std::size_t{1} << 30)}};
        return Checker{local_worker(settings), {Backend::opencl, library}, log, parse_oclgrind_log};
    }
    return std::nullopt;
}

std::optional<Checker> sanitizer_checker(const std::string& tool, const Path& log) {
    const std::optional<Path> program = find_toolkit_program("compute-sanitizer");
    if (!program) {
        return std::nullopt;
    }
    Command command = local_worker({});
    command.arguments.insert(command.arguments.begin(),
                             {*program, "--tool", tool, "--report-api-errors", "no",
                              "--show-backtrace", "device", "--log-file", log});
    return Checker{command, {Backend::cuda}, log, parse_sanitizer_log};
}

/// The checker's own findings explain a crash better than the crash does.
void add_problems(const Point& point, std::vector<Diagnostic> problems, MemoryReport& report) {
    if (point.status == Status::unsupported) {
        throw Error(ErrorCode::unsupported, point.message);
    }
    if (point.status == Status::build_error) {
        problems = point.build.diagnostics;
        if (problems.empty()) {
            problems.push_back({.message = point.message});
        }
        report.summary =
            fmt::format("{} did not build, so nothing was checked.", describe(report.key));
    } else if (point.status == Status::timeout) {
        problems.push_back({.message = "The call did not finish under the checker, which is far "
                                       "slower than the device. Check a smaller size."});
    } else if (point.status == Status::crashed && problems.empty()) {
        problems.push_back({.message = point.message});
    }
    report.problems.insert(report.problems.end(), problems.begin(), problems.end());
}

/// A kernel that the tool cannot build or run is left to the engine, so `report.tool` is cleared.
void run_checker(const Checker& checker, const CallOnceJob& job, MemoryReport& report,
                 const std::stop_token& stop) {
    DeviceWorker worker(checker.command, checker.driver);
    PointJob request = job;
    const Point point = worker.perform(request, {}, stop);
    worker.dismiss(report_patience);
    if (point.status == Status::build_error || point.status == Status::unsupported) {
        report.tool.clear();
        return;
    }
    const std::string log = std::filesystem::exists(checker.log) ? read_text(checker.log) : "";
    report.log += log.substr(0, kept_log_bytes);
    add_problems(point, checker.parse(log, job.snapshot.files), report);
}

/// Leaves `report.tool` empty if the device has none here.
void run_outside_tool(const ChosenPoint& chosen, MemoryReport& report,
                      const std::stop_token& stop) {
    const TemporaryFolder logs;
    const DeviceInfo& device = chosen.device;
    CallOnceJob job{chosen.job, device.kind};
    const MemoryChecker kind = traits_of(device).memory_checker;
    if (kind == MemoryChecker::oclgrind) {
        if (const auto checker = oclgrind_checker(device, logs.path() / "oclgrind")) {
            report.tool = "Oclgrind";
            job.device_index = 0;
            run_checker(*checker, job, report, stop);
        }
    } else if (kind == MemoryChecker::compute_sanitizer && host_of(device.id).empty()) {
        job.device_index = device.index;
        for (const char* pass : {"memcheck", "racecheck"}) {
            const auto checker = sanitizer_checker(pass, logs.path() / pass);
            if (checker) {
                report.tool = "compute-sanitizer";
                run_checker(*checker, job, report, stop);
            }
            if (report.tool.empty() || !report.problems.empty()) {
                break;
            }
        }
    }
}

/// Returns the part of the call that was checked; empty for all of it.
std::string run_on_engine(Session& session, const ChosenPoint& chosen, MemoryReport& report,
                          const std::stop_token& stop) {
    report.tool = "Ulpbench";
    const Point point = session.perform(FindFaultsJob{chosen.job}, stop);
    const bool has_run = FindFaultsJob::has_run(point);
    std::vector<Diagnostic> problems;
    for (const Finding& finding : has_run ? point.findings : std::vector<Finding>()) {
        problems.push_back(
            {Severity::error, finding.file, finding.line, 1, without_place(finding)});
    }
    add_problems(point, std::move(problems), report);
    return has_run ? point.searched_part : "";
}

} // namespace

MemoryReport check_memory(Session& session, const ChosenPoint& chosen,
                          const std::stop_token& stop) {
    MemoryReport report{chosen.job.key};
    run_outside_tool(chosen, report, stop);
    const std::string part =
        report.tool.empty() ? run_on_engine(session, chosen, report, stop) : "";
    if (report.summary.empty()) {
        report.summary = fmt::format(
            "{} found {} in {}.{}", report.tool,
            report.problems.empty() ? "no race and no bad access"
                                    : format_count(report.problems.size(), "problem"),
            describe(report.key),
            part.empty() ? "" : " Only " + part + " could be checked: try a smaller size.");
    }
    return report;
}

} // namespace ulpbench
