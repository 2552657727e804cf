#include "core/source/declarations.h"

#include <map>

namespace ulpbench {
namespace {

/// Words whose brackets hold no parameters.
constexpr std::string_view attribute_words =
    "__attribute__ __attribute __declspec alignas __align__ __launch_bounds__ __cluster_dims__ "
    "__maxnreg__ __kernel_exec kernel_exec decltype typeof __typeof__ noexcept requires _Pragma";

Declarations outline_range(const Tokens& code, TokenRange range, int depth);

/// Reads one declaration from its first token. Its end lies past the code if it has none.
class DeclarationReader {
public:
    DeclarationReader(const Tokens& code, std::size_t first, int depth)
        : code_(code), next_(first) {
        found_.whole.first = first;
        read_template_head();
        start_ = next_;
        while (next_ < code_.size() && code_[next_] != ";" && read_piece()) {
            ++next_;
        }
        found_.whole.last = next_ + 1;
        found_.head = {first, found_.has_body ? found_.body.first - 1 : next_};
        if (next_ < code_.size()) {
            classify(depth);
        }
    }

    Declaration take() { return std::move(found_); }

private:
    void read_template_head() {
        while (at(code_, next_) == "template") {
            found_.is_template = true;
            if (at(code_, ++next_) == "<") {
                found_.template_parameters = {next_ + 1, closing(code_, next_)};
                next_ = found_.template_parameters.last + 1;
            }
        }
    }

    /// False after the body of a function.
    bool read_piece() {
        const Token& token = code_[next_];
        const bool in_type = function_.empty() && !initialised_;
        if (token == "operator" && in_type) {
            last_word_ = token.text;
            // Its symbol may itself be "()", "[]", "<" or "=".
            for (++next_; next_ < code_.size() && !at(code_, next_ + 1).is_in("( ;");) {
                ++next_;
            }
        } else if (token.is_in(attribute_words) && at(code_, next_ + 1) == "(") {
            next_ = closing(code_, next_ + 1);
        } else if (token == "(" && in_type) {
            read_brackets();
        } else if (token.is_in("( [") ||
                   (token == "<" && in_type && closing(code_, next_) < code_.size())) {
            next_ = closing(code_, next_);
        } else if (token == "{") {
            return read_braces();
        } else if (token.is_word() && in_type) {
            if (keyword_ != nullptr && tag_.empty() && !found_.has_body && !after_colon_ &&
                !token.is_in("class struct")) {
                tag_ = token.text;
            }
            keyword_ =
                keyword_ == nullptr && token.is_in("struct class union enum") ? &token : keyword_;
            last_word_ = token.text;
        }
        initialised_ = initialised_ || token == "=";
        after_colon_ = after_colon_ || token == ":";
        return true;
    }

    void read_brackets() {
        const std::size_t close = closing(code_, next_);
        const Token& inner = at(code_, next_ + 1);
        if (inner.is_word() || inner.is_in(") :: [ ...")) {
            function_ = last_word_;
            found_.parameters = {next_ + 1, close};
        } else {
            initialised_ = true; // a pointer to a function, or arguments for a constructor
        }
        next_ = close;
    }

    bool read_braces() {
        const std::size_t open = next_;
        next_ = closing(code_, open);
        const bool member_value =
            after_colon_ && (code_[open - 1].is_word() || code_[open - 1] == ">");
        const bool is_function = !function_.empty() && !member_value;
        if (!initialised_ && (is_function || (function_.empty() && keyword_ != nullptr))) {
            found_.has_body = true;
            found_.body = {open + 1, next_};
            return !is_function;
        }
        return true;
    }

    void add_declarators(TokenRange range) {
        for (const std::size_t index : declarators(code_, range)) {
            found_.names.push_back(code_[index].text);
        }
    }

    void classify(int depth) {
        using Kind = Declaration::Kind;
        const Token& first = code_[start_];
        if (first.is_in("static_assert asm") ||
            (first == "using" && code_[start_ + 1] == "namespace")) {
            found_.kind = Kind::other;
        } else if (!function_.empty() && !first.is_in("typedef using")) {
            found_.kind = Kind::function;
            found_.names = {function_};
        } else if (found_.has_body && keyword_ != nullptr) {
            found_.kind = Kind::record;
            found_.names = {tag_};
            add_declarators({found_.body.last, next_});
            if (*keyword_ == "enum") {
                for (const TokenRange& value : split_at_commas(code_, found_.body)) {
                    found_.names.push_back(code_[value.first].text);
                }
            } else {
                found_.members = outline_range(code_, found_.body, depth + 1);
            }
        } else {
            const bool is_alias =
                first.is_in("using namespace") || mentions(code_, found_.head, "typedef");
            const bool is_forward = keyword_ == &first && next_ == start_ + 2;
            found_.kind = is_alias || is_forward ? Kind::alias : Kind::variable;
            add_declarators({start_, next_});
        }
    }

