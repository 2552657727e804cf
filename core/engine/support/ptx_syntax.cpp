#include "core/engine/support/ptx_syntax.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/engine/support/ptx_tokens.h"

#include <algorithm>
#include <map>

namespace ulpbench::engine::ptx {
namespace {

constexpr Type types[] = {
    {"pred", "bool", 1},
    {"b8", "unsigned char", 8},
    {"b16", "unsigned short", 16},
    {"b32", "unsigned", 32},
    {"b64", "unsigned long", 64},
    {"b128", "Bits128", 128},
    {"u8", "unsigned char", 8},
    {"u16", "unsigned short", 16},
    {"u32", "unsigned", 32},
    {"u64", "unsigned long", 64},
    {"s8", "signed char", 8},
    {"s16", "short", 16},
    {"s32", "int", 32},
    {"s64", "long", 64},
    {"u16x2", "unsigned short", 32, true},
    {"s16x2", "short", 32, true},
    {"f16", "_Float16", 16},
    {"bf16", "__bf16", 16},
    {"f32", "float", 32},
    {"f64", "double", 64},
    {"f16x2", "_Float16", 32, true},
    {"bf16x2", "__bf16", 32, true},
    {"tf32", "Tf32", 32},
    {"e4m3", "E4m3", 8},
    {"e5m2", "E5m2", 8},
    {"e4m3x2", "E4m3", 16, true},
    {"e5m2x2", "E5m2", 16, true},
    // These exist only many to a register.
    {"b1", "unsigned", 1},
    {"u4", "unsigned", 4},
    {"s4", "unsigned", 4},
};

/// Those whose value depends on the device or on its scheduler are left out.
std::optional<std::string> special_register(const std::string& name) {
    static const std::map<std::string, std::string> by_axis = {{"%tid", "local_id"},
                                                               {"%ntid", "local_size"},
                                                               {"%ctaid", "group_id"},
                                                               {"%nctaid", "groups"}};
    static const std::map<std::string, std::string> others = {
        {"%laneid", "own_lane()"},
        {"%warpid", "ulpbench_work_item()->rank / 32"},
        {"%lanemask_eq", "1U << own_lane()"},
        {"%lanemask_lt", "~(~0U << own_lane())"},
        {"%lanemask_le", "~(~1U << own_lane())"},
        {"%lanemask_ge", "~0U << own_lane()"},
        {"%lanemask_gt", "~1U << own_lane()"},
        {"%dynamic_smem_size", "ulpbench_work_item()->dynamic_local_bytes"},
        {"%globaltimer", "nanoseconds()"},
    };
    const std::vector<std::string> words = split(name, '.');
    if (words.size() == 2 && by_axis.contains(words[0]) && lists("x y z", words[1])) {
        return "ulpbench_work_item()->" + by_axis.at(words[0]) + "[" +
               std::to_string(words[1][0] - 'x') + "]";
    }
    return others.contains(name) ? std::optional(others.at(name)) : std::nullopt;
}

int bits_of_operand(const std::string& type) {
    return type == "unsigned short" ? 16 : (type == "unsigned" || type == "float" ? 32 : 64);
}

class Parser {
public:
    Parser(std::string_view assembly, const std::vector<std::string>& operand_types)
        : tokens_(tokens_of(assembly)) {
        Scope& outermost = scopes_.emplace_back();
        for (std::size_t i = 0; i < operand_types.size(); ++i) {
            const std::string number = std::to_string(i);
            outermost["#" + number] = {Kind::variable, "r" + number,
                                       bits_of_operand(operand_types[i])};
        }
    }

    Program program() {
        block();
        if (!peek().empty()) {
            refuse("a block of PTX that spans several asm statements");
        }
        return std::move(program_);
    }

private:
    using Scope = std::map<std::string, Operand>;

    std::string peek(std::size_t ahead = 0) const {
        return next_ + ahead < tokens_.size() ? tokens_[next_ + ahead] : "";
    }

    [[noreturn]] void stumble() const {
        refuse(peek().empty() ? "PTX that ends within an instruction"
                              : "PTX that cannot be read at '" + peek() + "'");
    }

