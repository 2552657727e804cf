#include "core/remote/connection.h"

#include "core/base/text.h"
#include "core/remote/commands.h"

#include <fmt/format.h>

#include <random>

namespace ulpbench {
namespace {

constexpr Seconds listening_interval{0.02};
constexpr Seconds login_limit{30};
/// A relay at work shows life twice a second.
constexpr Seconds silence_limit{20};
constexpr Seconds farewell_limit{2};
constexpr Seconds cancel_limit{10};
constexpr std::size_t kept_link_errors = 4096;

std::string new_job_name() {
    std::random_device random;
    return fmt::format("ulpbench-{:08x}{:08x}", random(), random());
}

} // namespace

Connection::Connection(Host host)
    : host_(std::move(host)), job_name_(new_job_name()),
      child_(relay_command(host_, job_name_), ChildProcess::Group::own) {}

Connection::~Connection() {
    if (!host_.slurm || (stage_ == LinkStage::logging_in && !exchange(Seconds(0)))) {
        return;
    }
    child_.close_input();
    for (const Stopwatch watch;
         idle_ && watch.seconds() < farewell_limit.count() && exchange(listening_interval);) {
        received_.clear();
    }
    // A killed srun leaves its job behind.
    if (child_.finish().code != 0) {
        try {
            run_process(cancel_command(host_, job_name_), cancel_limit);
        } catch (const Error&) {
            // The relay also ends when it finds its input closed.
        }
    }
}

bool Connection::exchange(Seconds patience) {
    const bool running = child_.exchange(patience, received_, errors_);
    errors_.erase(0, errors_.size() - std::min(errors_.size(), kept_link_errors));
    return running;
}

void Connection::listen(const WaitControl& wait, std::optional<Seconds> limit) {
    if (wait.stop.stop_requested()) {
        throw Error(ErrorCode::interrupted, "stopped");
    }
    const std::size_t before = received_.size();
    if (!exchange(listening_interval)) {
        throw explain_end(host_, {stage_, child_.finish(), errors_});
    }
    if (received_.size() > before && stage_ == LinkStage::serving) {
        silence_ = {};
    }
    if (limit && silence_.seconds() > limit->count()) {
        throw explain_end(host_, {stage_, std::nullopt, errors_});
    }
}

bool Connection::skip_past(std::string_view mark) {
    const std::size_t at = received_.find(mark);
    const bool found = at != std::string::npos;
    // Only the last bytes can be the start of a mark.
    received_.erase(0, found ? at + mark.size()
                             : received_.size() - std::min(received_.size(), mark.size()));
    return found;
}

void Connection::wait_for_start(const WaitControl& wait) {
    bool announced = false;
    while (!skip_past(relay_mark)) {
        listen(wait, host_.slurm ? std::nullopt : std::optional(login_limit));
        if (!host_.slurm) {
            continue;
        }
        if (!announced && silence_.seconds() > 1 && wait.entered) {
            wait.entered(Phase::queued);
            announced = true;
        }
        if (wait.queue_limit && silence_.seconds() > wait.queue_limit->count()) {
            throw HostError(host_, HostFault::queued, "had no allocation free just now",
                            "A run waits in the queue for as long as it takes.");
        }
    }
}

void Connection::open(const WaitControl& wait) {
    silence_ = {};
    if (stage_ == LinkStage::logging_in) {
        while (!skip_past(login_mark)) {
            listen(wait, login_limit);
        }
        stage_ = LinkStage::starting;
        silence_ = {};
    }
    if (stage_ == LinkStage::starting) {
        wait_for_start(wait);
        stage_ = LinkStage::serving;
        silence_ = {};
    }
    if (idle_) {
        return;
    }
    const RelayEvent first = next_event(wait);
    const auto* hello = std::get_if<Hello>(&first);
    if (hello == nullptr || hello->protocol != protocol_version || hello->version != version()) {
        throw HostError(host_, HostFault::other_version,
                        fmt::format("has Ulpbench {:.40}, and this is {}",
                                    hello == nullptr ? "of another kind" : hello->version,
                                    version()),
                        install_advice);
    }
    idle_ = true;
}

bool Connection::has_lapsed() {
    return idle_ && !exchange(Seconds(0));
}

RelayEvent Connection::next_event(const WaitControl& wait) {
    for (std::size_t nudged_at = 0;;) {
        try {
            if (std::optional<RelayEvent> event = take_message<RelayEvent>(received_)) {
                return std::move(*event);
            }
        } catch (const Error& failure) {
            throw HostError(host_, HostFault::worker_failed, "sent something that is no answer",
                            "Look for a program that a login script leaves printing.",
                            failure.what());
        }
        if (!host_.slurm || received_.empty() || received_.size() == nudged_at) {
            listen(wait, silence_limit);
            continue;
        }
        nudged_at = received_.size();
        silence_ = {};
        if (exchange(nudge_after) && received_.size() == nudged_at) {
            child_.send(frame(RelayJob(Nudge{})));
        }
    }
}

RelayEvent Connection::ask(const RelayJob& job, const WaitControl& wait) {
    idle_ = false;
    silence_ = {};
    child_.send(frame(job));
    for (Phase phase = Phase::building;;) {
        RelayEvent event = next_event(wait);
        if (const auto* failure = std::get_if<ErrorEvent>(&event)) {
            throw HostError(host_, HostFault::worker_failed,
                            fmt::format("says: {:.1000}", failure->message));
        }
        const auto* life = std::get_if<PhaseEvent>(&event);
        if (life == nullptr) {
            idle_ = true;
            return event;
        }
        if (std::exchange(phase, life->phase) != life->phase && wait.entered) {
            wait.entered(phase);
        }
    }
}

} // namespace ulpbench
