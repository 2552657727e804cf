#include "core/inspect/profile_point.h"

#include "core/analysis/labels.h"
#include "core/base/cuda_toolkit.h"
#include "core/base/text.h"
#include "core/runner/workers/device_worker.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr Seconds nsight_patience{120};
/// Nsight Compute runs a launch again for each set of counters, and restores memory in between.
constexpr double nsight_slowdown = 20;

Command worker_under_nsight(const Path& nsight, bool cold, const Path& report, const Path& log) {
    std::vector<std::string> arguments{nsight,
                                       "--clock-control",
                                       "none",
                                       "--cache-control",
                                       cold ? "all" : "none",
                                       "--kernel-name-base",
                                       "mangled",
                                       "--kernel-id",
                                       ":::1",
                                       "--log-file",
                                       log,
                                       "--export",
                                       report};
    for (const char* section : {"SpeedOfLight", "Occupancy", "SourceCounters", "WarpStateStats",
                                "ComputeWorkloadAnalysis", "MemoryWorkloadAnalysis"}) {
        arguments.insert(arguments.end(), {"--section", section});
    }
    Command command = local_worker({});
    command.arguments.insert(command.arguments.begin(), arguments.begin(), arguments.end());
    return command;
}

std::string explain_nsight(const std::string& log, const Point& point) {
    if (log.find("ERR_NVGPUCTRPERM") != std::string::npos) {
        return "The driver lets only root read the GPU's counters. Run this as root, or put "
               "'options nvidia NVreg_RestrictProfilingToAdminUsers=0' in a file in "
               "/etc/modprobe.d and restart. A container needs --cap-add=SYS_ADMIN.";
    }
    const std::string lead = "==ERROR== ";
    const std::size_t start = log.find(lead);
    return "Nsight Compute read no counters: " +
           (start != std::string::npos ? first_line(log.substr(start + lead.size()))
            : point.message.empty()    ? "its report is not of this kernel's launches."
                                       : point.message);
}

/// Returns why there are none, or nothing.
std::string add_counters(const ChosenPoint& chosen, Profile& profile, const std::stop_token& stop) {
    if (!host_of(chosen.device.id).empty()) {
        return "For counters and the time by line, profile it on that host itself.";
    }
    const std::optional<Path> nsight = find_toolkit_program("ncu");
    if (!nsight) {
        return "For counters and the time by line, install Nsight Compute, which is part of the "
               "CUDA Toolkit.";
    }
    const TemporaryFolder folder;
    const Path report = folder.path() / "call.ncu-rep";
    const Path log = folder.path() / "log";
    CallOnceJob job{chosen.job};
    job.device_index = chosen.device.index;
    job.timeout_s *= nsight_slowdown;
    DeviceWorker worker(worker_under_nsight(*nsight, chosen.job.cold, report, log),
                        chosen.device.driver);
    PointJob request = job;
    const Point point = worker.perform(request, {}, stop);
    worker.dismiss(nsight_patience);

    const auto page = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {*nsight, "--import", report, "--csv", "--page"});
        return run_process({arguments}, nsight_patience).output;
    };
    const Kernel& kernel = *chosen.loaded->experiment.find_kernel(job.key.kernel);
    if (std::filesystem::exists(report) &&
        add_nsight_pages(profile, page({"raw", "--print-units", "base"}),
                         page({"source", "--print-source", "cuda,sass"}), job.snapshot.files,
                         kernel.form(chosen.device, job.key.precision).source)) {
        return {};
    }
    return explain_nsight(std::filesystem::exists(log) ? read_text(log) : "", point);
}

} // namespace

Run profile_point(Session& session, const ChosenPoint& chosen, const std::stop_token& stop) {
    MeasureJob job = chosen.job;
    job.energy = job.profile = true;
    job.fault_search = FaultSearch::always;
    Point point = session.perform(job, stop);
    if (point.profile) {
        Profile& profile = *point.profile;
        if (traits_of(chosen.device).has_counters && !profile.entries.empty()) {
            profile.remark = add_counters(chosen, profile, stop);
        } else if (profile.lines.empty() && profile.remark.empty()) {
            profile.remark =
                "There is a time by line only for C++ on the CPU, and for CUDA and HIP.";
        }
    }
    Run run = run_of_point(chosen.loaded, chosen.device, chosen.job, std::move(point));
    run.label = "profile";
    return run;
}

} // namespace ulpbench
