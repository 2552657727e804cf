#include "core/reference/checks.h"

#include "core/base/or_nothing.h"
#include "core/base/text.h"
#include "core/reference/sample.h"
#include "core/reference/wide.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

constexpr std::size_t most_elements_compared = 100000;

/// An output that may be only a sample.
struct Values {
    const Array& array;
    const std::optional<std::vector<std::size_t>>& indices;

    std::optional<double> at(std::size_t element) const {
        if (!indices) {
            return element < array.size() ? std::optional(static_cast<double>(array.at(element)))
                                          : std::nullopt;
        }
        const auto found = std::ranges::lower_bound(*indices, element);
        return found != indices->end() && *found == element
                   ? std::optional(static_cast<double>(array.at(found - indices->begin())))
                   : std::nullopt;
    }
};

struct Pair {
    std::size_t element;
    double trusted;
    double other;
};

std::vector<Pair> common_elements(const Values& trusted, const Values& other) {
    std::vector<Pair> pairs;
    const std::size_t count = trusted.array.size();
    const std::size_t taken = std::min(count, most_elements_compared);
    for (std::size_t turn = 0; turn < taken; ++turn) {
        // A prime stride visits every column of a matrix, whatever its width.
        const std::size_t position = taken == count ? turn : turn * 2654435761U % count;
        const std::size_t element = trusted.indices ? (*trusted.indices)[position] : position;
        if (const auto value = other.at(element)) {
            pairs.push_back({element, static_cast<double>(trusted.array.at(position)), *value});
        }
    }
    return pairs;
}

double epsilon_of(ElementType type) {
    return is_floating(type) ? std::ldexp(1.0, 1 - float_format(type).bits) : 0;
}

struct Gap {
    std::size_t far = 0;
    std::size_t compared = 0;
    Pair first{};
};

/// Elements are far apart if they differ by `relative` of their size, or of the mean size, and by
/// `absolute`. Values from `huge` on all stand for infinity.
std::optional<Gap> find_gap(const std::vector<Pair>& pairs, double relative, double absolute,
                            double huge) {
    double mean = 0;
    for (const Pair& pair : pairs) {
        mean += std::abs(pair.trusted) < huge
                    ? std::abs(pair.trusted) / static_cast<double>(pairs.size())
                    : 0;
    }
    Gap gap{.compared = pairs.size()};
    for (const Pair& pair : pairs) {
        const double allowed =
            std::max(relative * std::max(std::abs(pair.trusted), mean), absolute);
        if (std::abs(pair.trusted) < huge && !(std::abs(pair.other - pair.trusted) <= allowed) &&
            gap.far++ == 0) {
            gap.first = pair;
        }
    }
    return gap.far > 0 && gap.far * 100 >= gap.compared ? std::optional(gap) : std::nullopt;
}

bool may_approximate(const BuildRequest& request) {
    return request.switches.fast_math.value_or(false) ||
           request.switches.flush_to_zero.value_or(false) ||
           std::ranges::any_of(request.options, [](const std::string& option) {
               return std::ranges::any_of(
                   std::array{"fast", "unsafe", "finite", "ftz", "denorms"},
                   [&](const char* word) { return option.find(word) != std::string::npos; });
           });
}

/// Between the emulator's output and the device's, beyond what the emulator itself loses.
std::optional<Gap> gap_to_device(const Values& emulated, const Answer& answer,
                                 const Array& output) {
    double lost = 0;
    for (const Pair& pair : common_elements({*answer.values, answer.indices}, emulated)) {
        const double error = std::abs(pair.other - pair.trusted);
        lost = std::isfinite(pair.trusted)
                   ? (std::isfinite(error) ? std::max(lost, error) : HUGE_VAL)
                   : lost;
    }
    if (!std::isfinite(lost)) {
        return std::nullopt;
    }
    return find_gap(common_elements(emulated, {output, std::nullopt}),
                    std::max(0.01, 32 * epsilon_of(output.type())), 100 * lost, HUGE_VAL);
}

