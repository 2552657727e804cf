#include "core/runner/workers/worker_process.h"

#include "core/base/instructions.h"
#include "core/base/paths.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::size_t kept_error_bytes = 20000;
constexpr Seconds look_interval{0.02};

void require_same_protocol(const Hello& hello) {
    if (hello.protocol != protocol_version) {
        throw Error(ErrorCode::protocol,
                    fmt::format("the worker is version {} and this is {}; install the same on both",
                                hello.version, version()));
    }
}

void pass_on(const PhaseEvent& event, Phase before, const Watch& watch) {
    if (watch.entered && event.phase != before) {
        watch.entered(event.phase);
    }
    if (watch.waits_for && event.phase == Phase::waiting && !event.attempt.empty()) {
        watch.waits_for(event.attempt);
    }
}

} // namespace

WorkerProcess::WorkerProcess(const Command& command) : child_(command, ChildProcess::Group::own) {}

Reply WorkerProcess::ask(const Job& job, const Watch& watch) {
    child_.send(frame(job));
    try {
        Reply reply = await(watch);
        alive_ = std::holds_alternative<Event>(reply);
        return reply;
    } catch (...) {
        alive_ = false;
        child_.finish();
        throw;
    }
}

Reply WorkerProcess::await(const Watch& watch) {
    WorkerLoss loss{.last = {Phase::building}};
    std::size_t error_bytes = 0;
    silence_ = {};
    for (bool running = true; running && loss.kind == WorkerLoss::Kind::crashed;) {
        if (watch.stop.stop_requested()) {
            throw Error(ErrorCode::interrupted, "stopped");
        }
        std::string errors;
        running = child_.exchange(look_interval, received_, errors);
        silence_.look();
        error_bytes += errors.size();
        loss.printed += errors.substr(0, kept_error_bytes - loss.printed.size());
        while (std::optional<Event> event = take_message<Event>(received_)) {
            if (const auto* hello = std::get_if<Hello>(&*event)) {
                require_same_protocol(*hello);
            } else if (const auto* phase = std::get_if<PhaseEvent>(&*event)) {
                pass_on(*phase, loss.last.phase, watch);
                loss.last = *phase;
                silence_.restart();
            } else {
                return std::move(*event);
            }
        }
        loss.limit_s = watch.limit(loss.last.phase);
        if (error_bytes > most_printed_bytes) {
            loss.kind = WorkerLoss::Kind::flooded;
        } else if (running && silence_.look() > loss.limit_s) {
            loss.kind = WorkerLoss::Kind::hung;
        }
    }
    loss.exit = child_.finish();
    if (loss.exit.code == flooded_exit_code) {
        loss.kind = WorkerLoss::Kind::flooded;
    }
    return loss;
}

bool WorkerProcess::is_alive() {
    // The first look may find only its last words.
    std::string ignored;
    for (int look = 0; alive_ && look < 2; ++look) {
        alive_ = child_.exchange(Seconds(0), received_, ignored);
    }
    return alive_;
}

void WorkerProcess::dismiss(Seconds patience) {
    alive_ = false;
    child_.close_input();
    AwakeWatch watch;
    std::string ignored;
    while (watch.look() < patience.count() && child_.exchange(look_interval, ignored, ignored)) {
        ignored.clear();
    }
    child_.finish();
}

Command local_worker(Environment environment) {
    // By default an OpenMP thread spins for about 10 ms at a barrier. On a busy machine it then
    // keeps the thread that it waits for off the core, and every call seems to take that long.
    if (!environment_variable("GOMP_SPINCOUNT") && !environment_variable("OMP_WAIT_POLICY")) {
        environment.emplace("GOMP_SPINCOUNT", "10000");
    }
    // On a processor newer than itself OpenBLAS falls back to old code, which flatters its rivals.
    if (!environment_variable("OPENBLAS_CORETYPE") && has_avx512()) {
        environment.emplace("OPENBLAS_CORETYPE", "SkylakeX");
    }
    return {{program_path("ulpbench-worker")}, std::move(environment)};
}

} // namespace ulpbench