    std::string take() {
        if (peek().empty()) {
            stumble();
        }
        return tokens_[next_++];
    }

    bool accept(std::string_view token) {
        const bool found = peek() == token;
        next_ += found ? 1 : 0;
        return found;
    }

    void expect(std::string_view token) {
        if (!accept(token)) {
            stumble();
        }
    }

    std::string fresh_name(const char* prefix) { return prefix + std::to_string(names_++); }

    /// A branch may come before its label.
    void declare_labels() {
        int depth = 0;
        for (std::size_t ahead = 0; depth >= 0 && !peek(ahead).empty(); ++ahead) {
            depth += peek(ahead) == "{" ? 1 : (peek(ahead) == "}" ? -1 : 0);
            if (depth == 0 && peek(ahead + 1) == ":") {
                scopes_.back()[peek(ahead)] = {Kind::label, fresh_name("label")};
            }
        }
    }

    void block() {
        scopes_.emplace_back();
        declare_labels();
        while (!peek().empty() && peek() != "}") {
            statement();
        }
        scopes_.pop_back();
    }

    void statement() {
        if (accept("{")) {
            block();
            if (!accept("}")) {
                refuse("a block of PTX that spans several asm statements");
            }
        } else if (peek(1) == ":") {
            program_.instructions.emplace_back().label = named().code;
            take();
        } else if (accept(".pragma")) {
            take();
        } else if (peek() == ".reg" || peek().starts_with(".reg.")) {
            declaration();
        } else if (peek().starts_with('.')) {
            refuse("the PTX directive " + peek());
        } else if (!accept(";")) {
            instruction();
        }
    }

    Operand new_register(const Type& type) {
        const Type* const storage =
            lists("pred f32 f64", type.name) ? &type : find_type("b" + std::to_string(type.bits));
        if (storage == nullptr) {
            refuse("a PTX register of the type " + std::string(type.name));
        }
        const std::string name = fresh_name("held");
        program_.declarations += std::string(storage->element) + " " + name + "{};\n";
        return {Kind::variable, name, type.bits};
    }

    void declare(const std::string& name, const Type& type, int lanes) {
        Operand declared = lanes == 1 ? new_register(type) : Operand{Kind::vector};
        for (int lane = 0; lanes > 1 && lane < lanes; ++lane) {
            declared.parts.push_back(new_register(type));
            scopes_.back()[name + "." + "xyzw"[lane]] = declared.parts.back();
        }
        scopes_.back()[name] = declared;
    }

    /// `.reg .v2 .f32 a, b<4>;`
    void declaration() {
        std::string directive;
        while (peek().starts_with('.')) {
            directive += take();
        }
        const std::vector<std::string> words = split(directive, '.');
        const Type* const type = find_type(words.back());
        const bool is_vector = words.size() == 3 && lists("v2 v4", words[1]);
        if (type == nullptr || (words.size() != 2 && !is_vector)) {
            refuse("the PTX directive " + directive);
        }
        const int lanes = is_vector ? words[1][1] - '0' : 1;
        do {
            const std::string name = take();
            if (!accept("<")) {
                declare(name, *type, lanes);
                continue;
            }
            constexpr int most_registers = 4096;
            const double count = parse_number(peek()).value_or(0);
            if (!(count >= 1 && count <= most_registers)) {
                stumble();
            }
            for (int i = 0; i < count; ++i) {
                declare(name + std::to_string(i), *type, lanes);
            }
            take();
            expect(">");
        } while (accept(","));
        expect(";");
    }

    void instruction() {
        Instruction read;
        if (accept("@")) {
            read.guard = accept("!") ? "!" : "";
            read.guard += variable().code;
        }
        read.spelling = take();
        // The Toolkit's macros may leave a space between the words.
        while (peek().starts_with('.') && !float_literal(peek())) {
            read.spelling += take();
        }
        for (const std::string& word : split(read.spelling, '.')) {
            if (read.opcode.empty()) {
                read.opcode = word;
            } else if (const Type* const type = find_type(word)) {
                read.types.push_back(type);
            } else {
                read.modifiers.push_back(word == "shared::cta" ? "shared" : word);
            }
        }
        instruction_ = read.spelling;
        if (peek() != ";") {
            read.operands = operand_list();
        }
        expect(";");
        program_.instructions.push_back(std::move(read));
    }

