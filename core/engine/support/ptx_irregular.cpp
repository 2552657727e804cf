#include "core/engine/support/ptx_irregular.h"

#include "core/engine/support/ptx_forms.h"
#include "core/engine/support/ptx_operands.h"

#include <algorithm>

namespace ulpbench::engine::ptx {
namespace {

struct Meaning {
    std::string_view modifiers;
    std::string_view code;
};

constexpr Meaning relations[] = {
    {"eq", "a == b"},
    {"ne", "a < b || a > b"},
    {"lt lo", "a < b"},
    {"le ls", "a <= b"},
    {"gt hi", "a > b"},
    {"ge hs", "a >= b"},
    {"equ", "!(a < b || a > b)"},
    {"neu", "a != b"},
    {"ltu", "!(a >= b)"},
    {"leu", "!(a > b)"},
    {"gtu", "!(a <= b)"},
    {"geu", "!(a < b)"},
    {"num", "a == a && b == b"},
    {"nan", "a != a || b != b"},
};

constexpr Meaning connectives[] = {{"and", " && "}, {"or", " || "}, {"xor", " != "}};

/// Empty if the instruction has none of the modifiers.
std::string meaning_in(std::span<const Meaning> meanings, const Instruction& instruction) {
    for (const Meaning& meaning : meanings) {
        for (const std::string& modifier : instruction.modifiers) {
            if (lists(meaning.modifiers, modifier)) {
                return std::string(meaning.code);
            }
        }
    }
    return "";
}

/// What `set` writes for one comparison: 1 in a float, and all ones in an integer.
std::string truth_as(const Type& target, const Type& compared, const std::string& truth) {
    const std::string element(target.element);
    if (in_family("floats halves", target.name)) {
        return "exactly<" + element + ">(" + truth + " ? 1 : 0)";
    }
    return "static_cast<" + (compared.is_pair ? "unsigned short" : element) + ">(" + truth +
           " ? -1 : 0)";
}

struct MatrixForm {
    std::string_view factors;
    std::string_view sums;
    std::string_view shapes;
    std::string_view arithmetic; ///< Of cuda/tensor_arithmetic.h. Empty for integers.
};

constexpr MatrixForm matrix_forms[] = {
    {"f16", "f16 f32", "m16n8k8 m16n8k16", "FloatArithmetic<tensor::HalfFormat>"},
    {"bf16", "f32", "m16n8k8 m16n8k16", "FloatArithmetic<tensor::Bf16Format>"},
    {"tf32", "f32", "m16n8k4 m16n8k8", "FloatArithmetic<tensor::Tf32Format<8>>"},
    {"e4m3 e5m2", "f16 f32", "m16n8k16 m16n8k32", "Fp8Arithmetic"},
    {"f64", "f64", "m8n8k4 m16n8k4 m16n8k8 m16n8k16", "DoubleArithmetic"},
    {"s8 u8", "s32", "m8n8k16 m16n8k16 m16n8k32", ""},
    {"s4 u4", "s32", "m8n8k32 m16n8k32 m16n8k64", ""},
    {"b1", "s32", "m8n8k128 m16n8k128 m16n8k256", ""},
};

std::string integer_arithmetic(const Instruction& instruction) {
    const auto truth = [](bool value) { return std::string(value ? "true" : "false"); };
    const auto format = [&](const Type* type) {
        return "tensor::IntegerFormat<" + std::to_string(type->bits) + ", " +
               truth(type->name.starts_with('s')) + ">";
    };
    if (instruction.types[1]->bits == 1) {
        return "BitArithmetic<" + truth(has_modifier(instruction, "and")) + ">";
    }
    return "IntegerArithmetic<" + format(instruction.types[1]) + ", " +
           format(instruction.types[2]) + ", " + truth(has_modifier(instruction, "satfinite")) +
           ">";
}

/// The shape that the instruction names, once its other modifiers are found to suit the form.
std::string shape_of(const Instruction& instruction, const MatrixForm& form) {
    const std::string_view extras = form.factors == "b1"    ? "and xor popc"
                                    : form.sums == "s32"    ? "satfinite"
                                    : form.factors == "f64" ? "rn"
                                                            : "";
    std::string shape;
    std::string layouts;
    for (const std::string& modifier : instruction.modifiers) {
        if (lists(form.shapes, modifier)) {
            shape = modifier;
        } else if (lists("row col", modifier)) {
            layouts += modifier;
        } else {
            require(lists("sync aligned", modifier) || lists(extras, modifier));
        }
    }
    require(!shape.empty() && layouts == "rowcol");
    return shape;
}

} // namespace

std::string packing_move(const Instruction& instruction) {
    require(instruction.types.size() == 1 && instruction.operands.size() == 2);
    const Type& whole = *instruction.types[0];
    const Operand& target = instruction.operands[0];
    const Operand& source = instruction.operands[1];
    const bool unpacks = target.kind == Operand::Kind::vector;
    const std::vector<Operand>& parts = (unpacks ? target : source).parts;
    require(parts.size() == 2 || parts.size() == 4);
    const Type& part = type_named("b" + std::to_string(whole.bits / parts.size()));
    std::string code;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::string piece =
            "part<" + std::string(part.element) + ", " + std::to_string(i) + ">(result)";
        code += unpacks ? write(parts[i], part.bits, piece)
                        : (i > 0 ? ", " : "") + read(parts[i], part);
    }
    return unpacks ? "const auto result = " + read(source, whole) + "; " + code
                   : write(target, whole.bits, "packed(" + code + ")");
}

