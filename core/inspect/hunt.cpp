#include "core/inspect/hunt.h"

#include "core/analysis/trace_views.h"
#include "core/base/clock.h"
#include "core/base/text.h"
#include "core/experiment/plan/sweep.h"
#include "core/inspect/variant.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr double engine_share_of_time = 0.6;
constexpr double shrunk_size = 16;

/// The parameters that some data's shape follows.
std::vector<std::size_t> find_sizes(const Experiment& experiment, const Params& params) {
    std::vector<std::size_t> sizes;
    for (std::size_t at = 0; at < params.size(); ++at) {
        Params other = params;
        other[at].second *= 2;
        const auto follows = [&](const Data& data) {
            return Problem(experiment, params).shape(data, ElementType::f32) !=
                   Problem(experiment, other).shape(data, ElementType::f32);
        };
        if (std::ranges::any_of(experiment.data, follows)) {
            sizes.push_back(at);
        }
    }
    return sizes;
}

class Hunter {
public:
    Hunter(Session& session, const ChosenPoint& chosen, double seconds,
           const std::function<void(const std::string&)>& trying, const std::stop_token& stop)
        : session_(session), chosen_(chosen), seconds_(seconds), trying_(trying), stop_(stop) {}

    Hunt run() {
        tell("Searching on the emulator");
        const Point answer =
            session_.perform(HuntJob{chosen_.job, engine_share_of_time * seconds_}, stop_);
        search_ = answer.input_search.value_or(InputSearch{.params = chosen_.job.key.params});
        hunt_.tried = search_.tried;
        if (!answer.input_search) {
            search_.remarks = {"No other values were tried: " + first_line(answer.message)};
        }
        if (answer.status == Status::build_error) {
            hunt_.worst = {"the experiment's own data", chosen_.job.snapshot, answer};
        } else {
            try_on_device();
        }
        describe();
        return std::move(hunt_);
    }

private:
    void tell(const std::string& stage) const {
        if (trying_) {
            trying_(stage);
        }
    }

    /// Missing if the experiment cannot be given that data or size.
    std::optional<HuntedCase> measure(const InputCase& inputs, const Params& params,
                                      FaultSearch faults) {
        HuntedCase tried{inputs.description +
                         (params.empty() ? "" : ", at " + format_params(params))};
        tried.fills = inputs.fills;
        tell(tried.description);
        MeasureJob job = chosen_.job;
        try {
            Variant variant(chosen_.loaded);
            variant.set_params(params);
            variant.set({}, "precisions", std::string(name_of(job.key.precision)));
            for (const auto& [name, fill] : inputs.fills) {
                variant.set_fill(Problem(chosen_.loaded->experiment, params), name, fill);
            }
            tried.snapshot = job.snapshot = variant.snapshot();
            // Extents that came from a data file are parameters now.
            const SharedExperiment changed = parse_experiment(job.snapshot);
            job.key.params = sweep_params(changed->experiment, {}).at(0);
            Problem(changed->experiment, job.key.params).check();
        } catch (const Error&) {
            return std::nullopt;
        }
        job.budget_s = 0;
        job.fault_search = faults;
        job.traces_lesson = true;
        tried.point = session_.perform(std::move(job), stop_);
        ++hunt_.tried;
        const Status status = tried.point.status;
        const bool is_given = inputs.fills.empty() && params == search_.params;
        return is_given || (status != Status::build_error && status != Status::unsupported)
                   ? std::optional(std::move(tried))
                   : std::nullopt;
    }

    /// Keeps it if it is the worst so far. Returns whether it fails.
    bool consider(std::optional<HuntedCase> tried) {
        const auto digits = [](const HuntedCase& one) {
            return least_digits(one.point).value_or(HUGE_VAL);
        };
        if (tried && (hunt_.worst.description.empty() || tried->fails() ||
                      digits(*tried) < digits(hunt_.worst))) {
            hunt_.worst = std::move(*tried);
        }
        return hunt_.worst.fails();
    }

    void shrink(const InputCase& inputs) {
        Params params = search_.params;
        for (const std::size_t size : find_sizes(chosen_.loaded->experiment, params)) {
            params[size].second = std::min(params[size].second, shrunk_size);
        }
        // A size that is too small for the kernel would fail for a reason of its own.
        const auto fails_alike = [&](const std::optional<HuntedCase>& small) {
            return small && small->point.status == hunt_.worst.point.status &&
                   std::ranges::all_of(small->point.findings,
                                       [&](const Finding& finding) {
                                           return finding.line == 0 ||
                                                  has_finding(hunt_.worst.point, finding.code);
                                       }) &&
                   !has_finding(small->point, FindingCode::overrun);
        };
        if (params != search_.params) {
            if (auto small = measure(inputs, params, FaultSearch::if_it_fails);
                fails_alike(small)) {
                hunt_.worst = std::move(*small);
            }
        }
    }

    bool fails_as_given(const InputCase& own, const Params& params) {
        std::optional<HuntedCase> tried = measure(own, params, FaultSearch::always);
        if (tried && !tried->fails() && warnings_.empty()) {
            warnings_ = describe_alarms(tried->point);
        }
        return consider(std::move(tried));
    }

