#include "core/runner/workers/device_worker.h"

#include "core/backends/list/backends.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <limits>
#include <utility>

namespace ulpbench {
namespace {

constexpr double driver_limit_s = 10;
constexpr double build_limit_s = 180;
constexpr double least_reference_limit_s = 60;
constexpr double own_work_limit_s = 1800;
/// For a driver that compiles again at the first launch of each group size.
constexpr double first_launch_s = 3;
/// The worker shows life at most this often while it samples.
constexpr double heartbeat_s = 0.1;
/// A scheduler that shares out time may suspend every attempt, and the last then counts.
constexpr int most_suspended_attempts = 2;

double phase_limit(Phase phase, const KernelJob& job, const BackendTraits& traits) {
    switch (phase) {
    case Phase::waiting:
        return std::numeric_limits<double>::infinity();
    case Phase::building:
        return std::max(build_limit_s, job.timeout_s);
    case Phase::calling:
        return job.timeout_s + (traits.compiles_at_first_launch ? first_launch_s : heartbeat_s);
    case Phase::timing:
        return job.timeout_s + heartbeat_s;
    case Phase::reference:
        return job.whole_reference ? std::numeric_limits<double>::infinity()
                                   : std::max(least_reference_limit_s, 2 * job.timeout_s);
    default:
        return own_work_limit_s;
    }
}

/// The last line is where an assertion or an abort gives its reason.
std::string last_words(const WorkerLoss& loss) {
    const std::vector<std::string> lines = split(loss.printed, '\n');
    return lines.empty() ? "" : " Its last words: " + lines.back().substr(0, 300);
}

std::string what_happened(const WorkerLoss& loss) {
    switch (loss.kind) {
    case WorkerLoss::Kind::hung:
        return "took longer than " + format_seconds(loss.limit_s);
    case WorkerLoss::Kind::flooded:
        return "printed more than " + format_bytes(most_printed_bytes);
    default:
        return (loss.exit.signal == 0 ? "ended with " : "crashed with ") + loss.exit.describe();
    }
}

std::string crash_advice(const WorkerLoss& loss) {
    if (loss.kind == WorkerLoss::Kind::flooded) {
        return " Print from one work-item only.";
    }
    if (loss.exit.was_killed()) {
        return " The system may have run out of memory.";
    }
    return loss.exit.was_bad_access() ? "" : last_words(loss);
}

bool is_in_kernel(Phase phase) {
    return phase == Phase::calling || phase == Phase::timing;
}

/// The error that kept a worker from giving a verdict, though it answered.
std::optional<std::string> error_in(const Reply& reply) {
    const auto* event = std::get_if<Event>(&reply);
    if (const auto* failure = std::get_if<ErrorEvent>(event)) {
        return failure->message;
    }
    const auto* answer = std::get_if<PointEvent>(event);
    if (answer != nullptr && !is_fault_of_rewrite(answer->point) &&
        contains(std::array{Status::unsupported, Status::build_error}, answer->point.status)) {
        return answer->point.message;
    }
    return std::nullopt;
}

/// A kernel that writes outside its arrays can make any later code crash, hang or throw.
bool may_be_damage(const Reply& reply, bool has_called) {
    const auto* loss = std::get_if<WorkerLoss>(&reply);
    if (loss == nullptr) {
        return has_called && error_in(reply);
    }
    // Before this point's call, that of an earlier size may have done it.
    return has_called ? !is_in_kernel(loss->last.phase) : loss->last.phase == Phase::preparing;
}

void take_verdict(const Point& search, Point& point) {
    point.status = search.status;
    point.message = search.message;
    point.findings = search.findings;
}

/// `search` is the answer to a FindFaultsJob, if one was made.
void add_cause_of_loss(const WorkerLoss& loss, const std::optional<Point>& search, Point& point) {
    const bool has_run = search && FindFaultsJob::has_run(*search);
    if (search && is_fault_of_rewrite(*search)) {
        take_verdict(*search, point);
    } else if (has_run && !search->findings.empty()) {
        point.findings = search->findings;
    } else if (loss.kind == WorkerLoss::Kind::hung || !loss.exit.was_bad_access()) {
        return;
    } else if (has_run && search->searched_part.empty()) {
        point.message += " No bad access was found on the emulator. What is left: a private array "
                         "too large for the stack, a misaligned vector, or the driver.";
    } else {
        point.message += " That is a bad access to memory, whose line is not known.";
    }
}

Point lost_point(const KernelJob& job, const WorkerLoss& loss, const BackendTraits& traits) {
    const bool hung = loss.kind == WorkerLoss::Kind::hung;
    Point point{job.key, hung ? Status::timeout : Status::crashed};
    point.tuning = job.tuning;
    point.printed = loss.printed;
    const Phase phase = loss.last.phase;
    if (phase == Phase::building) {
        point.message = fmt::format("The build {}.{}", what_happened(loss), last_words(loss));
    } else if (!is_in_kernel(phase)) {
        point.message = fmt::format("The worker {} while {}.{}", what_happened(loss),
                                    name_of(phase), hung ? "" : crash_advice(loss));
    } else if (hung) {
        point.message =
            fmt::format("A call did not finish within {}. Look for a loop that never "
                        "ends, or raise the time-out.{}",
                        format_seconds(job.timeout_s),
                        traits.emulates ? " Emulation is slow, so try a smaller size." : "");
    } else {
        point.message = fmt::format("The kernel {}.{}", what_happened(loss), crash_advice(loss));
    }
    return point;
}

/// `search` found the kernel wrong, or its rewrite.
Point point_of_search(const KernelJob& job, const Reply& reply, Point search) {
    if (const auto error = error_in(reply)) {
        search.message += " That may also be the cause of this error after the call: " + *error;
    }
    search.tuning = job.tuning;
    search.searched_part.clear();
    return search;
}

template <class Wanted>
Wanted expected_event(Event event) {
    if (const auto* failure = std::get_if<ErrorEvent>(&event)) {
        throw Error(failure->code, failure->message);
    }
    if (auto* wanted = std::get_if<Wanted>(&event)) {
        return std::move(*wanted);
    }
    throw Error(ErrorCode::protocol, "the worker answered with the wrong kind of message");
}

Watch driver_watch(const std::stop_token& stop) {
    return {[](Phase /*phase*/) { return driver_limit_s; }, {}, stop};
}

} // namespace

Discovery DeviceWorker::open(const std::stop_token& stop) {
    Reply reply = process_.emplace(command_).ask(OpenDriverJob{driver_}, driver_watch(stop));
    DriverProblem problem{driver_};
    if (const auto* loss = std::get_if<WorkerLoss>(&reply)) {
        problem.kind = loss->kind == WorkerLoss::Kind::hung ? DriverProblem::Kind::hung
                                                            : DriverProblem::Kind::crashed;
        problem.message = fmt::format("the driver {} while it was loaded.{}", what_happened(*loss),
                                      last_words(*loss));
    } else if (const auto* failure = std::get_if<ErrorEvent>(&std::get<Event>(reply))) {
        problem.kind = failure->code == ErrorCode::no_device ? DriverProblem::Kind::absent
                                                             : DriverProblem::Kind::failed;
        problem.message = failure->message;
    } else {
        return expected_event<Discovery>(std::get<Event>(std::move(reply)));
    }
    process_.reset();
    return {{}, {problem}};
}

Point DeviceWorker::perform(PointJob& request, const std::function<void(Phase)>& entered,
                            const std::stop_token& stop) {
    KernelJob& job = common_part(request);
    bool has_called = false;
    const Watch watch{
        [&](Phase phase) { return phase_limit(phase, job, traits_of(driver_.backend)); },
        [&](Phase phase) {
            has_called = has_called || is_in_kernel(phase);
            if (entered) {
                entered(phase);
            }
        },
        stop, waits_for_};
    bool has_searched = false;
    for (int suspended = 0;;) {
        if (!process_ || !process_->is_alive()) {
            if (const Discovery opened = open(stop); !opened.problems.empty()) {
                return {job.key, Status::crashed,
                        "The device cannot be opened: " + opened.problems[0].message};
            }
        }
        Reply reply = process_.value().ask(request, watch);
        const bool was_suspended = process_.value().was_suspended();
        if (std::holds_alternative<MeasureJob>(request) && may_be_damage(reply, has_called) &&
            !std::exchange(has_searched, true)) {
            process_.reset();
            if (const auto search = find_faults(request, entered, stop);
                search && (search->status == Status::wrong || is_fault_of_rewrite(*search))) {
                return point_of_search(job, reply, *search);
            }
        }
        if (const auto* loss = std::get_if<WorkerLoss>(&reply)) {
            // Of two compilers at work, either may have crashed. The next try has only the
            // device's.
            const bool crashed_in_two_builds = loss->last.phase == Phase::building &&
                                               !loss->last.attempt.empty() &&
                                               loss->kind == WorkerLoss::Kind::crashed;
            const bool is_new_attempt =
                (loss->last.phase == Phase::reference || crashed_in_two_builds) &&
                job.failed_attempts.emplace(loss->last.attempt, what_happened(*loss)).second;
            if (is_new_attempt) {
                continue;
            }
            Point point = lost_point(job, *loss, traits_of(driver_.backend));
            if (is_in_kernel(loss->last.phase) && loss->kind != WorkerLoss::Kind::flooded) {
                add_cause_of_loss(*loss, find_faults(request, entered, stop), point);
            }
            return point;
        }
        auto event = expected_event<PointEvent>(std::get<Event>(std::move(reply)));
        const bool is_doubtful =
            std::holds_alternative<MeasureJob>(request) && was_suspended && event.point.time;
        // A memory checker writes its report only when its worker is dismissed.
        if (event.worker_spoiled && !std::holds_alternative<CallOnceJob>(request)) {
            process_.reset();
        }
        if (is_doubtful && suspended++ < most_suspended_attempts) {
            continue;
        }
        // A driver that catches a bad access tells nothing of its place.
        if (event.point.status == Status::crashed) {
            const std::optional<Point> search = find_faults(request, entered, stop);
            if (search && is_fault_of_rewrite(*search)) {
                take_verdict(*search, event.point);
            } else if (search && FindFaultsJob::has_run(*search)) {
                event.point.findings.insert(event.point.findings.begin(), search->findings.begin(),
                                            search->findings.end());
            }
        }
        event.point.key = job.key;
        event.point.tuning = job.tuning;
        return std::move(event.point);
    }
}

std::optional<Point> DeviceWorker::find_faults(const PointJob& lost,
                                               const std::function<void(Phase)>& entered,
                                               const std::stop_token& stop) {
    const auto* measuring = std::get_if<MeasureJob>(&lost);
    if (measuring == nullptr || measuring->fault_search == FaultSearch::never) {
        return std::nullopt;
    }
    PointJob job = FindFaultsJob{common_part(lost)};
    return perform(job, entered, stop);
}

void DeviceWorker::dismiss(Seconds patience) {
    if (process_) {
        process_->dismiss(patience);
    }
}

std::vector<Driver> list_drivers(const Command& command, const std::stop_token& stop) {
    Reply reply = WorkerProcess(command).ask(ListDriversJob{}, driver_watch(stop));
    if (const auto* loss = std::get_if<WorkerLoss>(&reply)) {
        throw Error(ErrorCode::system, fmt::format("{} {}.{}", command.arguments.at(0),
                                                   what_happened(*loss), last_words(*loss)));
    }
    return expected_event<DriverList>(std::get<Event>(std::move(reply))).drivers;
}

std::vector<DeclaredKernel> list_kernels_in_worker(const ListKernelsJob& job) {
    Reply reply = WorkerProcess(local_worker({})).ask(job, {[](Phase) { return build_limit_s; }});
    if (const auto* loss = std::get_if<WorkerLoss>(&reply)) {
        throw Error(ErrorCode::experiment,
                    fmt::format("the compiler {} while reading it.{}", what_happened(*loss),
                                last_words(*loss)),
                    job.path);
    }
    return expected_event<KernelList>(std::get<Event>(std::move(reply))).kernels;
}

} // namespace ulpbench
