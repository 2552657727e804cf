#include "core/trace/hunt/search.h"

#include "core/base/clock.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <bit>
#include <random>

namespace ulpbench {
namespace {

using Kind = Recipe::Kind;

constexpr std::size_t pool_size = 24;
constexpr std::size_t most_passing = 4;
/// So many variations in a row that were all tried before: there is nothing left.
constexpr int most_repeats = 500;

class InputSearcher {
public:
    InputSearcher(Experiment& experiment, TracedCall& call, double seconds,
                  const std::function<void()>& is_alive)
        : inputs_(hunted_inputs(call.problem(), call.call())), judge_(experiment, call),
          type_(element_type(call.call().precision)), seconds_(seconds), is_alive_(is_alive),
          all_(static_cast<std::uint32_t>((std::uint64_t{1} << inputs_.size()) - 1)),
          random_(experiment.seed), search_{.params = call.problem().params()} {}

    InputSearch run() {
        if (inputs_.empty()) {
            search_.remarks = {"The kernel has no floating-point array to vary."};
            return search_;
        }
        try_plain_cases(all_);
        scan_closeness(all_);
        const Reach high = scan_sizes(all_, 1);
        describe_reach(scan_sizes(all_, -1), high);
        for (std::size_t one = 0; one < inputs_.size() && inputs_.size() > 1 && goes_on(); ++one) {
            try_plain_cases(1U << one);
            scan_closeness(1U << one);
            scan_sizes(1U << one, 1);
            scan_sizes(1U << one, -1);
        }
        steer();
        if (found_) {
            report(*found_);
        }
        describe_excuses();
        return search_;
    }

private:
    bool has_time() const { return watch_.seconds() < seconds_; }
    bool goes_on() const { return !found_ && has_time(); }

    /// Missing for a recipe that cannot be made.
    std::optional<InputVerdict> attempt(const Recipe& recipe) {
        const std::optional<InputCase> made = make_case(recipe, inputs_);
        if (!made) {
            return std::nullopt;
        }
        const auto [known, is_new] = verdicts_.try_emplace(made->description);
        if (is_new) {
            const InputOutcome outcome = judge_.judge(*made, largest_value(recipe, inputs_));
            is_alive_();
            ++search_.tried;
            known->second = outcome.verdict;
            examples_.try_emplace(outcome.verdict, made->description);
            if (outcome.verdict == InputVerdict::holds) {
                pool_.emplace(outcome.nearness, std::pair(recipe, outcome.extremes));
            }
        }
        if (known->second == InputVerdict::breaks && !found_) {
            found_ = recipe;
        }
        return known->second;
    }

    void try_plain_cases(std::uint32_t inputs) {
        for (const Recipe& recipe : std::initializer_list<Recipe>{
                 {.kind = Kind::one_sign, .inputs = inputs, .negated = inputs},
                 {.kind = Kind::mixed, .inputs = inputs},
                 {.kind = Kind::ties, .inputs = inputs},
                 {.kind = Kind::some_zeros, .inputs = inputs},
                 {.kind = Kind::one_sign, .inputs = inputs},
                 {.kind = Kind::magnitudes, .inputs = inputs},
                 {.kind = Kind::constant, .inputs = inputs},
                 {.kind = Kind::zeros, .inputs = inputs}}) {
            if (attempt(recipe) == InputVerdict::holds && inputs == all_ &&
                search_.passing.size() < most_passing) {
                search_.passing.push_back(*make_case(recipe, inputs_));
            }
        }
    }

    /// An offset added to the given spread, and then a narrow spread at the given size.
    void scan_closeness(std::uint32_t inputs) {
        for (double closeness = 1; closeness <= most_closeness(type_) && goes_on(); ++closeness) {
            for (const std::uint32_t negated : {0U, inputs, inputs & 0xAAAAAAAAU}) {
                attempt({Kind::cluster, closeness, closeness, inputs, negated});
                attempt({Kind::cluster, 0, closeness, inputs, negated});
            }
        }
    }

    struct Reach {
        double size = 0;     ///< The last that held.
        bool is_cut = false; ///< The next broke the kernel.
    };

    /// From the given size outwards, until the kernel breaks. The steps grow, for f64's sake.
    Reach scan_sizes(std::uint32_t inputs, double direction) {
        Reach reach{largest_value({.inputs = inputs}, inputs_)};
        const double most = float_format(type_).max_exponent * 0.7;
        for (double decades = 1; decades < most && has_time() && !reach.is_cut;
             decades += 1 + std::floor(decades / 8)) {
            const Recipe both{Kind::mixed, direction * decades, 1, inputs};
            const Recipe positive{Kind::one_sign, direction * decades, 1, inputs};
            const Recipe negative{Kind::one_sign, direction * decades, 1, inputs, inputs};
            const std::array verdicts{attempt(both), attempt(positive), attempt(negative)};
            reach.is_cut = contains(verdicts, InputVerdict::breaks);
            if (!reach.is_cut && contains(verdicts, InputVerdict::holds)) {
                reach.size = largest_value(both, inputs_);
            }
        }
        return reach;
    }

