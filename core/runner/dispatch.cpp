#include "core/runner/dispatch.h"

#include <fmt/format.h>

#include <deque>
#include <future>

namespace ulpbench {
namespace {

/// A lane gives up after so many faults with no point between them, since the point itself may
/// be what brings the host down.
constexpr int most_lane_faults = 3;
constexpr Seconds reconnection_pause{0.5};

using ErrandGroup = std::deque<std::size_t>;

/// What is left to do on one machine.
struct Backlog {
    std::deque<ErrandGroup> groups;
    std::stop_source all_taken; ///< Frees the lanes that are still waiting to connect.
    std::string failure;
};

class Dispatcher {
public:
    Dispatcher(const std::vector<Errand>& errands, const ErrandHooks& hooks, Afterwards afterwards)
        : errands_(errands), hooks_(hooks), afterwards_(afterwards) {
        for (std::size_t index = 0; index < errands.size(); ++index) {
            auto& groups = backlogs_[host_of(errands[index].device.id)].groups;
            if (groups.empty() || errands[groups.back().back()].group != errands[index].group) {
                groups.emplace_back();
            }
            groups.back().push_back(index);
        }
    }

    std::string run(Sites& sites, const std::stop_token& stop) {
        const std::stop_callback pass_on(stop, [this] { stopping_.request_stop(); });
        std::vector<std::pair<Lane*, Backlog*>> crew;
        for (auto& [host, backlog] : backlogs_) {
            std::vector<Lane*> lanes = sites.lanes(host);
            lanes.resize(std::min(lanes.size(), backlog.groups.size()));
            for (Lane* lane : lanes) {
                crew.emplace_back(lane, &backlog);
            }
        }
        std::vector<std::future<void>> shifts;
        shifts.reserve(crew.size());
        for (const auto& [lane, backlog] : crew) {
            shifts.push_back(
                std::async(crew.size() == 1 ? std::launch::deferred : std::launch::async,
                           &Dispatcher::work, this, lane, backlog));
        }
        std::ranges::for_each(shifts, &std::future<void>::get);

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
    void work(Lane* lane, Backlog* backlog) {
        try {
            serve(*lane, *backlog);
        } catch (...) {
            stopping_.request_stop();
            lane->rest();
            throw;
        }
        if (afterwards_ == Afterwards::rest || stopping_.stop_requested()) {
            lane->rest();
        }
    }

    void serve(Lane& lane, Backlog& backlog) {
        ErrandGroup group;
        for (int faults = 0; faults < most_lane_faults;) {
            try {
                connect(lane, backlog);
                while (take(backlog, group)) {
                    measure(lane, group.front());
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

    void connect(Lane& lane, Backlog& backlog) {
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
        lane.connect({entered, waiting.get_token()});
    }

    /// False if there is nothing more for this lane.
    bool take(Backlog& backlog, ErrandGroup& group) {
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

    void give_back(Backlog& backlog, ErrandGroup& group, const std::string& failure) {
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

    void measure(Lane& lane, std::size_t index) {
        std::unique_lock lock(mutex_);
        std::optional<MeasureJob> job = hooks_.start(index);
        lock.unlock();
        if (!job) {
            return;
        }
        const auto entered = [&](Phase phase) {
            const std::scoped_lock reporting(mutex_);
            if (hooks_.entered) {
                hooks_.entered(index, phase);
            }
        };
        Point point = lane.measure(errands_[index].device, *job, {entered, stopping_.get_token()});
        lock.lock();
        hooks_.finished(index, *job, std::move(point));
    }

    const std::vector<Errand>& errands_;
    const ErrandHooks& hooks_;
    Afterwards afterwards_;
    std::stop_source stopping_;
    std::mutex mutex_; ///< Guards the backlogs and the hooks.
    std::map<std::string, Backlog> backlogs_;
};

} // namespace

std::string dispatch(const std::vector<Errand>& errands, Sites& sites, const ErrandHooks& hooks,
                     Afterwards afterwards, const std::stop_token& stop) {
    return Dispatcher(errands, hooks, afterwards).run(sites, stop);
}

} // namespace ulpbench
