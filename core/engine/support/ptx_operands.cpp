#include "core/engine/support/ptx_operands.h"

#include <algorithm>

namespace ulpbench::engine::ptx {

void require(bool fits) {
    if (!fits) {
        throw Misfit();
    }
}

const Type& type_named(std::string_view name) {
    const Type* const type = find_type(name);
    require(type != nullptr);
    return *type;
}

std::string read(const Operand& operand, const Type& type, int half) {
    const std::string element(type.element);
    const bool is_float = type.name.starts_with('f') || type.name.starts_with("bf");
    require(operand.kind == Kind::variable || operand.kind == Kind::value ||
            (operand.kind == Kind::integer && !is_float));
    if (type.is_pair) {
        return "part<" + element + ", " + std::to_string(half) + ">(" + operand.code + ")";
    }
    return "as<" + element + ">(" + operand.code + ")";
}

std::string write(const Operand& operand, int bits, const std::string& value) {
    if (operand.kind == Kind::sink) {
        return "static_cast<void>(" + value + "); ";
    }
    require(operand.kind == Kind::variable && operand.bits >= bits);
    return "set(" + operand.code + ", " + value + "); ";
}

std::vector<Operand> lanes_of(const Operand& operand) {
    return operand.kind == Kind::vector ? operand.parts : std::vector{operand};
}

std::size_t element_count(const Operand& vector, const Type& type) {
    return lanes_of(vector).size() * (type.is_pair ? 2 : 1);
}

std::string read_vector(const Operand& vector, const Type& type) {
    std::string code = "Registers<" + std::string(type.element) + ", " +
                       std::to_string(element_count(vector, type)) + ">{{";
    for (const Operand& lane : lanes_of(vector)) {
        code += read(lane, type, 0) + ", " + (type.is_pair ? read(lane, type, 1) + ", " : "");
    }
    return code + "}}";
}

std::string write_vector(const Operand& vector, const Type& type, const std::string& value) {
    std::string code = "const auto result = " + value + "; ";
    int index = 0;
    const auto next = [&] { return "result.at[" + std::to_string(index++) + "]"; };
    for (const Operand& lane : lanes_of(vector)) {
        const std::string low = next();
        code += write(lane, type.bits, type.is_pair ? "packed(" + low + ", " + next() + ")" : low);
    }
    return code;
}

std::string read_address(const Operand& operand, bool is_shared) {
    require(operand.kind == Kind::address && operand.parts[0].bits >= (is_shared ? 32 : 64));
    return std::string(is_shared ? "shared" : "global") + "_address(" + operand.parts[0].code +
           ", " + operand.parts[1].code + ")";
}

std::string modes_of(const Instruction& instruction, std::string_view allowed) {
    std::string code;
    for (const std::string& modifier : instruction.modifiers) {
        if (lists(allowed, modifier)) {
            code += (code.empty() ? "mode::" : " | mode::") + modifier;
        }
    }
    return code.empty() ? "0" : code;
}

bool has_modifier(const Instruction& instruction, std::string_view modifier) {
    return std::ranges::find(instruction.modifiers, modifier) != instruction.modifiers.end();
}

} // namespace ulpbench::engine::ptx