    /// Where results grow as a power of the inputs, it goes straight to the edge of the range.
    Recipe varied(Recipe recipe, const engine::Extremes& extremes) {
        const double edge = std::max(extremes.overflow, extremes.underflow);
        const std::uint32_t one = 1U << random_() % inputs_.size();
        switch (random_() % 6) {
        case 0:
            recipe.decades = edge > 0.1 && edge < 1 ? std::round(recipe.decades * 1.05 / edge)
                                                    : std::round(recipe.decades / 2);
            break;
        case 1:
            recipe.decades += static_cast<double>(random_() % 7) - 3;
            break;
        case 2:
            recipe.inputs = (recipe.inputs ^ one) & all_;
            break;
        case 3:
            recipe.negated ^= one;
            break;
        case 4:
            recipe.kind = static_cast<Kind>(random_() % 4);
            break;
        default:
            recipe.kind = Kind::cluster;
            recipe.closeness =
                1 + static_cast<double>(random_() % static_cast<unsigned>(most_closeness(type_)));
        }
        return recipe;
    }

    void steer() {
        for (int repeats = 0; goes_on() && !pool_.empty() && repeats < most_repeats; ++repeats) {
            // Half of the turns go to the nearest few, and the rest keep the search wide.
            const std::size_t among = random_() % 2 == 0 ? pool_size : pool_.size();
            auto [recipe, extremes] =
                std::next(pool_.rbegin(), random_() % std::min(among, pool_.size()))->second;
            const std::size_t before = search_.tried;
            attempt(varied(recipe, extremes));
            repeats = search_.tried > before ? 0 : repeats;
        }
    }

    /// As few inputs as will do, and as near to the given size.
    void report(Recipe recipe) {
        const auto breaks = [&](const Recipe& one) { return attempt(one) == InputVerdict::breaks; };
        for (std::size_t one = 0; one < inputs_.size(); ++one) {
            Recipe fewer = recipe;
            fewer.inputs &= ~(1U << one);
            recipe = breaks(fewer) ? fewer : recipe;
        }
        const double direction = recipe.decades < 0 ? -1 : 1;
        for (Recipe milder = recipe; milder.decades != 0; recipe = milder) {
            milder.decades -= direction;
            if (!breaks(milder)) {
                break;
            }
        }
        search_.breaking.push_back(*make_case(recipe, inputs_));
        // One step further shows the fault more plainly, on any device.
        if (recipe.kind == Kind::cluster && recipe.closeness < most_closeness(type_)) {
            ++recipe.closeness;
        }
        recipe.decades += direction;
        if (recipe.kind < Kind::ties && breaks(recipe)) {
            search_.breaking.insert(search_.breaking.begin(), *make_case(recipe, inputs_));
        }
    }

    void describe_reach(const Reach& low, const Reach& high) {
        std::vector<std::string> names;
        for (const HuntedInput& input : inputs_) {
            if (!input.range) {
                names.push_back(input.name);
            }
        }
        // The scan began at the given size, so it shows nothing if a case of that size fails.
        if (!names.empty() && !(found_ && found_->decades == 0 && found_->kind != Kind::cluster)) {
            search_.remarks.push_back(
                fmt::format("Random inputs pass at magnitudes from {:g} to {:g}{}. No 'range' "
                            "says which values of {} are valid.",
                            low.size, high.size,
                            low.is_cut && high.is_cut ? ", and fail beyond both"
                            : low.is_cut              ? ", and fail below"
                            : high.is_cut             ? ", and fail above"
                            : has_time()              ? ""
                                                      : ", which is as far as there was time to go",
                            fmt::join(names, ", ")));
        }
    }

    void describe_excuses() {
        for (const auto& [verdict, reason] : std::map<InputVerdict, std::string_view>{
                 {InputVerdict::undefined, "exact arithmetic gives NaN or infinity too"},
                 {InputVerdict::ill_conditioned,
                  "rounding the inputs alone costs nearly as many digits"},
                 {InputVerdict::vanishing, "the results are tiny, and so are their errors"}}) {
            if (const auto example = examples_.find(verdict); example != examples_.end()) {
                const auto count = std::ranges::count(
                    verdicts_, verdict, [](const auto& entry) { return entry.second; });
                search_.remarks.push_back(
                    fmt::format("Not held against the kernel: {} in which {}, such as {}.",
                                format_count(count, "case"), reason, example->second));
            }
        }
    }

    std::vector<HuntedInput> inputs_;
    InputJudge judge_;
    ElementType type_;
    double seconds_;
    const std::function<void()>& is_alive_;
    std::uint32_t all_;
    std::mt19937_64 random_;
    Stopwatch watch_;
    std::map<std::string, InputVerdict> verdicts_; ///< By description.
    std::map<InputVerdict, std::string> examples_;
    std::multimap<double, std::pair<Recipe, engine::Extremes>> pool_; ///< By nearness.
    std::optional<Recipe> found_;
    InputSearch search_;
};

} // namespace

InputSearch search_inputs(Experiment& experiment, TracedCall& call, double seconds,
                          const std::function<void()>& is_alive) {
    return InputSearcher(experiment, call, seconds, is_alive).run();
}

} // namespace ulpbench