std::string comparison(const Instruction& instruction) {
    const bool to_predicate = instruction.opcode == "setp";
    const std::string relation = meaning_in(relations, instruction);
    const std::string connective = meaning_in(connectives, instruction);
    const std::size_t extra = connective.empty() ? 0 : 1;
    const std::vector<Operand>& operands = instruction.operands;
    require(!relation.empty() && operands.size() == 3 + extra &&
            instruction.types.size() == (to_predicate ? 1 : 2) &&
            instruction.modifiers.size() == 1 + extra + (has_modifier(instruction, "ftz") ? 1 : 0));
    const Type& compared = *instruction.types.back();
    require(in_family("bits integers floats halves", compared.name));

    const auto holds = [&](int half) {
        const auto side = [&](const Operand& operand) {
            return "number(flushed<" + modes_of(instruction, "ftz") + ">(" +
                   read(operand, compared, half) + "))";
        };
        return "[](auto a, auto b) { return " + relation + "; }(" + side(operands[1]) + ", " +
               side(operands[2]) + ")";
    };
    const std::string rest = extra == 0 ? "" : connective + read(operands[3], type_named("pred"));
    // The second result is that of the high halves, or else the first one's opposite.
    const std::string code = "const bool low = " + holds(0) +
                             ", high = " + (compared.is_pair ? holds(1) : "!low") +
                             ", first = low" + rest + ", second = high" + rest + "; ";
    if (to_predicate && operands[0].kind == Operand::Kind::pair) {
        return code + write(operands[0].parts[0], 1, "first") +
               write(operands[0].parts[1], 1, "second");
    }
    if (to_predicate) {
        return code + write(operands[0], 1, "first");
    }
    const Type& target = *instruction.types[0];
    require(in_family("integers f32 halves", target.name) && (compared.is_pair || !target.is_pair));
    const std::string first = truth_as(target, compared, "first");
    const std::string both = "packed(" + first + ", " + truth_as(target, compared, "second") + ")";
    return code + write(operands[0], target.bits, compared.is_pair ? both : first);
}

std::string matrix_product(const Instruction& instruction) {
    const std::vector<const Type*>& types = instruction.types;
    const std::vector<Operand>& operands = instruction.operands;
    require(types.size() == 4 && operands.size() == 4 && types[0] == types[3]);
    const auto* const form = std::ranges::find_if(matrix_forms, [&](const MatrixForm& candidate) {
        return lists(candidate.factors, types[1]->name) &&
               lists(candidate.factors, types[2]->name) && lists(candidate.sums, types[0]->name);
    });
    require(form != std::end(matrix_forms));

    const std::string shape = shape_of(instruction, *form);
    const std::size_t rows = shape.starts_with("m16") ? 16 : 8;
    const std::size_t depth = std::stoul(shape.substr(shape.find('k') + 1));
    const Type& word = type_named(types[1]->bits == 64 ? "f64" : "b32");
    const Type& sum = types[0]->bits == 16 ? type_named("f16x2") : *types[0];
    const std::size_t words_deep = depth * types[1]->bits / word.bits;
    constexpr std::size_t columns = 8;
    constexpr std::size_t lanes = 32;
    require(element_count(operands[1], word) * lanes == rows * words_deep &&
            element_count(operands[2], word) * lanes == columns * words_deep &&
            element_count(operands[0], sum) * lanes == rows * columns &&
            element_count(operands[3], sum) * lanes == rows * columns);

    const bool is_integer = form->arithmetic.empty();
    const std::string arithmetic =
        is_integer ? integer_arithmetic(instruction) : std::string(form->arithmetic);
    const auto element = [&](const Type* type) {
        return std::string(is_integer ? word.element : type->element);
    };
    return write_vector(operands[0], sum,
                        "matrix_product<tensor::" + arithmetic + ", " + std::to_string(rows) +
                            ", " + std::to_string(is_integer ? words_deep : depth) + ", " +
                            element(types[1]) + ", " + element(types[2]) + ">(" +
                            read_vector(operands[1], word) + ", " + read_vector(operands[2], word) +
                            ", " + read_vector(operands[3], sum) + ")");
}

} // namespace ulpbench::engine::ptx
