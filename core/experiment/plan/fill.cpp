#include "core/experiment/plan/fill.h"

#include "core/base/hash.h"
#include "core/base/machine.h"
#include "core/base/text.h"

#include <Random123/philox.h>
#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace ulpbench {
namespace {

enum class Distribution { uniform, normal, loguniform, linspace };

constexpr auto names_of(Distribution /*tag*/) {
    return name_table("uniform", "normal", "loguniform", "linspace");
}

struct Drawing {
    Distribution distribution;
    double a;
    double b;
};

std::optional<Drawing> parse_drawing(const FillRequest& request) {
    const std::string& text = request.fill.text;
    const Place& place = request.fill.place;
    const std::size_t open = text.find('(');
    const auto distribution = from_name<Distribution>(trimmed(text.substr(0, open)));
    if (!distribution || request.variables.contains(text)) {
        return std::nullopt;
    }
    std::vector<std::size_t> cuts{open};
    int depth = 0;
    for (std::size_t at = open; at < text.size() && (at == open || depth > 0); ++at) {
        depth += (text[at] == '(' ? 1 : 0) - (text[at] == ')' ? 1 : 0);
        if (depth == 0 || (depth == 1 && text[at] == ',')) {
            cuts.push_back(at);
        }
    }
    if (cuts.size() != 3 || depth != 0 || cuts.back() + 1 != text.size()) {
        throw place.error(fmt::format("in \"{}\": write {}(a, b), with two numbers and nothing "
                                      "around it",
                                      text, name_of(*distribution)));
    }
    const auto argument = [&](std::size_t index) {
        const std::size_t first = cuts[index] + 1;
        return evaluate({std::string(trimmed(text.substr(first, cuts[index + 1] - first))), place},
                        request.variables);
    };
    const Drawing drawing{*distribution, argument(0), argument(1)};
    if (distribution == Distribution::loguniform && !(drawing.a > 0 && drawing.b > 0)) {
        throw place.error("loguniform needs two bounds above 0");
    }
    return drawing;
}

void draw(const Drawing& drawing, r123::Philox2x64::key_type key, std::size_t count,
          std::size_t first, std::span<double> values) {
    const double a = drawing.a;
    const double b = drawing.b;
    for (std::size_t index = first; double& value : values) {
        const auto bits = r123::Philox2x64()({{index, 0}}, key);
        const double unit = static_cast<double>(bits[0] >> 11) * 0x1p-53;
        switch (drawing.distribution) {
        case Distribution::uniform:
            value = std::lerp(a, b, unit);
            break;
        case Distribution::normal:
            value = a + b * std::sqrt(-2 * std::log(1 - unit)) *
                            std::cos(2 * std::numbers::pi * static_cast<double>(bits[1] >> 11) *
                                     0x1p-53);
            break;
        case Distribution::loguniform:
            value = std::exp(std::lerp(std::log(a), std::log(b), unit));
            break;
        case Distribution::linspace:
            // As NumPy does it, which keeps a step that is a whole number exact.
            value =
                index + 1 == count && count > 1
                    ? b
                    : a + static_cast<double>(index) *
                              ((b - a) / static_cast<double>(std::max<std::size_t>(count - 1, 1)));
            break;
        }
        ++index;
    }
}

void evaluate_by_index(const FillRequest& request, const Shape& shape, std::size_t first,
                       std::span<double> values) {
    Variables variables = request.variables;
    variables["i"] = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        variables[fmt::format("i{}", axis)] = 0;
    }
    CompiledFormula formula(request.fill, variables);
    double& flat = formula.variable("i");
    std::vector<double*> along;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        along.push_back(&formula.variable(fmt::format("i{}", axis)));
    }
    for (std::size_t index = first; double& value : values) {
        flat = static_cast<double>(index);
        std::size_t rest = index++;
        for (std::size_t axis = shape.size(); axis-- > 1; rest /= shape[axis]) {
            *along[axis] = static_cast<double>(rest % shape[axis]);
        }
        if (!along.empty()) {
            *along[0] = static_cast<double>(rest);
        }
        value = formula.evaluate();
    }
}

void require_integers(const FillRequest& request, ElementType type, std::size_t first,
                      std::span<const double> values) {
    const auto extremes = std::ranges::minmax_element(values);
    for (const double& value : values) {
        const bool is_extreme = &value == &*extremes.min || &value == &*extremes.max;
        if (value != std::floor(value) || (is_extreme && !can_hold(type, value))) {
            throw request.fill.place.error(
                fmt::format("\"{}\" gives {} at index {}, which {} cannot hold", request.fill.text,
                            format_number(value), first + (&value - values.data()), name_of(type)));
        }
    }
}

} // namespace

void check_fill(const FillRequest& request, const Shape& shape) {
    std::array<double, 1> first{};
    if (!parse_drawing(request)) {
        evaluate_by_index(request, shape, 0, first);
    }
}

Array fill_array(const FillRequest& request, ElementType type, const Shape& shape) {
    const std::optional<Drawing> drawing = parse_drawing(request);
    const std::string stream = Hasher().add(std::to_string(request.seed)).add(request.name).hex();
    const r123::Philox2x64::key_type key{{std::stoull(stream.substr(0, 16), nullptr, 16)}};
    Array array(type, shape);
    parallel_for(array.size(), std::size_t{1} << 17, [&](std::size_t first, std::size_t last) {
        std::vector<double> values(last - first);
        if (drawing) {
            draw(*drawing, key, array.size(), first, values);
        } else {
            evaluate_by_index(request, shape, first, values);
        }
        if (!is_floating(type)) {
            for (double& value : values) {
                value = drawing ? std::floor(value) : value;
            }
            require_integers(request, type, first, values);
        }
        array.write(first, values);
    });
    return array;
}

} // namespace ulpbench
