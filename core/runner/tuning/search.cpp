#include "core/runner/tuning/search.h"

#include "core/analysis/metrics.h"
#include "core/experiment/plan/call.h"
#include "core/experiment/plan/tuning_space.h"
#include "core/results/finding_weight.h"
#include "core/runner/tuning/candidate_order.h"
#include "core/runner/tuning/tune.h"
#include "core/runner/tuning/winners.h"

#include <atomic>
#include <cmath>
#include <future>

namespace ulpbench {
namespace {

/// In one round. A guided search learns between rounds, so its are shorter.
constexpr std::size_t guided_builds_in_session = 4;
constexpr std::size_t exhaustive_builds_in_session = 10;
constexpr double finals_share = 0.2; ///< Of the budget.

/// Who reaches the finals: so many candidates, within this factor of the best short timing.
struct Admission {
    std::size_t most;
    double margin;
};
constexpr Admission usual_admission{6, 1.5};
constexpr Admission processor_admission{10, 2}; ///< A neighbour can double a short timing.
/// A candidate this much slower than the best so far gets one round of samples.
constexpr double hopeless_margin = 2.2;
/// A finalist this much slower than the best leaves, after the least number of rounds.
constexpr double survivor_margin = 1.15;
constexpr std::size_t least_rounds = 3;
constexpr std::size_t most_rounds = 9;
constexpr double final_turn_s = 0.015;

void note_verdict(Candidate& candidate, const Point& point) {
    candidate.status = point.status;
    candidate.message = point.status == Status::ok ? "" : point.message.substr(0, 400);
    candidate.digits = least_digits(point);
    candidate.exact = is_exact(point);
    candidate.scaled = metric_value(Metric::scaled, point);
}

class Searcher {
public:
    Searcher(const SearchPlan& plan, TuningSearch& search, std::stop_token stop)
        : plan_(plan), search_(search), stop_(std::move(stop)),
          form_(plan.experiment.find_kernel(plan.job.key.kernel)
                    ->form(plan.device, plan.job.key.precision)),
          space_(form_, kernel_variables(Problem(plan.experiment, plan.job.key.params), plan.device,
                                         element_type(plan.job.key.precision))) {}

    void run() {
        std::vector<std::size_t> allowed = space_.allowed();
        search_ = {plan_.job.key, tuned_source_hash(form_), form_.tune, allowed.size()};
        budget_s_ = plan_.budget_s.value_or(
            allowed.size() <= exhaustive_limit ? INFINITY : default_search_budget_s);
        std::vector<std::size_t> counts;
        for (const auto& [name, values] : form_.tune) {
            counts.push_back(values.size());
        }
        explore({std::move(counts), std::move(allowed), plan_.experiment.seed});
        while (!search_.winner && has_sound_leader()) {
            hold_finals();
        }
        report(false);
    }

private:
    struct Entrant {
        Params values;
        Session* session = nullptr;
        Point point; ///< Of its build, and then of its short timing.
        double build_s = 0;
    };

    MeasureJob job_for(const Params& values, double budget_s) const {
        MeasureJob job = plan_.job;
        job.tuning = values;
        job.budget_s = budget_s;
        // One that is this far behind has hung, or is not worth the wait.
        job.timeout_s = std::min(job.timeout_s, 10 + 20 * best_s_);
        return job;
    }

    void explore(CandidateOrder order) {
        std::vector<Entrant> round{{space_.untuned()}};
        if (const auto untuned = space_.combination_of(round[0].values)) {
            order.take(*untuned);
        }
        // The first round is short, so that there is a pace to plan the next by.
        std::size_t size = std::max<std::size_t>(2, plan_.sessions.size());
        while (size > 0) {
            for (std::optional<std::size_t> next; round.size() < size && (next = order.next());) {
                round.push_back({space_.values(*next)});
            }
            if (round.empty()) {
                return;
            }
            build_together(round);
            for (Entrant& entrant : std::exchange(round, {})) {
                const Candidate& tried = try_candidate(entrant);
                if (const auto combination = space_.combination_of(tried.values)) {
                    order.record(*combination,
                                 search_.has_passed(tried) ? tried.median_s : std::nullopt);
                }
            }
            const double pace_s = watch_.seconds() / static_cast<double>(search_.candidates.size());
            const double room = ((1 - finals_share) * budget_s_ - watch_.seconds()) / pace_s;
            const std::size_t builds_in_session =
                std::isinf(budget_s_) ? exhaustive_builds_in_session : guided_builds_in_session;
            size = static_cast<std::size_t>(std::clamp(
                room, 0.0, static_cast<double>(builds_in_session * plan_.sessions.size())));
        }
    }

