#include "core/measure/trial.h"

#include "core/base/clock.h"
#include "core/base/machine.h"
#include "core/experiment/plan/buffer_layout.h"
#include "core/measure/guards.h"
#include "core/measure/limits.h"
#include "core/timing/energy.h"
#include "core/timing/statistics.h"

#include <cmath>

namespace ulpbench {
namespace {

/// One reading of a short transfer is mostly noise, so it is repeated for a few milliseconds.
double transfer_seconds(const std::function<double()>& transfer) {
    std::vector<float> readings;
    const Stopwatch watch;
    do {
        readings.push_back(static_cast<float>(transfer()));
    } while (readings.size() < 9 && watch.seconds() < 0.005);
    return median_interval(readings).median;
}

class TrialRunner {
public:
    TrialRunner(const Problem& problem, const Call& call, Device& device, Program& program,
                Reporter& reporter)
        : call_(call), device_(device), program_(program), reporter_(reporter),
          bound_(problem, call, device, program) {}

    Trial run(const TrialPlan& plan) {
        make_data();
        const FileLock machine = take_machine(reporter_);
        if (program_.compiles_when_called()) {
            compile_by_calling();
        }
        first_call();
        // A change that each call undoes, such as a negation, shows only after an odd number.
        std::vector<Finding> modified = find_changed_inputs();
        const bool is_timed = plan.is_timed && device_.traits().is_timed;
        if (is_timed) {
            time_calls(plan);
            if (modified.empty()) {
                modified = find_changed_inputs();
            }
        }
        add_first(modified);
        if (is_timed || may_be_unwritten()) {
            last_call();
        } else {
            trial_.outputs = trial_.earlier_outputs;
        }
        add_first(find_overruns(bound_));
        compare_calls();
        add_call_findings();
        return std::move(trial_);
    }

private:
    void make_data() {
        fill_guard_zones(bound_);
        for (std::size_t index = 0; index < call_.buffers.size(); ++index) {
            initial_.push_back(bound_.initial_bytes(index));
        }
    }

    /// Returns the seconds spent on the buffers that a user's own program would have to upload.
    double upload(CheckedCall which) {
        double upload_s = 0;
        for (std::size_t index = 0; index < call_.buffers.size(); ++index) {
            const BufferPlan& buffer = call_.buffers[index];
            bool has_contents = false;
            for (const Member& member : buffer.members) {
                const Role role = member.data->role;
                has_contents = has_contents || role == Role::input || role == Role::in_place;
                if (role == Role::output) {
                    scatter_member(buffer, member, marked(member.type, member.shape, which),
                                   initial_[index].bytes());
                }
            }
            bound_.write(index, initial_[index]);
            const double taken_s = bound_.take_transfer_seconds();
            upload_s += has_contents ? taken_s : 0;
        }
        return upload_s;
    }

    double download(Arrays& outputs) {
        for (const Data* output : call_.outputs) {
            outputs[output->name] = bound_.download(*output);
        }
        return bound_.take_transfer_seconds();
    }

    void compile_by_calling() {
        upload(CheckedCall::first);
        reporter_.enter(Phase::building);
        trial_.timing.build_s =
            seconds_taken([&] { program_.compile_by_calling(bound_.launches()); });
    }

    void first_call() {
        reporter_.enter(Phase::preparing);
        upload(CheckedCall::first);
        // A library compiles its own kernels on its first call.
        reporter_.enter(call_.routine ? Phase::building : Phase::calling);
        reporter_.listen();
        trial_.timing.first_call_s = bound_.run().host_s;
        trial_.printed = reporter_.printed();
        reporter_.enter(Phase::checking);
        download(trial_.earlier_outputs);
    }

    /// Returns an action for each buffer that a call changes and the next one reads.
    std::vector<std::function<void()>> plan_restoring() {
        std::vector<std::function<void()>> actions;
        for (std::size_t index = 0; index < call_.buffers.size(); ++index) {
            if (!needs_restoring(call_.buffers[index])) {
                continue;
            }
            Buffer& buffer = bound_.buffer(index);
            const std::span<const std::byte> bytes = initial_[index].bytes();
            if (device_.info().kind == DeviceKind::cpu || bound_.is_image(index)) {
                actions.emplace_back([&buffer, bytes] { buffer.write(0, bytes); });
            } else {
                const std::shared_ptr<Buffer> copy = bound_.memory().allocate(bytes.size(), 0);
                copy->write(0, bytes);
                actions.emplace_back([&buffer, copy] { buffer.copy_from(*copy); });
            }
        }
        return actions;
    }

