#include "core/runner/dispatch.h"

#include <fmt/format.h>

#include <deque>
#include <future>

namespace ulpbench {
namespace {

/// An executor gives up after so many faults with no point between them, since the point itself may
/// be what brings the host down.
constexpr int most_executor_faults = 3;
constexpr Seconds reconnection_pause{0.5};

using PointGroup = std::deque<std::size_t>;

/// What is left to do on one machine.
struct Backlog {
    std::deque<PointGroup> groups;
    std::stop_source all_taken; ///< Frees the executors that are still waiting to connect.
    std::string failure;
};

class Dispatcher {
public:
    Dispatcher(const std::vector<PendingPoint>& pending, const DispatchHooks& hooks,
               AllocationPolicy allocations)
        : pending_(pending), hooks_(hooks), allocations_(allocations) {
        for (std::size_t index = 0; index < pending.size(); ++index) {
            auto& groups = backlogs_[host_of(pending[index].device.id)].groups;
            if (groups.empty() || pending[groups.back().back()].group != pending[index].group) {
                groups.emplace_back();
            }
            groups.back().push_back(index);
        }
    }

    std::string run(Machines& machines, const std::stop_token& stop) {
        const std::stop_callback pass_on(stop, [this] { stopping_.request_stop(); });
        std::vector<std::pair<Executor*, Backlog*>> assignments;
        for (auto& [host, backlog] : backlogs_) {
            std::vector<Executor*> executors = machines.executors(host);
            executors.resize(std::min(executors.size(), backlog.groups.size()));
            for (Executor* executor : executors) {
                assignments.emplace_back(executor, &backlog);
            }
        }
        std::vector<std::future<void>> threads;
        threads.reserve(assignments.size());
        for (const auto& [executor, backlog] : assignments) {
            threads.push_back(
                std::async(assignments.size() == 1 ? std::launch::deferred : std::launch::async,
                           &Dispatcher::work, this, executor, backlog));
        }
        std::ranges::for_each(threads, &std::future<void>::get);

        std::vector<std::string> failures;
        for (const auto& [host, backlog] : backlogs_) {
            if (!backlog.groups.empty()) {
                failures.push_back(backlog.failure);
            }
        }
        if (!failures.empty() && stop.stop_requested()) {
            throw Error(ErrorCode::interrupted, "stopped");
        }
        return fmt::format("{}", fmt::join(failures, "\n"));
    }

private:
    void work(Executor* executor, Backlog* backlog) {
        try {
            serve(*executor, *backlog);
        } catch (...) {
            stopping_.request_stop();
            executor->release_allocation();
            throw;
        }
        if (allocations_ == AllocationPolicy::release || stopping_.stop_requested()) {
            executor->release_allocation();
        }
    }

    void serve(Executor& executor, Backlog& backlog) {
        PointGroup group;
        for (int faults = 0; faults < most_executor_faults;) {
            try {
                connect(executor, backlog);
                while (take(backlog, group)) {
                    measure(executor, group.front());
                    group.pop_front();
                    faults = 0;
                }
                return;
            } catch (const HostError& failure) {
                give_back(backlog, group, failure.what());
                if (faults == 0 && failure.fault() != HostFault::connection_lost) {
                    return;
                }
                std::this_thread::sleep_for(reconnection_pause * faults++);
            } catch (const Error& failure) {
                if (failure.code() != ErrorCode::interrupted) {
                    throw;
                }
                give_back(backlog, group, {});
                return;
            }
        }
    }

    void connect(Executor& executor, Backlog& backlog) {
        std::unique_lock lock(mutex_);
        std::stop_source waiting = backlog.all_taken;
        lock.unlock();
        const std::stop_callback pass_on(stopping_.get_token(), [&] { waiting.request_stop(); });
        const auto entered = [&](Phase phase) {
            const std::scoped_lock reporting(mutex_);
            if (hooks_.entered && !backlog.groups.empty()) {
                hooks_.entered(backlog.groups.front().front(), phase);
            }
        };
        executor.connect({entered, waiting.get_token()});
    }

    /// False if there is nothing more for this executor.
    bool take(Backlog& backlog, PointGroup& group) {
        const std::scoped_lock lock(mutex_);
        if (group.empty() && !backlog.groups.empty()) {
            group = std::move(backlog.groups.front());
            backlog.groups.pop_front();
            if (backlog.groups.empty()) {
                backlog.all_taken.request_stop();
            }
        }
        return !group.empty();
    }

    void give_back(Backlog& backlog, PointGroup& group, const std::string& failure) {
        const std::scoped_lock lock(mutex_);
        if (!group.empty()) {
            if (backlog.groups.empty()) {
                backlog.all_taken = {};
            }
            backlog.groups.push_front(std::exchange(group, {}));
        }
        if (!failure.empty()) {
            backlog.failure = failure;
        }
    }

    void measure(Executor& executor, std::size_t index) {
        std::unique_lock lock(mutex_);
        std::optional<PointJob> job = hooks_.start(index);
        lock.unlock();
        if (!job) {
            return;
        }
        common_part(*job).device_index = pending_[index].device.index;
        const auto entered = [&](Phase phase) {
            const std::scoped_lock reporting(mutex_);
            if (hooks_.entered) {
                hooks_.entered(index, phase);
            }
        };
        Point point =
            executor.perform(pending_[index].device, *job, {entered, stopping_.get_token()});
        lock.lock();
        hooks_.finished(index, *job, std::move(point));
    }

    const std::vector<PendingPoint>& pending_;
    const DispatchHooks& hooks_;
    AllocationPolicy allocations_;
    std::stop_source stopping_;
    std::mutex mutex_; ///< Guards the backlogs and the hooks.
    std::map<std::string, Backlog> backlogs_;
};

} // namespace

std::string dispatch(const std::vector<PendingPoint>& pending, Machines& machines,
                     const DispatchHooks& hooks, AllocationPolicy allocations,
                     const std::stop_token& stop) {
    return Dispatcher(pending, hooks, allocations).run(machines, stop);
}

} // namespace ulpbench