    /// Slurm jobs have a device each, so they time side by side too.
    bool sessions_are_apart() const { return !host_of(plan_.device.id).empty(); }

    /// False if the others took all the work while this session waited in a queue, or if the
    /// cluster refuses this one more job.
    bool join(Session& session, const std::stop_token& all_taken) const {
        try {
            session.connect(
                plan_.device.id, [] {}, all_taken);
            return true;
        } catch (const Error& failure) {
            const bool is_needed =
                &session == plan_.sessions.front() && failure.code() != ErrorCode::interrupted;
            if (is_needed || stop_.stop_requested()) {
                throw;
            }
            return false;
        }
    }

    void build(Entrant& entrant, Session* session) const {
        const WarmUpJob job{job_for(entrant.values, 0)};
        entrant.session = session;
        entrant.build_s = seconds_taken([&] { entrant.point = session->perform(job, stop_); });
        if (sessions_are_apart()) {
            time_briefly(entrant);
        }
    }

    void time_briefly(Entrant& entrant) const {
        // Warming up launches only a part of the grid, so a crash there is not yet the kernel's.
        const Status built = entrant.point.status;
        if (built == Status::unchecked || built == Status::crashed) {
            MeasureJob job = job_for(entrant.values, candidate_budget_s);
            job.hopeless_s = hopeless_margin * best_s_;
            entrant.point = entrant.session->perform(job, stop_);
        }
    }

    void build_together(std::vector<Entrant>& round) {
        std::atomic<std::size_t> next = 0;
        std::stop_source all_taken;
        const std::stop_callback pass_on(stop_, [&] { all_taken.request_stop(); });
        const auto work = [&](Session* session) {
            if (!join(*session, all_taken.get_token())) {
                return;
            }
            for (std::size_t at = next++; at < round.size(); at = next++) {
                if (at + 1 == round.size()) {
                    all_taken.request_stop();
                }
                build(round[at], session);
            }
        };
        std::vector<std::future<void>> sessions;
        sessions.reserve(plan_.sessions.size());
        for (Session* session : plan_.sessions) {
            sessions.push_back(std::async(std::launch::async, work, session));
        }
        std::ranges::for_each(sessions, &std::future<void>::get);
    }

    const Candidate& try_candidate(Entrant& entrant) {
        if (!sessions_are_apart()) {
            time_briefly(entrant);
        }
        const Point& point = entrant.point;
        Candidate& candidate = search_.candidates.emplace_back(Candidate{entrant.values});
        // Finalists must meet on one device.
        sessions_.push_back(sessions_are_apart() && !sessions_.empty() ? sessions_.front()
                                                                       : entrant.session);
        note_verdict(candidate, point);
        if (point.time) {
            candidate.median_s = point.time->median_s;
            candidate.samples = point.time->samples;
        }
        candidate.build_s = entrant.build_s;
        candidate.at_s = watch_.seconds();
        if (search_.has_passed(candidate)) {
            best_s_ = std::min(best_s_, candidate.median_s.value_or(best_s_));
        }
        report(false);
        return candidate;
    }

    double seconds_of(std::size_t candidate) const {
        return search_.candidates[candidate].best_known_s().value_or(INFINITY);
    }

    /// The candidates that can win, the fastest first.
    std::vector<std::size_t> ranking() const {
        std::vector<std::size_t> ranked;
        for (std::size_t at = 0; at < search_.candidates.size(); ++at) {
            if (search_.has_passed(search_.candidates[at])) {
                ranked.push_back(at);
            }
        }
        std::ranges::stable_sort(ranked, {}, [&](std::size_t at) { return seconds_of(at); });
        return ranked;
    }

    void drop_losers(std::vector<std::size_t>& field, double margin) const {
        std::ranges::stable_sort(field, {}, [&](std::size_t at) { return seconds_of(at); });
        const double limit = field.empty() ? 0 : margin * seconds_of(field.front());
        std::erase_if(field, [&](std::size_t at) { return seconds_of(at) > limit; });
    }

