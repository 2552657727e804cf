#include "core/mend/pairs.h"

#include <fmt/format.h>

#include <array>

namespace ulpbench {
namespace {

/// Each calls only those before it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> definitions{{
    {"pair_of", "pair pair_of(float a) { return (pair)(a, 0); }\n"},
    {"pair_value", "float pair_value(pair a) { return a.x + a.y; }\n"},
    {"pair_sum", R"(pair pair_sum(float a, float b) { // The sum, and what its rounding lost.
    const float sum = a + b, part = sum - a;
    return (pair)(sum, (a - (sum - part)) + (b - part));
}
)"},
    {"pair_add", R"(pair pair_add(pair a, pair b) {
    const pair high = pair_sum(a.x, b.x), low = pair_sum(a.y, b.y);
    const pair middle = pair_sum(high.x, high.y + low.x);
    return pair_sum(middle.x, middle.y + low.y);
}
)"},
    {"pair_sub", "pair pair_sub(pair a, pair b) { return pair_add(a, -b); }\n"},
    {"pair_mul", R"(pair pair_mul(pair a, pair b) {
    const float high = a.x * b.x;
    return pair_sum(high, fma(a.x, b.x, -high) + (a.x * b.y + a.y * b.x));
}
)"},
    {"pair_div", R"(pair pair_div(pair a, pair b) {
    const float first = a.x / b.x;
    return pair_sum(first, pair_sub(a, pair_mul(b, pair_of(first))).x / b.x);
}
)"},
    {"pair_sqrt", R"(pair pair_sqrt(pair a) {
    const pair root = pair_of(sqrt(a.x));
    return a.x > 0 ? pair_sum(root.x, pair_sub(a, pair_mul(root, root)).x / (2 * root.x)) : root;
}
)"},
}};

} // namespace

std::string pair_functions(std::set<std::string> used) {
    std::string text;
    for (auto one = definitions.rbegin(); one != definitions.rend(); ++one) {
        if (!used.contains(std::string(one->first))) {
            continue;
        }
        text.insert(0, one->second);
        for (const auto& [name, definition] : definitions) {
            if (one->second.find(name) != std::string_view::npos) {
                used.emplace(name);
            }
        }
    }
    return "// A number as the sum of two floats, good for 14 digits. Fast maths would undo it.\n"
           "typedef float2 pair;\n" +
           text + "\n";
}

std::string pair_literal(double value) {
    const auto high = static_cast<float>(value);
    return fmt::format("(pair)({:#}f, {:#}f)", high, static_cast<float>(value - high));
}

} // namespace ulpbench