/// The first word by which the source can tell how many lanes it has, those of a call before
/// others.
std::optional<engine::SourceLine> first_lane_word(const KernelForm& form, std::string_view starts) {
    std::optional<engine::SourceLine> first;
    for (const auto& [path, text] : form.files) {
        const Tokens tokens = tokenize(text);
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            const bool tells =
                std::ranges::any_of(split(starts, ' '), [&](const std::string& start) {
                    return tokens[index].text.starts_with(start);
                });
            if (tells && at(tokens, index + 1) == "(") {
                return engine::SourceLine{path, tokens[index].line};
            }
            first = tells && !first ? engine::SourceLine{path, tokens[index].line} : first;
        }
    }
    return first;
}

/// The first output that both runs have, and in which they are far apart.
std::optional<std::pair<std::string, Gap>> find_gap_between(const std::array<Computed, 2>& runs,
                                                            double relative, double absolute,
                                                            double huge) {
    for (const auto& [name, first] : runs[0].outputs) {
        const auto second = runs[1].outputs.find(name);
        if (second == runs[1].outputs.end()) {
            continue;
        }
        if (const auto gap =
                find_gap(common_elements({first.values, first.indices},
                                         {second->second.values, second->second.indices}),
                         relative, absolute, huge)) {
            return std::pair(name, *gap);
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Finding> find_lane_dependence(const Problem& problem, const Kernel& kernel,
                                            Precision precision, const Surroundings& surroundings,
                                            const Attempts& attempts) {
    const std::string_view words = kernel.language->traits().lane_words;
    const Precision form = nearest_form(kernel, precision);
    const auto place =
        words.empty() ? std::nullopt : first_lane_word(kernel.form(DeviceKind::gpu, form), words);
    if (!place) {
        return std::nullopt;
    }
    std::array<unsigned, 2> lanes{};
    const auto gap_at = [&](const Problem& size) {
        const std::array<Computed, 2> runs = or_nothing([&] {
            const Emulation own = plan_emulation(size, kernel, precision, form, surroundings);
            lanes = {own.target.warp_size, own.target.warp_size == 32 ? 64U : 32U};
            Surroundings changed = surroundings;
            changed.warp_size = lanes[1];
            const Emulation other = plan_emulation(size, kernel, precision, form, changed);
            return std::array{compute_wide(size, own, attempts, check_budget),
                              compute_wide(size, other, attempts, check_budget)};
        });
        return find_gap_between(runs, std::max(1e-4, 32 * epsilon_of(element_type(precision))), 0,
                                HUGE_VAL);
    };
    // The smallest size can be run whole, but may be too small to fill 64 lanes.
    auto found = gap_at(smallest_problem(problem));
    found = found ? found : gap_at(problem);
    if (!found) {
        return std::nullopt;
    }
    const auto& [name, gap] = *found;
    return Finding{FindingCode::depends_on_lanes,
                   fmt::format("{}:{}: The results depend on how many lanes work together: with "
                               "no rounding at all, element {} of '{}' is {:.6g} with {} lanes, "
                               "as here, and {:.6g} with {}. Look for a fixed 32 or 64. A plain "
                               "kernel before this one, or a [reference], tells which is right.",
                               place->file, place->line, gap.first.element, name, gap.first.trusted,
                               lanes[0], gap.first.other, lanes[1]),
                   place->file, place->line};
}

std::optional<std::string> find_rewrite_fault(const Problem& problem, const Kernel& kernel,
                                              Precision precision, const PreparedSource& source,
                                              const Surroundings& surroundings,
                                              const Attempts& attempts) {
    // The standard library draws other random numbers for each type, and is right to.
    const bool draws = source.text.find("_distribution") != std::string::npos ||
                       source.text.find("generate_canonical") != std::string::npos;
    if (!source.written_for || draws) {
        return std::nullopt;
    }
    const Precision narrower = std::min(precision, *source.written_for);
    const std::array<Computed, 2> runs = or_nothing([&] {
        // The meaning of a rewrite does not depend on the size, so all points share one check.
        const Problem small = smallest_problem(problem);
        const auto compute = [&](Precision form) {
            return compute_wide(small, plan_emulation(small, kernel, narrower, form, surroundings),
                                attempts, check_budget);
        };
        Computed written = compute(*source.written_for);
        return std::array{std::move(written), compute(precision)};
    });
    const double epsilon = epsilon_of(element_type(narrower));
    const double huge = std::ldexp(1.0, float_format(element_type(narrower)).max_exponent);
    if (const auto found =
            find_gap_between(runs, std::max(1e-3, 32 * epsilon), 2 * epsilon, huge)) {
        const auto& [name, gap] = *found;
        std::vector<engine::SourceLine> lines;
        std::ranges::set_symmetric_difference(runs[0].narrowed, runs[1].narrowed,
                                              std::back_inserter(lines));
        std::erase_if(lines, [](const engine::SourceLine& place) { return place.line == 0; });
        return fmt::format(
            "{}Rewriting this kernel from {} to {} changes what it computes, not only how it "
            "rounds: "
            "with no rounding at all, element {} of '{}' becomes {:.6g} in place of {:.6g}. It "
            "depends "
            "on the width of its floats, as a pitch in bytes or a rounding constant does. Write it "
            "with 'real' and sizeof, or give it precisions = [\"{}\"].",
            lines.empty() ? "" : fmt::format("{}:{}: ", lines[0].file, lines[0].line),
            name_of(*source.written_for), name_of(precision), gap.first.element, name,
            gap.first.other, gap.first.trusted, name_of(*source.written_for));
    }
    return std::nullopt;
}

bool leaves_unwritten(const Problem& problem, const Emulation& emulation, const Data& output,
                      std::size_t index, const Attempts& attempts) {
    attempts.begin(attempt_name(problem, emulation, "for gaps"), "on the emulator");
    const Budget whole{reference_budget.most, 0};
    try {
        HostCall host(problem, emulation, engine::Arithmetic::written, whole.most);
        host.restore(std::byte{0xA5});
        const Wide marker = host.download_rounded(output).at(index);
        // An output that ends up in scratch, by a swap or a sum, has no marker.
        return marker != 0 &&
               compute_outputs(host, false, whole).at(output.name).values.at(index) == marker;
    } catch (const engine::TooCostly&) {
        throw Error(ErrorCode::unsupported, "the call costs too much");
    }
}

std::optional<Finding> find_reference_mismatch(const Problem& problem, Emulation emulation,
                                               const Arrays& outputs, const Reference& reference,
                                               const Attempts& attempts) {
    if (may_approximate(emulation.request)) {
        return std::nullopt;
    }
    std::optional<Finding> finding;
    // A compiler is free to fuse a product with a sum or not, which can decide a cancellation.
    for (const bool fused : {true, false}) {
        emulation.request.switches.fused_multiply_add = fused;
        finding.reset();
        TrueOutputs emulated;
        try {
            emulated = compute_as_written(problem, emulation, attempts);
        } catch (const Error&) {
            return std::nullopt;
        }
        for (const auto& [name, values] : emulated) {
            const Answer& answer = reference.outputs.at(name);
            const auto gap =
                answer.kind != ReferenceKind::widened || finding
                    ? std::nullopt
                    : gap_to_device({values.values, values.indices}, answer, outputs.at(name));
            if (gap) {
                finding = {
                    FindingCode::reference_mismatch,
                    fmt::format(
                        "The device does not compute what the source says: element {} of "
                        "'{}' is {:.6g}, and the same code, rounded as it is written, gives "
                        "{:.6g}. {} of the {} compared are that far off, so rounding is not the "
                        "cause.",
                        gap->first.element, name, gap->first.other, gap->first.trusted, gap->far,
                        format_count(gap->compared, "element"))};
            }
        }
        if (!finding) {
            break;
        }
    }
    return finding;
}

} // namespace ulpbench
