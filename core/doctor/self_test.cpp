// The last links of the chain: compile, launch, right value, timer.
#include "core/analysis/labels.h"
#include "core/backends/list/backends.h"
#include "core/base/text.h"
#include "core/doctor/advice.h"
#include "core/doctor/areas.h"
#include "core/runner/workers/device_worker.h"

#include <fmt/format.h>

namespace ulpbench::doctor {
namespace {

/// 2^-40 is lost beside 1 in f32, and is 4096 ULPs in f64.
constexpr std::string_view self_test_experiment = R"(title = "Self-test"

[data.tiny]
value = 9.094947017729282e-13

[data.x]
values = [1, 2, 3, 4]

[data.y]
shape = [4]
output = true
expected = [1.0000000000009095, 2.0000000000009095, 3.0000000000009095, 4.0000000000009095]
max_ulp = 1

[[kernel]]
name = "add"
source = "{}"
entry = "add"
args = ["tiny", "x", "y"]
{})";

MeasureJob self_test_job(const DeviceInfo& device, Precision precision) {
    const LanguageTraits& language = traits_of(device).languages.front()->traits();
    const std::string file = fmt::format("add{}", language.endings.front());
    const std::string experiment =
        fmt::format(fmt::runtime(self_test_experiment), file,
                    language.is_host_code ? "" : "global = [4]\nlocal = [4]\n");
    MeasureJob job;
    job.snapshot = {
        .name = "self-test",
        .experiment_file = "experiment.toml",
        .files = {{"experiment.toml", experiment}, {file, std::string(language.self_test)}}};
    job.key = {"add", device.id, precision};
    job.timeout_s = probe_limit.count();
    job.device_index = device.index;
    job.budget_s = 0.01;
    return job;
}

class SelfTest {
public:
    SelfTest(const Examination& examination, const DeviceInfo& device)
        : examination_(examination), device_(device),
          worker_(
              local_worker(examination.system.with(
                  {{"POCL_CACHE_DIR", cold_cache_.path().string()}, {"CUDA_CACHE_DISABLE", "1"}})),
              device.driver) {}

    Checks run() {
        if (!device_.unusable.empty()) {
            return {outcome("", Health::warning, Cause::cannot_run_source, "cannot be used.",
                            {device_.unusable})};
        }
        Point narrow;
        try {
            narrow = measure(Precision::f32);
        } catch (const Error& failure) {
            if (failure.code() == ErrorCode::interrupted) {
                throw;
            }
            // A device's faults come back as points. Only reading the source can fail outright.
            return {outcome("", Health::failed, Cause::engine_broken,
                            "cannot be tested without the engine.", {failure.what()},
                            {std::string(traits_of(Backend::emulator).compiler_advice)})};
        }
        if (narrow.status != Status::ok) {
            return {broken(narrow)};
        }
        std::optional<Check> limit = check_f64();
        const std::string driver =
            device_.driver_version.empty() ? "" : ", driver " + device_.driver_version;
        Checks checks{
            outcome("", Health::ok, {},
                    limit ? "compiles, launches and is right in f32."
                          : "compiles, launches and is right in f32 and f64.",
                    {device_.platform + driver,
                     narrow.time ? "one call takes " + format_seconds(narrow.time->median_s)
                                 : "it takes no times"})};
        if (limit) {
            checks.push_back(std::move(*limit));
        }
        for (const Finding& finding : narrow.findings) {
            if (finding.code == FindingCode::timer_untrusted) {
                checks.push_back(outcome(".timer", Health::warning, Cause::timer_untrusted,
                                         "has a timer that is wrong, so the host's clock is used.",
                                         {finding.message}));
            }
        }
        return checks;
    }

private:
    Point measure(Precision precision) {
        PointJob job = self_test_job(device_, precision);
        return worker_.perform(job, {}, examination_.stop);
    }

    Check outcome(const std::string& aspect, Health status, Cause cause,
                  const std::string& predicate, Lines evidence, Fix fix = {}) const {
        return {"self_test." + device_.id + aspect,
                status,
                cause,
                fmt::format("{} ({}) {}", device_.id, device_label(device_), predicate),
                std::move(evidence),
                std::move(fix)};
    }

    std::optional<Check> check_f64() {
        std::string evidence = "its driver does not report f64";
        if (contains(device_.precisions, Precision::f64)) {
            const Point wide = measure(Precision::f64);
            if (wide.status == Status::ok) {
                return std::nullopt;
            }
            evidence = wide.status == Status::inaccurate
                           ? "it reports f64, but loses the 2^-40 of 1 + 2^-40"
                           : "it reports f64, but: " + first_line(wide.message);
        }
        return outcome(".f64", Health::warning, Cause::no_f64,
                       "has no f64. That is a limit, not a fault: f32 still gets a true reference.",
                       {evidence});
    }

    Check broken(const Point& point) const {
        const System& system = examination_.system;
        const BackendTraits& traits = traits_of(device_);
        const std::string advice(traits.compiler_advice);
        const Fix update{traits.emulates ? advice
                                         : "Update its driver. Other devices are not affected."};
        Lines evidence{first_line(point.message)};
        if (!point.printed.empty()) {
            evidence.push_back(first_line(trimmed(point.printed)));
        }
        const auto failed = [&](Cause cause, const std::string& predicate, Fix fix) {
            return outcome("", Health::failed, cause, predicate, evidence, std::move(fix));
        };
        if (point.status == Status::inaccurate || point.status == Status::wrong) {
            return failed(Cause::wrong_result, "adds two numbers wrongly.", update);
        }
        if (point.status == Status::crashed || point.status == Status::timeout) {
            // PoCL links each kernel at its first launch, with the system's linker.
            const bool links = lower_case(device_.driver.library).find("pocl") != std::string::npos;
            return failed(Cause::launch_failed,
                          "is listed, but a launch with an empty cache fails.",
                          links ? install(system, Package::linker) : update);
        }
        if (device_.driver.backend == host_backend) {
            return failed(Cause::no_host_compiler, "cannot compile a kernel.",
                          install(system, Package::host_compiler));
        }
        return failed(Cause::build_failed, "cannot compile a kernel.",
                      advice.empty() ? update : Fix{advice});
    }

    const Examination& examination_;
    const DeviceInfo& device_;
    TemporaryFolder cold_cache_;
    DeviceWorker worker_;
};

} // namespace

Checks self_test(const Examination& examination, const DeviceInfo& device) {
    return SelfTest(examination, device).run();
}

} // namespace ulpbench::doctor