    void try_on_device() {
        for (const InputCase& inputs : search_.breaking) {
            if (consider(measure(inputs, search_.params, FaultSearch::if_it_fails))) {
                return shrink(inputs);
            }
        }
        const InputCase own{"the experiment's own data"};
        if (fails_as_given(own, search_.params)) {
            search_.remarks.clear(); // What holds on the engine does not hold here.
            return;
        }
        for (const std::size_t size : find_sizes(chosen_.loaded->experiment, search_.params)) {
            Params ragged = search_.params;
            ragged[size].second += std::fmod(ragged[size].second, 2) == 0 ? 3 : 2;
            if (consider(measure(own, ragged, FaultSearch::always))) {
                return;
            }
        }
        const Params& asked = chosen_.job.key.params;
        if (asked != search_.params && fails_as_given(own, asked)) {
            return;
        }
        // The engine holds a kernel to its own source. The device may have a better reference.
        for (const InputCase& inputs : search_.passing) {
            if (watch_.seconds() > seconds_ ||
                consider(measure(inputs, search_.params, FaultSearch::if_it_fails))) {
                return;
            }
        }
    }

    void describe() {
        const HuntedCase& worst = hunt_.worst;
        const std::optional<double> digits =
            worst.point.status == Status::wrong ? std::nullopt : least_digits(worst.point);
        const std::string figure = digits ? fmt::format("{:.1f} right digits", *digits) : "";
        std::vector<Sentence>& sentences = hunt_.sentences;
        if (worst.fails()) {
            sentences.push_back(
                {Tone::problem, fmt::format("It fails with {}{}{}.", worst.description,
                                            digits ? ": " : "", figure)});
            sentences.push_back({Tone::neutral, first_line(worst.point.message)});
            if (worst.point.outputs.empty() && worst.point.status != Status::wrong) {
                std::ranges::move(describe_alarms(worst.point), std::back_inserter(sentences));
            }
            if (std::string blame = describe_blame(worst.point); !blame.empty()) {
                sentences.push_back({Tone::neutral, std::move(blame)});
            }
        } else if (worst.point.outputs.empty()) {
            sentences.push_back({Tone::warning, "It cannot run: " + worst.point.message});
        } else {
            sentences.push_back(
                {Tone::good,
                 fmt::format("None of {} broke it.{}", format_count(hunt_.tried, "case"),
                             digits ? fmt::format(" The worst on the device has {}: {}.", figure,
                                                  worst.description)
                                    : "")});
            sentences.push_back(
                {Tone::neutral,
                 "That is no proof. Inputs whose own rounding spoils the "
                 "result, such as terms that add up to nearly 0, are not held against it."});
        }
        std::ranges::copy(warnings_, std::back_inserter(sentences));
        if (!worst.fails() && !search_.breaking.empty()) {
            sentences.push_back(
                {Tone::warning, fmt::format("On the emulator it fails with {}. That was not "
                                            "confirmed on the device, which may round otherwise.",
                                            search_.breaking[0].description)});
        }
        for (const std::string& remark : search_.remarks) {
            sentences.push_back({Tone::neutral, remark});
        }
    }

    Session& session_;
    const ChosenPoint& chosen_;
    double seconds_;
    const std::function<void(const std::string&)>& trying_;
    const std::stop_token& stop_;
    Stopwatch watch_;
    InputSearch search_;
    std::vector<Sentence> warnings_; ///< Of faults that the experiment's own data survives.
    Hunt hunt_;
};

} // namespace

Hunt hunt_point(Session& session, const ChosenPoint& chosen, double seconds,
                const std::function<void(const std::string&)>& trying,
                const std::stop_token& stop) {
    if (!(seconds > 0 && seconds < 1e6)) {
        throw Error(ErrorCode::usage, "the time for a hunt must be a number of seconds above 0");
    }
    return Hunter(session, chosen, seconds, trying, stop).run();
}

SourceFiles edits_for_case(const SharedExperiment& loaded, const HuntedCase& found) {
    const Experiment& experiment = loaded->experiment;
    const Params& params = found.point.key.params;
    Variant variant(loaded);
    for (const auto& [name, fill] : found.fills) {
        variant.set_fill(Problem(experiment, params), name, fill);
    }
    for (const auto& [name, value] : params) {
        const std::vector<double>* swept = find_named(experiment.params, name);
        if (swept != nullptr && !contains(*swept, value)) {
            std::vector<double> values = *swept;
            values.insert(std::ranges::find_if(
                              values, [&value = value](double other) { return other > value; }),
                          value);
            std::vector<std::string> typed;
            std::ranges::transform(values, std::back_inserter(typed), format_number);
            variant.set({"params"}, name, fmt::format("{}", fmt::join(typed, ", ")));
        } else if (experiment.extents.contains(name) && !found.fills.empty()) {
            variant.set_params({{name, value}});
        }
    }
    return changed_files(loaded->snapshot.files, variant.snapshot().files);
}

} // namespace ulpbench
