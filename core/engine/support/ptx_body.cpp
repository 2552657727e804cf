// Turns inline PTX into C++: finds each instruction's form, and fills in its operands.
#include "core/engine/support/bodies.h"

#include "core/base/text.h"
#include "core/engine/support/ptx_forms.h"
#include "core/engine/support/ptx_irregular.h"
#include "core/engine/support/ptx_operands.h"

#include <algorithm>

namespace ulpbench::engine {
namespace ptx {
namespace {

std::string_view sources_of(const Form& form) {
    return form.operands.substr(2);
}

bool has_target(const Form& form) {
    return form.operands[0] != '_';
}

bool has_letter(const Form& form, std::string_view letters) {
    return form.operands.find_first_of(letters) != std::string_view::npos;
}

/// What `.v4` or `.x4` says, and 0 for any other modifier.
std::size_t length_in(const std::string& modifier) {
    return lists("v2 v4 v8 x1 x2 x4", modifier) ? modifier[1] - '0' : 0;
}

bool fits_name(const Instruction& instruction, const Form& form, const std::string& name) {
    const std::vector<std::string> words = split(name, '.');
    const auto is_present = [&](const auto& word) { return has_modifier(instruction, word); };
    const auto is_understood = [&](const std::string& modifier) {
        return std::ranges::find(words, modifier) != words.end() || lists(form.modes, modifier) ||
               changes_nothing(modifier) || (has_letter(form, "VR") && length_in(modifier) != 0) ||
               (has_letter(form, "as") && lists("global shared local const", modifier));
    };
    return words[0] == instruction.opcode &&
           std::all_of(words.begin() + 1, words.end(), is_present) &&
           std::ranges::all_of(instruction.modifiers, is_understood);
}

bool fits(const Instruction& instruction, const Form& form) {
    const auto in_list = [](const std::string& list, const Type* type) {
        return in_family(list, type->name);
    };
    return form.names.find(instruction.opcode) != std::string_view::npos &&
           instruction.operands.size() == sources_of(form).size() + (has_target(form) ? 1 : 0) &&
           std::ranges::equal(split(form.types, '/'), instruction.types, in_list) &&
           std::ranges::any_of(split(form.names, ' '), [&](const std::string& name) {
               return fits_name(instruction, form, name);
           });
}

/// One instruction, in the form that fits it.
class Translation {
public:
    Translation(const Instruction& instruction, const Form& form)
        : instruction_(instruction), form_(form), modes_(modes_of(instruction, form.modes)) {}

    std::string statements() const {
        const char letter = form_.operands[0];
        if (letter == '_') {
            return expression(0) + "; ";
        }
        const Operand& target = instruction_.operands[0];
        if (letter == 'F') {
            const bool both = target.kind == Kind::pair;
            return "const auto result = " + expression(0) + "; " +
                   write(both ? target.parts[0] : target, 32, "result.value") +
                   (both ? write(target.parts[1], 1, "result.flag") : "");
        }
        const Type& type = type_of(letter);
        if (letter == 'V' || letter == 'R') {
            return write_vector(checked_vector(target), type, expression(0));
        }
        const auto result = [&](int half) {
            const std::string value =
                "static_cast<" + std::string(type.element) + ">(" + expression(half) + ")";
            return letter == 'f' ? "finished<" + modes_ + ">(" + value + ")" : value;
        };
        return write(target, type.bits,
                     type.is_pair ? "packed(" + result(0) + ", " + result(1) + ")" : result(0));
    }

private:
    const Type& type_of(char letter) const {
        switch (letter) {
        case 'S':
            return *instruction_.types[1];
        case 'W':
            return type_named(instruction_.types[0]->bits == 16 ? "u32" : "u64");
        case 'h':
            return type_named("u16");
        case 'u':
        case 'R':
            return type_named("u32");
        case 'l':
            return type_named("u64");
        case 'i':
            return type_named("s32");
        case 'p':
            return type_named("pred");
        default:
            return *instruction_.types[0];
        }
    }

    std::size_t vector_length() const {
        std::size_t length = 1;
        for (const std::string& modifier : instruction_.modifiers) {
            length = std::max(length, length_in(modifier));
        }
        return length;
    }