    std::vector<Operand> operand_list() {
        std::vector<Operand> operands;
        do {
            operands.push_back(operand());
        } while (accept(","));
        return operands;
    }

    Operand operand() {
        if (accept("{")) {
            Operand vector{Kind::vector, "", 0, operand_list()};
            expect("}");
            return vector;
        }
        if (accept("[")) {
            return address();
        }
        if (accept("!")) {
            return {Kind::value, "!" + variable().code};
        }
        if (const auto literal = float_literal(peek(peek() == "-" ? 1 : 0))) {
            const std::string sign = accept("-") ? "-" : "";
            take();
            return {Kind::value, sign + *literal};
        }
        if (lists("( - + ~ WARP_SZ", peek()) || integer_literal(peek()) ||
            lists("+ - * / << >> & ^", peek(1))) {
            return {Kind::integer, expression()};
        }
        Operand first = named();
        return accept("|") ? Operand{Kind::pair, "", 0, {first, named()}} : first;
    }

    Operand address() {
        const Operand base = variable();
        const Operand offset{Kind::integer, peek() == "+" || peek() == "-" ? expression() : "0"};
        if (!accept("]")) {
            refuse("the PTX instruction " + instruction_);
        }
        return {Kind::address, "", 0, {base, offset}};
    }

    /// PTX's constant expressions are C's, in 64 bits, except that a complement is unsigned.
    std::string expression() {
        std::string code = term();
        while (lists("+ - * / << >> & ^ |", peek())) {
            code += " " + take() + " ";
            code += term();
        }
        return code;
    }

    std::string term() {
        if (accept("~")) {
            return "~static_cast<unsigned long>(" + term() + ")";
        }
        if (lists("- +", peek())) {
            const std::string sign = take();
            return sign + " " + term();
        }
        if (accept("(")) {
            const std::string inner = expression();
            expect(")");
            return "(" + inner + ")";
        }
        if (peek().starts_with('#')) {
            return "immediate(" + variable().code + ")";
        }
        const auto literal = integer_literal(peek() == "WARP_SZ" ? "32" : peek());
        if (!literal) {
            stumble();
        }
        take();
        return *literal;
    }

    Operand named() {
        const std::string name = take();
        for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
            if (const auto found = scope->find(name); found != scope->end()) {
                return found->second;
            }
        }
        if (const auto code = special_register(name)) {
            return {Kind::value, *code};
        }
        if (name != "_") {
            refuse("'" + name + "' in PTX, which is not declared in the same asm statement, " +
                   "or depends on the device");
        }
        return {Kind::sink};
    }

    Operand variable() {
        Operand found = named();
        if (found.kind != Kind::variable) {
            --next_;
            stumble();
        }
        return found;
    }

    std::vector<std::string> tokens_;
    std::size_t next_ = 0;
    std::vector<Scope> scopes_;
    int names_ = 0;
    std::string instruction_; ///< The one whose operands are being read.
    Program program_;
};

} // namespace

const Type* find_type(std::string_view name) {
    const auto* const found = std::ranges::find(types, name, &Type::name);
    return found == std::end(types) ? nullptr : found;
}

Program parse(std::string_view assembly, const std::vector<std::string>& operand_types) {
    return Parser(assembly, operand_types).program();
}

void refuse(const std::string& what) {
    throw Error(ErrorCode::unsupported, "it uses " + what);
}

bool lists(std::string_view list, std::string_view word) {
    while (!list.empty()) {
        const std::string_view first = list.substr(0, list.find(' '));
        if (first == word) {
            return true;
        }
        list.remove_prefix(std::min(first.size() + 1, list.size()));
    }
    return false;
}

} // namespace ulpbench::engine::ptx
