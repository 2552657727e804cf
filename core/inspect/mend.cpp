#include "core/inspect/mend.h"

#include "core/analysis/compare/changes.h"
#include "core/base/text.h"
#include "core/inspect/mend_words.h"
#include "core/inspect/variant.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr int most_rounds = 4;
/// A rewrite that gains this many digits is kept, and more are tried on top of it.
constexpr double least_gain = 0.15;
/// Times that differ by less count as equal, and the smaller diff wins.
constexpr double same_time = 1.05;

bool passes(const Point& point) {
    return point.status == Status::ok;
}

/// Over all outputs, since each may have a cause of its own.
double progress(const Point& point, double wanted) {
    double total = point.outputs.empty() ? -HUGE_VAL : 0;
    for (const auto& [name, output] : point.outputs) {
        total += output.metrics ? std::min(output.metrics->digits.value_or(-1), wanted) : 0;
    }
    return total;
}

double seconds_of(const Point& point) {
    return point.time ? point.time->median_s : 0;
}

/// Another seed, and for data that is not random, other values like it. Missing if the inputs
/// cannot change: all come from files, or `expected` values depend on them.
std::optional<Snapshot> with_fresh_data(const ChosenPoint& chosen) {
    const Experiment& experiment = chosen.loaded->experiment;
    if (std::ranges::any_of(experiment.data,
                            [](const Data& data) { return data.expected != nullptr; })) {
        return std::nullopt;
    }
    Variant variant(chosen.loaded);
    variant.set({}, "seed", std::to_string(experiment.seed % 1'000'000'000 + 1));
    bool has_changed = false;
    for (const Data& data : experiment.data) {
        if (!data.fill || !is_floating(data.type.value_or(ElementType::f32))) {
            continue;
        }
        const std::string fill(trimmed(data.fill->text));
        const std::string name(trimmed(fill.substr(0, fill.find('('))));
        has_changed = has_changed || fill != "0";
        if (name == "linspace") {
            variant.set({"data", data.name}, "fill", "uniform" + fill.substr(name.size()));
        } else if (!contains(std::array{"uniform", "normal", "loguniform", "0"}, name)) {
            variant.set({"data", data.name}, "fill", "(" + fill + ") * 0.9876543");
        }
    }
    return has_changed ? std::optional(variant.snapshot()) : std::nullopt;
}

class Mender {
public:
    Mender(Session& session, const ChosenPoint& chosen, double digits,
           const std::function<void(const std::string&)>& trying, const std::stop_token& stop)
        : session_(session), chosen_(chosen), trying_(trying), stop_(stop),
          fresh_data_(with_fresh_data(chosen)), mending_{digits} {}

    Mending run() {
        // Right digits prove nothing of a kernel that strays, and no change here would mend that.
        Point faults = session_.perform(FindFaultsJob{chosen_.job}, stop_);
        faults.searched_part.clear();
        const MendCandidate original = faults.status == Status::wrong || is_fault_of_rewrite(faults)
                                           ? MendCandidate{.point = faults}
                                           : check({"As it is written"});
        mending_.original = original.point;
        mending_.original_fresh = original.fresh;
        if (original.point.status != Status::wrong && !original.point.outputs.empty()) {
            search(original);
            choose(original);
        }
        mending_.sentences = describe_mending(mending_, faults, proposed_, fresh_data_.has_value());
        return std::move(mending_);
    }

private:
    Point measure(const Snapshot& snapshot, const SourceFiles& files) {
        CandidateJob job{chosen_.job, files, mending_.digits};
        job.snapshot = snapshot;
        return session_.perform(std::move(job), stop_);
    }

    MendCandidate check(Proposal change) {
        if (trying_) {
            trying_(change.description);
        }
        const Snapshot& own = chosen_.job.snapshot;
        MendCandidate candidate{.point = measure(own, change.files)};
        for (const auto& [path, text] : change.files) {
            candidate.diff +=
                fmt::format("--- {0}\n+++ {0}\n{1}", path, source_diff(own.files.at(path), text));
        }
        if (passes(candidate.point) && fresh_data_) {
            candidate.fresh = measure(*fresh_data_, change.files);
        }
        candidate.reaches = passes(candidate.fresh.value_or(candidate.point));
        candidate.change = std::move(change);
        return candidate;
    }

    std::vector<Proposal> propose(const Proposal& base) {
        ProposeJob job{chosen_.job, mending_.digits};
        bool has_moved_lines = false;
        for (const auto& [path, text] : base.files) {
            const std::string before = std::exchange(job.snapshot.files[path], text);
            has_moved_lines |= std::ranges::count(before, '\n') != std::ranges::count(text, '\n');
        }
        Point answer = session_.perform(std::move(job), stop_);
        for (Proposal& proposal : answer.proposals) {
            proposal.files.insert(base.files.begin(), base.files.end());
            if (!base.files.empty()) {
                const std::string& more = has_moved_lines ? proposal.action : proposal.description;
                proposal.description = fmt::format("{}; {}{}", base.description,
                                                   lower_case(more.substr(0, 1)), more.substr(1));
            }
        }
        if (base.files.empty()) {
            proposed_ = answer;
        }
        return std::move(answer.proposals);
    }

    void search(const MendCandidate& original) {
        MendCandidate base = original;
        for (int round = 0; round < most_rounds; ++round) {
            MendCandidate next = base;
            bool has_widened = false;
            for (Proposal& proposal : propose(base.change)) {
                const ProposalKind kind = proposal.kind;
                // Each widening holds the one before it, and costs more.
                if ((kind == ProposalKind::narrowing) != original.reaches ||
                    (kind == ProposalKind::widening && has_widened)) {
                    continue;
                }
                const MendCandidate& tried =
                    mending_.candidates.emplace_back(check(std::move(proposal)));
                has_widened = has_widened || (kind == ProposalKind::widening && tried.reaches);
                if (kind == ProposalKind::rewrite && progress(tried.point, mending_.digits) >
                                                         progress(next.point, mending_.digits)) {
                    next = tried;
                }
            }
            if (passes(next.point) || progress(next.point, mending_.digits) <
                                          progress(base.point, mending_.digits) + least_gain) {
                return;
            }
            base = std::move(next);
        }
    }

    void choose(const MendCandidate& original) {
        std::vector<MendCandidate>& candidates = mending_.candidates;
        if (original.reaches) {
            candidates.push_back(original);
            candidates.back().change.description = "Leave it as it is";
        }
        if (candidates.empty()) {
            return;
        }
        double fastest = HUGE_VAL;
        for (const MendCandidate& one : candidates) {
            fastest = one.reaches ? std::min(fastest, seconds_of(one.point)) : fastest;
        }
        const auto rank = [&](const MendCandidate& one) {
            return std::tuple(!one.reaches,
                              one.reaches ? seconds_of(one.point) > same_time * fastest ? 1.0 : 0.0
                                          : -progress(one.point, mending_.digits),
                              one.diff.size());
        };
        const auto best = std::ranges::min_element(candidates, {}, rank);
        mending_.best = best - candidates.begin();
        mending_.mended = experiment_with(best->change);
        for (MendCandidate& candidate : candidates) {
            candidate.edits =
                changed_files(chosen_.job.snapshot.files, experiment_with(candidate.change).files);
        }
    }

    /// A narrowed kernel would miss its type's default limit, so it is held to the digits instead.
    Snapshot experiment_with(const Proposal& change) const {
        Variant variant(chosen_.loaded);
        for (const auto& [name, output] : mending_.original.outputs) {
            if (change.kind == ProposalKind::narrowing && is_floating(output.type)) {
                variant.set({"data", name}, "min_digits", format_number(mending_.digits));
                variant.set({}, "precisions", std::string(name_of(chosen_.job.key.precision)));
            }
        }
        Snapshot snapshot = variant.snapshot();
        for (const auto& [path, text] : change.files) {
            snapshot.files[path] = text;
        }
        return snapshot;
    }

    Session& session_;
    const ChosenPoint& chosen_;
    const std::function<void(const std::string&)>& trying_;
    const std::stop_token& stop_;
    std::optional<Snapshot> fresh_data_;
    Point proposed_; ///< The engine's answer for the original.
    Mending mending_;
};

} // namespace

double usual_digits(Precision precision) {
    constexpr std::array digits{2, 3, 6, 14};
    return digits.at(static_cast<std::size_t>(precision));
}

Mending mend_point(Session& session, const ChosenPoint& chosen, double digits,
                   const std::function<void(const std::string&)>& trying,
                   const std::stop_token& stop) {
    if (!(digits > 0 && digits < 100)) {
        throw Error(ErrorCode::usage, "the digits to reach must be a number above 0, such as 6");
    }
    return Mender(session, chosen, digits, trying, stop).run();
}

} // namespace ulpbench
