#include "core/inspect/check_memory.h"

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
Checker oclgrind_checker(const DeviceInfo& device, const Path& log) {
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
        return {local_worker(settings), {Backend::opencl, library}, log, parse_oclgrind_log};
    }
    throw Error(ErrorCode::unsupported,
                "Checking an OpenCL kernel's memory needs Oclgrind. Install "
                "it with: sudo apt-get install oclgrind");
}

Checker sanitizer_checker(const std::string& tool, const Path& log) {
    const Path toolkit = environment_variable("CUDA_HOME").value_or("/usr/local/cuda");
    const Path program =
        find_program("compute-sanitizer").value_or(toolkit / "bin" / "compute-sanitizer");
    if (!std::filesystem::exists(program)) {
        throw Error(ErrorCode::unsupported,
                    "Checking a CUDA kernel's memory needs compute-sanitizer, from the CUDA "
                    "Toolkit. Put it on the PATH.");
    }
    Command command = local_worker({});
    command.arguments.insert(command.arguments.begin(),
                             {program, "--tool", tool, "--report-api-errors", "no",
                              "--show-backtrace", "device", "--log-file", log});
    return {command, {Backend::cuda}, log, parse_sanitizer_log};
}

/// The checker's own findings explain a crash better than the crash does.
void run_checker(const Checker& checker, const CallOnceJob& job, MemoryReport& report,
                 const std::stop_token& stop) {
    DeviceWorker worker(checker.command, checker.driver);
    PointJob request = job;
    const Point point = worker.perform(request, {}, stop);
    worker.dismiss(report_patience);
    if (point.status == Status::unsupported) {
        throw Error(ErrorCode::unsupported, report.tool + " cannot run it: " + point.message);
    }
    const std::string log = std::filesystem::exists(checker.log) ? read_text(checker.log) : "";
    report.log += log.substr(0, kept_log_bytes);
    std::vector<Diagnostic> problems = checker.parse(log, job.snapshot.files);
    if (point.status == Status::build_error) {
        problems = point.build.diagnostics;
    } else if (point.status == Status::timeout) {
        problems.push_back({.message = "The call did not finish under the checker, which is far "
                                       "slower than the device. Check a smaller size."});
    } else if (point.status == Status::crashed && problems.empty()) {
        problems.push_back({.message = point.message});
    }
    report.problems.insert(report.problems.end(), problems.begin(), problems.end());
}

} // namespace

MemoryReport check_memory(const ChosenPoint& chosen, const std::stop_token& stop) {
    const TemporaryFolder logs;
    const DeviceInfo& device = chosen.device;
    CallOnceJob job{chosen.job, device.kind};
    MemoryReport report{job.key};
    const MemoryChecker checker = traits_of(device).memory_checker;
    if (checker == MemoryChecker::oclgrind) {
        report.tool = "Oclgrind";
        job.device_index = 0;
        run_checker(oclgrind_checker(device, logs.path() / "oclgrind"), job, report, stop);
    } else if (checker == MemoryChecker::compute_sanitizer) {
        if (const std::string host = host_of(device.id); !host.empty()) {
            throw Error(ErrorCode::unsupported,
                        fmt::format("compute-sanitizer checks only this machine's cards. Choose "
                                    "one here, or check its memory on {}.",
                                    host));
        }
        report.tool = "compute-sanitizer";
        job.device_index = device.index;
        for (const char* tool : {"memcheck", "racecheck"}) {
            if (report.problems.empty()) {
                run_checker(sanitizer_checker(tool, logs.path() / tool), job, report, stop);
            }
        }
    } else {
        throw Error(ErrorCode::unsupported,
                    "Memory can be checked on OpenCL and CUDA devices. The CPU and the emulator "
                    "have the guard zones of an ordinary run.");
    }
    report.summary =
        report.problems.empty()
            ? fmt::format("{} found no race and no bad access in {}.", report.tool,
                          describe(job.key))
            : fmt::format("{} found {} in {}.", report.tool,
                          format_count(report.problems.size(), "problem"), describe(job.key));
    return report;
}

} // namespace ulpbench
