#include "tests/core/engine/opencl_probes.h"

#include <fmt/format.h>

#include <random>

namespace ulpbench::engine {
namespace {

/// Every width of vector divides it, and it holds each pair of the special values.
constexpr std::size_t probe_samples = 960;

struct FloatFormat {
    int digits;
    int least_exponent; ///< Of a normal number.
};

const std::map<std::string, FloatFormat> probe_formats{
    {"half", {11, -14}}, {"float", {24, -126}}, {"double", {53, -1022}}};

/// Each operand and result has 64 bits: a double, or an integer.
using Words = std::vector<std::uint64_t>;

std::vector<double> special_floats(FloatFormat format) {
    const double least = std::ldexp(1, format.least_exponent);
    const double unit = std::ldexp(1, 1 - format.digits);
    std::vector<double> values{NAN};
    for (const double value : {0.0, 0.5, 1.0, 1 + unit, 2.0, 2.5, 3.0, 255.5, least, least * unit,
                               (2 - unit) * 2 / least, HUGE_VAL}) {
        values.insert(values.end(), {value, -value});
    }
    return values;
}

/// The samples of a, b, c, p, q, r and n, one operand after another.
Words probe_operands(const std::string& type) {
    std::mt19937_64 random(1);
    const auto format = probe_formats.find(type);
    const bool is_floating = format != probe_formats.end();
    const auto random_float = [&](int least, int most) {
        const int digits = format->second.digits;
        const auto whole = static_cast<double>((random() | 1ULL << 63) >> (64 - digits));
        const int exponent = least + static_cast<int>(random() % (most - least + 1));
        return std::bit_cast<std::uint64_t>(
            std::ldexp(random() % 2 == 0 ? whole : -whole, exponent + 1 - digits));
    };
    Words specials{0, 1, 2, ~0ULL, ~1ULL};
    for (const int bits : {7, 8, 15, 16, 24, 31, 32, 63}) {
        specials.insert(specials.end(), {1ULL << bits, (1ULL << bits) - 1, -(1ULL << bits)});
    }
    if (is_floating) {
        specials.clear();
        for (const double value : special_floats(format->second)) {
            specials.push_back(std::bit_cast<std::uint64_t>(value));
        }
    }
    Words words;
    for (std::size_t operand = 0; operand < 7; ++operand) {
        for (std::size_t sample = 0; sample < probe_samples; ++sample) {
            const std::size_t count = specials.size();
            if (operand == 6) {
                words.push_back(random() % 15 - 7);
            } else if (operand < 3 && sample < count * count) {
                const std::array picks{sample % count, sample / count, random() % count};
                words.push_back(specials[picks.at(operand)]);
            } else if (!is_floating) {
                words.push_back(random());
            } else {
                const int range = std::min(70, -format->second.least_exponent);
                words.push_back(operand < 3 && sample % 2 == 0 ? random_float(-range, range)
                                                               : random_float(-3, 2));
            }
        }
    }
    return words;
}

/// Halves pass through `h`, so that a device that computes in float rounds them too.
std::string probe_statement(const Probe& probe, const std::string& type, std::size_t position) {
    const std::string& result = probe.type.empty() ? type : probe.type;
    const std::string value =
        result == "half"
            ? fmt::format("(vstore_half#(convert_float#({}), 0, h), vload_half#(0, h))",
                          probe.expression)
            : probe.expression;
    const bool is_floating = probe_formats.contains(result);
    return fmt::format("STORE#({}(convert_{}#({})), out + {});\n", is_floating ? "as_long#" : "",
                       is_floating ? "double" : "long", value, position * probe_samples);
}

std::string probe_kernel(const std::string& type, const Probes& probes, bool has_half) {
    const std::string computed = type == "half" && !has_half ? "float" : type;
    std::string text =
        fmt::format("{}#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#define T {}\n"
                    "#define LOAD(p) (p)[i]\n#define STORE(v, p) (p)[i] = (v)\n",
                    has_half ? "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" : "", computed);
    std::string body;
    for (const int lanes : {1, 2, 3, 4, 8, 16}) {
        const std::string suffix = lanes == 1 ? "" : std::to_string(lanes);
        if (lanes > 1) {
            text += fmt::format("#define LOAD{0}(p) vload{0}(i, p)\n"
                                "#define STORE{0}(v, p) vstore{0}(v, i, p)\n",
                                lanes);
        }
        std::string block = fmt::format("if (i < {}) {{ typedef {}# V; V t; int# m;\n",
                                        probe_samples / lanes, computed);
        for (std::size_t operand = 0; operand < 6; ++operand) {
            block += fmt::format("V {} = convert_{}#({}(LOAD#(in + {})));\n", "abcpqr"[operand],
                                 computed, probe_formats.contains(type) ? "as_double#" : "",
                                 operand * probe_samples);
        }
        block += fmt::format("int# n = convert_int#(LOAD#(in + {}));\n", 6 * probe_samples);
        for (std::size_t position = 0; position < probes.size(); ++position) {
            if (probes[position].lanes == lanes) {
                block += probe_statement(probes[position], type, position);
            }
        }
        for (const char letter : block + "}\n") {
            body += letter == '#' ? suffix : std::string(1, letter);
        }
    }
    return text +
           "__kernel void k(__global const long* in, __global long* out, __global half* room) {\n"
           "size_t i = get_global_id(0); __global half* h = room + 16 * i;\n" +
           body + "}\n";
}

Words run_probes(TestKernel kernel, const Words& operands, std::size_t count) {
    Words results(count * probe_samples);
    kernel.run(grid({probe_samples}, {1}), operands, results,
               std::vector<std::uint16_t>(16 * probe_samples));
    return results;
}

bool floats_agree(double ours, double theirs, FloatFormat format, double ulps) {
    if (std::isnan(ours) || std::isnan(theirs)) {
        return std::isnan(ours) && std::isnan(theirs);
    }
    if (ulps == 0 || ours == theirs) {
        return ours == theirs && std::signbit(ours) == std::signbit(theirs);
    }
    // An infinity counts as the power of two that follows the largest number.
    const long double limit = std::ldexp(1.0L, 2 - format.least_exponent);
    const auto finite = [&](long double value) { return std::clamp(value, -limit, limit); };
    const int exponent = std::max(std::ilogb(finite(ours)), format.least_exponent);
    // The bound is about the true value, from which the emulator is half a unit away.
    return std::abs(finite(ours) - finite(theirs)) <=
           std::ldexp(ulps + 0.5L, exponent + 1 - format.digits);
}

std::string word_text(std::uint64_t word, const std::string& type) {
    return probe_formats.contains(type) ? fmt::format("{:a}", std::bit_cast<double>(word))
                                        : fmt::format("{:#x}", word);
}

Probes at_two_widths(const Probes& probes, std::size_t turn) {
    constexpr std::array widths{2, 3, 4, 2, 3, 8, 4, 2, 3, 4, 16};
    Probes all;
    for (Probe probe : probes) {
        if (probe.lanes == 0) {
            probe.lanes = 1;
            all.push_back(probe);
            probe.lanes = widths.at(++turn % widths.size());
        }
        all.push_back(probe);
    }
    return all;
}

} // namespace

void compare_with_device(const std::string& type, const Probes& probes) {
    const Probes all = at_two_widths(probes, type.size());
    const Words operands = probe_operands(type);
    const Words ours = run_probes({"k.cl", probe_kernel(type, all, true)}, operands, all.size());
    Device* const device = real_opencl_device();
    if (device == nullptr) {
        GTEST_SKIP() << "there is no OpenCL device";
    }
    const Words theirs =
        run_probes({*device, "k.cl", probe_kernel(type, all, false)}, operands, all.size());
    for (std::size_t position = 0; position < all.size(); ++position) {
        const Probe& probe = all[position];
        const std::string& result = probe.type.empty() ? type : probe.type;
        const auto format = probe_formats.find(result);
        std::size_t differences = 0;
        std::string examples;
        for (std::size_t sample = 0; sample < probe_samples; ++sample) {
            const std::size_t at = position * probe_samples + sample;
            const bool agree =
                format == probe_formats.end()
                    ? ours[at] == theirs[at]
                    : floats_agree(std::bit_cast<double>(ours[at]),
                                   std::bit_cast<double>(theirs[at]), format->second, probe.ulps);
            if (!agree && ++differences <= 3) {
                examples += fmt::format("\n  emulator {}, device {}, for",
                                        word_text(ours[at], result), word_text(theirs[at], result));
                for (std::size_t operand = 0; operand < 7; ++operand) {
                    examples += fmt::format(" {}={}", "abcpqrn"[operand],
                                            word_text(operands[operand * probe_samples + sample],
                                                      operand < 6 ? type : "int"));
                }
            }
        }
        if (differences > 0) {
            ADD_FAILURE() << fmt::format("{} in {} lanes of {} differs {} times:{}",
                                         probe.expression, probe.lanes, type, differences,
                                         examples);
        }
    }
}

} // namespace ulpbench::engine