    const Tokens& code_;
    std::size_t next_;
    std::size_t start_ = 0;
    Declaration found_;
    const Token* keyword_ = nullptr;
    std::string tag_;
    std::string function_;
    std::string last_word_;
    bool initialised_ = false;
    bool after_colon_ = false;
};

Declarations outline_range(const Tokens& code, TokenRange range, int depth) {
    constexpr int most_levels = 100;
    Declarations found;
    std::vector<std::string> scopes{""};
    for (std::size_t index = range.first; index < range.last && depth < most_levels; ++index) {
        const Token& token = code[index];
        const Token& next = at(code, index + 1);
        if (token == "namespace" && at(code, index + 2) != "=") {
            const std::size_t open = find_outside_brackets(code, index, "{");
            const std::string name = next == "{" ? "{}" : spelled(code, {index + 1, open});
            scopes.push_back(scopes.back() + name + "::");
            index = open;
        } else if (token == "extern" && at(code, index + 2) == "{") {
            scopes.push_back(scopes.back());
            index += 2;
        } else if (token == "}") {
            scopes.resize(std::max<std::size_t>(scopes.size() - 1, 1));
        } else if (token.is_in("public private protected") && next == ":") {
            ++index;
        } else if (token != ";" && token.kind != Token::Kind::pragma &&
                   (token != "inline" || next != "namespace")) {
            Declaration declaration = DeclarationReader(code, index, depth).take();
            if (declaration.whole.last > range.last) {
                break;
            }
            declaration.scope = scopes.back();
            index = declaration.whole.last - 1;
            found.push_back(std::move(declaration));
        }
    }
    return found;
}

} // namespace

const std::string& Declaration::name() const {
    static const std::string none;
    return names.empty() ? none : names.front();
}

Declarations outline(const Tokens& code) {
    return outline_range(code, {0, code.size()}, 0);
}

std::vector<std::size_t> declarators(const Tokens& code, TokenRange range) {
    std::vector<std::size_t> found;
    for (const TokenRange& piece : split_at_commas(code, range)) {
        std::size_t name = code.size();
        for (std::size_t index = piece.first; index < piece.last; ++index) {
            const Token& token = code[index];
            if (token.is_in(attribute_words) && at(code, index + 1) == "(") {
                index = closing(code, index + 1);
            } else if (token.is_in("< {")) {
                index = closing(code, index);
            } else if (token.is_word()) {
                name = index;
            } else if (token.is_in("= [ ) :") ||
                       (token == "(" && !at(code, index + 1).is_in("* &"))) {
                break;
            }
        }
        if (name < code.size()) {
            found.push_back(name);
        }
    }
    return found;
}

std::vector<bool> reachable(const Tokens& code, const Declarations& declarations,
                            std::set<std::string> words, const std::vector<bool>& excluded) {
    std::map<std::string, std::vector<std::size_t>> by_name;
    for (std::size_t index = 0; index < declarations.size(); ++index) {
        for (const std::string& name : declarations[index].names) {
            if (excluded.empty() || !excluded[index]) {
                by_name[name].push_back(index);
            }
        }
    }
    words.insert("operator"); // calls to operators do not name them
    std::vector<bool> reached(declarations.size());
    std::vector<std::string> pending(words.begin(), words.end());
    while (!pending.empty()) {
        const std::vector<std::size_t>& named = by_name[pending.back()];
        pending.pop_back();
        for (const std::size_t index : named) {
            const TokenRange range = reached[index] ? TokenRange{} : declarations[index].whole;
            reached[index] = true;
            for (std::size_t token = range.first; token < range.last; ++token) {
                if (code[token].is_word() && words.insert(code[token].text).second) {
                    pending.push_back(code[token].text);
                }
            }
        }
    }
    return reached;
}

} // namespace ulpbench
