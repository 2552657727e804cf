// The way to a host, and then its own checks.
#include "core/base/text.h"
#include "core/doctor/doctor.h"
#include "core/doctor/report.h"
#include "core/remote/remote_executor.h"

namespace ulpbench::doctor {
namespace {

/// In the order of `HostFault`.
constexpr std::array host_fault_causes{Cause::host_unreachable, Cause::host_key,
                                       Cause::login_failed,     Cause::slurm_failed,
                                       Cause::slurm_queued,     Cause::no_remote_worker,
                                       Cause::remote_version,   Cause::remote_worker_failed,
                                       Cause::connection_lost};

Checks checks_there(const Host& host, const std::string& json) {
    try {
        return checks_from_json(json);
    } catch (const Error& failure) {
        throw HostError(host, HostFault::worker_failed, "gave no report of its set-up",
                        install_advice, failure.what());
    }
}

} // namespace

Report examine_host(const Host& host, const std::function<void()>& queued,
                    const std::stop_token& stop) {
    const Stopwatch watch;
    const auto entered = [&](Phase phase) {
        if (phase == Phase::queued) {
            queued();
        }
    };
    Report report{.host = host.name};
    try {
        RemoteExecutor executor(host);
        const Discovery discovery = executor.survey({entered, stop});
        report.checks = {{"host.connection",
                          Health::ok,
                          {},
                          host.name + (host.slurm ? " answers from a Slurm job." : " answers."),
                          {"its worker is version " + std::string(version())}}};
        for (const Check& check : checks_there(host, executor.examine({entered, stop}))) {
            // Runs are saved here, not there.
            if (check.id != "machine.store") {
                report.checks.push_back(check);
            }
        }
        for (const DeviceInfo& device : discovery.devices) {
            const auto test = std::ranges::find(report.checks,
                                                "self_test." + without_host(device.id), &Check::id);
            if (test != report.checks.end() && test->status == Health::ok) {
                report.devices.push_back(device);
            }
        }
    } catch (const HostError& failure) {
        report.checks = {{"host.connection",
                          Health::failed,
                          host_fault_causes.at(static_cast<std::size_t>(failure.fault())),
                          failure.summary(),
                          split(failure.evidence(), '\n'),
                          {failure.advice()}}};
    }
    report.seconds = watch.seconds();
    return report;
}

} // namespace ulpbench::doctor