    /// Few candidates are worth a search for faults, and none is worth two.
    const std::vector<Finding>& findings_of(std::size_t at) {
        if (!findings_.contains(at)) {
            Candidate& candidate = search_.candidates[at];
            MeasureJob job = job_for(candidate.values, 0);
            job.fault_search = FaultSearch::always;
            const Point point = sessions_[at]->perform(job, stop_);
            note_verdict(candidate, point);
            findings_[at] = worst_first(point.findings);
            report(true);
        }
        return findings_.at(at);
    }

    /// Results that are right beside a race may be luck, and the untuned values do without it.
    void doubt_for_new_alarm(std::size_t at) {
        for (const Finding& finding : findings_of(at)) {
            Candidate& candidate = search_.candidates[at];
            if (candidate.status == Status::ok && weight_of(finding.code) == Weight::alarm &&
                std::ranges::count(findings_of(0), finding.code, &Finding::code) == 0 &&
                search_.candidates[0].status == Status::ok) {
                candidate.status = Status::unchecked;
                candidate.message = finding.message;
            }
        }
    }

    /// One that fails them can win no more.
    bool passes_fault_checks(std::size_t at) {
        if (plan_.job.fault_search != FaultSearch::never) {
            doubt_for_new_alarm(at);
        }
        return search_.has_passed(search_.candidates[at]);
    }

    /// A fault that many candidates share does not cost each of them its own finals.
    bool has_sound_leader() {
        const std::vector<std::size_t> ranked = ranking();
        return std::ranges::find_if(
                   ranked, [&](std::size_t at) { return passes_fault_checks(at); }) != ranked.end();
    }

    /// Leaves no winner only if every finalist now fails, or the best of them has a fault.
    void hold_finals() {
        std::vector<std::size_t> field = ranking();
        const Admission admission =
            plan_.device.kind == DeviceKind::cpu ? processor_admission : usual_admission;
        drop_losers(field, admission.margin);
        const bool untuned_is_close = contains(field, std::size_t{0});
        field.resize(std::min(field.size(), admission.most));
        if (untuned_is_close && !contains(field, std::size_t{0})) {
            field.back() = 0;
        }
        std::map<std::size_t, std::vector<double>> times;
        for (std::size_t round = 1; round <= most_rounds && !field.empty(); ++round) {
            std::ranges::rotate(field, field.begin() + 1);
            for (const std::size_t finalist : field) {
                take_turn(finalist, times[finalist]);
            }
            std::erase_if(
                field, [&](std::size_t at) { return !search_.has_passed(search_.candidates[at]); });
            if (round >= least_rounds) {
                drop_losers(field, survivor_margin);
                if (field.size() < 2 || watch_.seconds() > budget_s_) {
                    break;
                }
            }
        }
        if (!field.empty() && passes_fault_checks(field.front())) {
            search_.winner = search_.candidates[field.front()].values;
        }
    }

    void take_turn(std::size_t finalist, std::vector<double>& times) {
        Candidate& candidate = search_.candidates[finalist];
        const Point point =
            sessions_[finalist]->perform(job_for(candidate.values, final_turn_s), stop_);
        note_verdict(candidate, point);
        if (point.time) {
            times.insert(std::ranges::upper_bound(times, point.time->median_s),
                         point.time->median_s);
            // The lower quartile, since other work only ever adds to a time.
            candidate.final_s = times[(times.size() - 1) / 4];
        }
        report(true);
    }

    void report(bool in_finals) {
        search_.seconds = watch_.seconds();
        const auto tried = static_cast<double>(std::max<std::size_t>(search_.candidates.size(), 1));
        const double whole_s = search_.seconds * static_cast<double>(search_.allowed) / tried;
        plan_.changed(in_finals, std::max(0.0, std::min(budget_s_, whole_s) - search_.seconds));
    }

    const SearchPlan& plan_;
    TuningSearch& search_;
    std::stop_token stop_;
    const KernelForm& form_;
    TuningSpace space_;
    Stopwatch watch_;
    std::vector<Session*> sessions_; ///< Which holds each candidate's program.
    std::map<std::size_t, std::vector<Finding>> findings_; ///< Of those searched for faults.
    double budget_s_ = 0;
    double best_s_ = INFINITY;
};

} // namespace

void run_search(const SearchPlan& plan, TuningSearch& search, const std::stop_token& stop) {
    Searcher(plan, search, stop).run();
}

} // namespace ulpbench
