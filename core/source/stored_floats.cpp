#include "core/source/stored_floats.h"

#include "core/base/error.h"
#include "core/base/paths.h"
#include "core/source/float_names.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::string_view buffer_spaces = "__global global __constant constant";
constexpr std::string_view pointer_qualifiers = "const restrict __restrict __restrict__ volatile";
constexpr auto store_functions = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"=", "store"}, {"+=", "add"}, {"-=", "subtract"}, {"*=", "multiply"}, {"/=", "divide"}});

/// Works on expanded code, since a macro such as A(i, j) may be read here and written there.
class StorageConverter {
public:
    StorageConverter(const SourceUnit& unit, const std::string& written, ElementType stored)
        : unit_(unit), old_(unit.code), code_(unit.code), stored_(stored) {
        for (const std::string lanes : {"", "2", "3", "4", "8", "16"}) {
            lanes_by_type_[written + lanes] = lanes;
        }
        for (std::size_t index = 0; index < old_.size(); ++index) {
            const auto type = lanes_by_type_.find(at(old_, index + 1).text);
            if (old_[index] == "typedef" && type != lanes_by_type_.end() &&
                at(old_, index + 3) == ";") {
                lanes_by_type_[old_[index + 2].text] = type->second;
            }
        }
    }

    StoredSource convert() {
        for (std::size_t number = 0; number < unit_.declarations.size(); ++number) {
            const Declaration& declaration = unit_.declarations[number];
            if (declaration.kind != Declaration::Kind::function) {
                continue;
            }
            if (unit_.used[number]) {
                convert_function(declaration);
            } else {
                clear(declaration.whole);
            }
        }
        std::string prelude =
            fmt::format("#define ULPBENCH_BF16 {:d}\n", stored_ == ElementType::bf16);
        prelude += read_text(shared_folder("preludes") / "opencl_stored_float.h");
        for (const std::string& lanes : used_lanes_) {
            prelude += lanes.empty() ? "" : fmt::format("ULPBENCH_STORED_VECTOR({})\n", lanes);
        }
        return {prelude, std::move(code_)};
    }

private:
    void clear(TokenRange range) {
        for (std::size_t index = range.first; index < range.last; ++index) {
            code_[index].text.clear();
        }
    }

    Error refusal(std::size_t index, const std::string& what) const {
        return {ErrorCode::unsupported,
                fmt::format("{}: this device only stores {}, and {} cannot be converted",
                            unit_.place(old_[index]), name_of(stored_), what)};
    }

    void refuse_structs(TokenRange range) const {
        for (const Declaration& record : unit_.declarations) {
            const bool holds_floats =
                record.kind == Declaration::Kind::record &&
                std::any_of(
                    old_.begin() + record.body.first, old_.begin() + record.body.last,
                    [&](const Token& token) { return lanes_by_type_.contains(token.text); });
            for (std::size_t index = range.first; holds_floats && index < range.last; ++index) {
                if (contains(record.names, old_[index].text)) {
                    throw refusal(index, "a struct of floats");
                }
            }
        }
    }

    void convert_function(const Declaration& function) {
        if (mentions(old_, function.head, "__kernel kernel")) {
            refuse_structs(function.parameters);
        }
        pointers_.clear();
        for (std::size_t index = function.whole.first; index < function.whole.last; ++index) {
            if (is_stored_type(index)) {
                declare_pointers(index);
            }
        }
        for (std::size_t index = function.body.first; index < function.body.last; ++index) {
            convert_access(index);
        }
    }

    /// The "real" of "__global const real*".
    bool is_stored_type(std::size_t index) const {
        TokenRange words{index, index + 1};
        while (at(old_, words.first - 1).is_word()) {
            --words.first;
        }
        while (at(old_, words.last).is_word()) {
            ++words.last;
        }
        return lanes_by_type_.contains(at(old_, index).text) && at(old_, words.last) == "*" &&
               mentions(old_, words, buffer_spaces);
    }

    void declare_pointers(std::size_t type) {
        const std::string& lanes = lanes_by_type_.at(old_[type].text);
        used_lanes_.insert(lanes);
        code_[type].text = (stored_ == ElementType::f16 ? "stored_half" : "stored_bfloat") + lanes;
        for (std::size_t star = find_outside_brackets(old_, type, "*"); at(old_, star) == "*";) {
            std::size_t name = star + 1;
            while (at(old_, name).is_in(pointer_qualifiers)) {
                ++name;
            }
            if (!at(old_, name).is_word()) {
                return;
            }
            declaring_.insert(star);
            pointers_.insert(old_[name].text);
            star = find_outside_brackets(old_, name, ", ; ) {");
            star += at(old_, star) == "," ? 1 : 0;
        }
    }