    const Operand& checked_vector(const Operand& operand) const {
        require(operand.kind == Kind::sink || lanes_of(operand).size() == vector_length());
        return operand;
    }

    std::string source(std::size_t index, int half) const {
        const Operand& operand = instruction_.operands[index + (has_target(form_) ? 1 : 0)];
        switch (const char letter = sources_of(form_)[index]) {
        case 'a':
            return read_address(operand, has_modifier(instruction_, "shared"));
        case 's':
        case 'g':
            return read_address(operand, letter == 's');
        case 'x':
            require(operand.parts.empty() && operand.kind != Kind::sink);
            return operand.code;
        case 'V':
        case 'R':
            return read_vector(checked_vector(operand), type_of(letter));
        case 'f':
            return "flushed<" + modes_ + ">(" + read(operand, type_of(letter), half) + ")";
        default:
            return read(operand, type_of(letter), half);
        }
    }

    std::string hole(char name, int half) const {
        switch (name) {
        case 'T':
            return std::string(type_of('T').element);
        case 'M':
            return modes_;
        case 'N':
            return std::to_string(vector_length());
        default:
            return source(name - '1', half);
        }
    }

    std::string expression(int half) const {
        const std::string_view text = form_.expression;
        std::string code;
        for (std::size_t i = 0; i < text.size(); ++i) {
            code += text[i] == '$' ? hole(text[++i], half) : std::string(1, text[i]);
        }
        return code;
    }

    const Instruction& instruction_;
    const Form& form_;
    std::string modes_;
};

/// Without what only steers the hardware, so that fewer forms are needed.
Instruction simplified(Instruction instruction) {
    if (has_modifier(instruction, "L2::cache_hint") && !instruction.operands.empty()) {
        instruction.operands.pop_back();
    }
    if (instruction.opcode == "red") {
        instruction.opcode = "atom";
        instruction.operands.insert(instruction.operands.begin(), Operand{Kind::sink});
    }
    return instruction;
}

std::string statements_for(const Instruction& instruction) {
    const std::string& opcode = instruction.opcode;
    const std::vector<Operand>& operands = instruction.operands;
    // A cache policy is only ever passed back as a hint, so it needs no value.
    if (lists("fence membar prefetch prefetchu applypriority discard createpolicy griddepcontrol "
              "setmaxnreg pmevent",
              opcode)) {
        return "";
    }
    if (opcode == "bra") {
        require(operands.size() == 1 && operands[0].kind == Kind::label);
        return "goto " + operands[0].code + "; ";
    }
    if (opcode == "mov" && instruction.modifiers.empty() &&
        std::ranges::count(operands, Kind::vector, &Operand::kind) == 1) {
        return packing_move(instruction);
    }
    if (opcode == "setp" || opcode == "set") {
        return comparison(instruction);
    }
    if (opcode == "mma") {
        return matrix_product(instruction);
    }
    const auto form =
        std::ranges::find_if(forms(), [&](const Form& each) { return fits(instruction, each); });
    require(form != forms().end());
    return Translation(instruction, *form).statements();
}

std::string line_for(const Instruction& instruction) {
    if (!instruction.label.empty()) {
        return instruction.label + ":;\n";
    }
    try {
        const std::string guard =
            instruction.guard.empty() ? "" : "if (" + instruction.guard + ") ";
        const bool releases = lists("fence membar", instruction.opcode) ||
                              has_modifier(instruction, "release") ||
                              has_modifier(instruction, "acq_rel");
        return guard + "{ " + (releases ? "ulpbench_watch_release(); " : "") +
               statements_for(simplified(instruction)) + "}\n";
    } catch (const Misfit&) {
        refuse("the PTX instruction " + instruction.spelling);
    }
}

} // namespace
} // namespace ptx

std::string ptx_body(std::string_view assembly, const std::vector<std::string>& operands) {
    const ptx::Program program = ptx::parse(assembly, operands);
    std::string body = "{\nusing namespace ulpbench::ptx;\nnamespace tensor = ulpbench::tensor;\n";
    body += program.declarations;
    for (const ptx::Instruction& instruction : program.instructions) {
        body += ptx::line_for(instruction);
    }
    return body + "}\n";
}

} // namespace ulpbench::engine