    void time_calls(const TrialPlan& plan) {
        const std::vector<std::function<void()>> restoring = plan_restoring();
        const double batch_s = restoring.empty() && !plan.cold ? device_.traits().batch_s : 0;
        device_.raise_clocks(); // The first time takes long, and must not use up the budget.
        reporter_.enter(Phase::timing);
        Stopwatch silence;
        const auto show_life = [&] {
            if (silence.seconds() > 0.05) {
                reporter_.enter(Phase::timing);
                silence = {};
            }
        };
        const auto prepare = [&] {
            show_life();
            device_.raise_clocks();
            for (const auto& restore : restoring) {
                restore();
            }
            if (plan.cold) {
                bound_.memory().flush_cache();
            }
            show_life();
        };
        const auto sample = [&](std::size_t repeats) {
            prepare();
            const Elapsed elapsed = bound_.run(repeats);
            trial_.timing.graph_launches = elapsed.from_graph ? call_.launches.size() : 0;
            return elapsed;
        };
        const bool on_processor = device_.info().kind == DeviceKind::cpu;
        const Samples samples =
            take_samples({plan.budget_s, trial_.timing.first_call_s, batch_s, plan.timer_is_proven,
                          on_processor, on_processor && is_virtual_machine(), plan.hopeless_s},
                         sample);
        samples.summarize(trial_.timing);
        trial_.findings = samples.findings();
        if (const auto counter = plan.energy ? device_.energy_counter() : nullptr) {
            trial_.energy_j = measure_energy({counter, trial_.timing.median_s,
                                              batch_s > 0 ? std::function<void()>() : prepare,
                                              [&](std::size_t repeats) {
                                                  show_life();
                                                  bound_.run(repeats);
                                              }});
        }
        if (plan.profile) {
            const double repeats = std::ceil(batch_s / std::max(trial_.timing.median_s, 1e-9));
            trial_.profile = program_.profile({bound_.launches(), call_.source.entries, prepare,
                                               static_cast<std::size_t>(std::max(repeats, 1.0))});
        }
    }

    std::vector<Finding> find_changed_inputs() {
        reporter_.enter(Phase::checking);
        std::vector<Finding> findings;
        for (std::size_t index = 0; index < call_.buffers.size(); ++index) {
            std::ranges::move(find_modified_inputs(bound_, index, initial_[index]),
                              std::back_inserter(findings));
        }
        return findings;
    }

    /// Only a second call, with another marker, can tell that from a true value.
    bool may_be_unwritten() const {
        return std::ranges::any_of(call_.outputs, [&](const Data* data) {
            return data->role == Role::output &&
                   holds_marker(trial_.earlier_outputs.at(data->name), CheckedCall::first);
        });
    }

    void last_call() {
        reporter_.enter(Phase::checking);
        const double upload_s = transfer_seconds([&] { return upload(CheckedCall::last); });
        reporter_.enter(Phase::calling);
        bound_.run();
        reporter_.enter(Phase::checking);
        const double download_s = transfer_seconds([&] { return download(trial_.outputs); });

        Timing& timing = trial_.timing;
        if (device_.traits().has_transfers) {
            timing.upload_s = upload_s;
            timing.download_s = download_s;
        }
        timing.round_trip_s = timing.upload_s + timing.median_s + timing.download_s;
    }

    void compare_calls() {
        for (const Data* data : call_.outputs) {
            const Array& first = trial_.earlier_outputs.at(data->name);
            const Array& last = trial_.outputs.at(data->name);
            count_unchanged(*data, last);
            if (count_equal(first, last) == last.size()) {
                trial_.earlier_outputs.erase(data->name);
            } else if (const auto unwritten = data->role == Role::output
                                                  ? find_unwritten(data->name, first, last)
                                                  : std::nullopt) {
                add_first({*unwritten});
            } else {
                add_first({describe_variation(*data, first, last)});
            }
        }
    }

    void count_unchanged(const Data& data, const Array& output) {
        for (std::size_t index = 0; index < call_.buffers.size(); ++index) {
            const BufferPlan& buffer = call_.buffers[index];
            for (const Member& member : buffer.members) {
                if (member.data == &data && data.role == Role::in_place) {
                    trial_.unchanged[data.name] =
                        count_equal(gather_member(buffer, member, initial_[index]), output);
                }
            }
        }
    }

    void add_call_findings() {
        for (Finding& finding : program_.call_findings()) {
            const bool is_exception = finding.code == FindingCode::nan_made ||
                                      finding.code == FindingCode::range_exceeded;
            (is_exception ? trial_.exceptions : trial_.findings).push_back(std::move(finding));
        }
    }

    /// Guards come before remarks on the timing.
    void add_first(const std::vector<Finding>& findings) {
        trial_.findings.insert(trial_.findings.begin(), findings.begin(), findings.end());
    }

    const Call& call_;
    Device& device_;
    Program& program_;
    Reporter& reporter_;
    DeviceCall bound_;
    std::vector<Array> initial_; ///< The bytes of each buffer before a call.
    Trial trial_;
};

} // namespace

Trial run_trial(const Problem& problem, const Call& call, Device& device, Program& program,
                const TrialPlan& plan, Reporter& reporter) {
    reporter.enter(Phase::preparing);
    return TrialRunner(problem, call, device, program, reporter).run(plan);
}

} // namespace ulpbench