    bool is_cast(std::size_t open) const {
        return at(old_, open) == "(" && at(old_, closing(old_, open) - 1) == "*";
    }

    /// Whether the expression that starts here is a pointer to stored values.
    bool starts_pointer(std::size_t index) const {
        if (is_cast(index)) {
            const std::size_t star = closing(old_, index) - 1;
            return is_stored_type(star - 1) || is_stored_type(star - 2);
        }
        if (at(old_, index) == "&") {
            return pointers_.contains(at(old_, index + 1).text);
        }
        return at(old_, index) == "("
                   ? starts_pointer(index + 1)
                   : pointers_.contains(at(old_, index).text) && at(old_, index + 1) != "[";
    }

    /// Whether what stands here is not the second half of a binary operation or a call.
    bool starts_operand(std::size_t index) const {
        const Token& before = at(old_, index - 1);
        if (before == ")") {
            const std::size_t open = opening(old_, index - 1);
            const bool holds_type = at(old_, index - 2) == "*" ||
                                    lanes_by_type_.contains(old_[index - 2].text) ||
                                    at(old_, index - 2).is_in("float double int uint");
            return holds_type || at(old_, open - 1).is_in("if for while");
        }
        return before.is_in("return else do") ||
               (before.kind == Token::Kind::symbol && !before.is_in("] . ->"));
    }

    std::size_t operand_end(std::size_t index) const {
        if (is_cast(index) || at(old_, index) == "&") {
            return operand_end((at(old_, index) == "&" ? index : closing(old_, index)) + 1);
        }
        index = (at(old_, index) == "(" ? closing(old_, index) : index) + 1;
        while (at(old_, index).is_in("[ ++ --")) {
            index = (old_[index] == "[" ? closing(old_, index) : index) + 1;
        }
        return index;
    }

    void convert_access(std::size_t index) {
        const Token& token = old_[index];
        if (token.text.starts_with("vload") || token.text.starts_with("vstore")) {
            return convert_transfer(index);
        }
        if (!starts_operand(index)) {
            return;
        }
        if (token == "*" && !declaring_.contains(index) && starts_pointer(index + 1)) {
            return wrap({index, operand_end(index + 1)});
        }
        const bool is_group = token == "(" && !is_cast(index) && starts_pointer(index + 1);
        const std::size_t open = (is_group ? closing(old_, index) : index) + 1;
        if ((is_group || pointers_.contains(token.text)) && at(old_, open) == "[") {
            wrap({index, closing(old_, open) + 1});
        }
    }

    void convert_transfer(std::size_t name) {
        const std::string lanes(lane_suffix(old_[name].text));
        const auto arguments = split_at_commas(old_, {name + 2, closing(old_, name + 1)});
        if (!lanes.empty() && !arguments.empty() && starts_pointer(arguments.back().first)) {
            used_lanes_.insert(lanes);
            code_[name].text.insert(0, "ulpbench_");
        }
    }

    /// Turns the element that `range` denotes into a call that loads or stores it.
    void wrap(TokenRange range) {
        while (at(old_, range.first - 1) == "(" && at(old_, range.last) == ")" &&
               !at(old_, range.first - 2).is_word() && starts_operand(range.first - 1)) {
            range = {range.first - 1, range.last + 1};
        }
        if (range.last >= old_.size() ||
            (old_[range.first - 1] == "&" && starts_operand(range.first - 1))) {
            return;
        }
        if (old_[range.last] == "." &&
            find_named(store_functions, at(old_, range.last + 2).text) != nullptr) {
            throw refusal(range.first, "a write to part of a vector");
        }
        const auto* store = find_named(store_functions, old_[range.last].text);
        code_[range.first].text.insert(
            0, fmt::format(" ulpbench_{}_at(&", store != nullptr ? *store : "load"));
        const std::size_t end =
            store != nullptr ? find_outside_brackets(old_, range.last, "; , ) ]") : range.last;
        code_.at(end - 1).text += ")";
        if (store != nullptr) {
            code_[range.last].text = ",";
        }
    }

    const SourceUnit& unit_;
    const Tokens& old_;
    Tokens code_;
    ElementType stored_;
    std::map<std::string, std::string> lanes_by_type_;
    std::set<std::string> used_lanes_;
    std::set<std::string> pointers_;  ///< Those of the current function.
    std::set<std::size_t> declaring_; ///< The stars that are part of a declaration.
};

} // namespace

StoredSource with_stored_floats(const SourceUnit& unit, const std::string& written,
                                ElementType stored) {
    return StorageConverter(unit, written, stored).convert();
}

} // namespace ulpbench
