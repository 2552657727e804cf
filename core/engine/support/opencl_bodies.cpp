// Finds the family of an OpenCL built-in, and fills in the patterns of the families' tables.
#include "core/engine/support/opencl_call.h"

namespace ulpbench::engine {
namespace opencl {

bool take_prefix(std::string_view& name, std::string_view prefix) {
    const bool found = name.starts_with(prefix);
    name.remove_prefix(found ? prefix.size() : 0);
    return found;
}

bool take_suffix(std::string_view& name, std::string_view suffix) {
    const bool found = name.ends_with(suffix);
    name.remove_suffix(found ? suffix.size() : 0);
    return found;
}

Body look_up(const Table& table, std::string_view name) {
    const auto found = table.find(name);
    return found == table.end() ? Body() : std::string(found->second);
}

std::string rounding_of(std::string_view name) {
    return name.ends_with("_rtz")   ? ".rz"
           : name.ends_with("_rtp") ? ".ru"
           : name.ends_with("_rtn") ? ".rd"
                                    : "";
}

Type::Type(std::string_view spelling) : is_pointer(take_suffix(spelling, "*")) {
    take_prefix(spelling, "const ");
    if (take_prefix(spelling, "ulpbench::Vector<")) {
        const std::size_t comma = spelling.find(',');
        lanes = std::stoi(std::string(spelling.substr(comma + 1)));
        spelling = spelling.substr(0, comma);
    }
    element = spelling;
}

bool Type::is_floating() const {
    return element == "float" || element == "double" || element == "_Float16";
}

bool Type::is_unsigned() const {
    return element.starts_with("unsigned");
}

Call::Call(const Builtin& builtin) : name(builtin.name), result(builtin.result) {
    for (const std::string& parameter : builtin.parameters) {
        arguments.emplace_back(parameter);
    }
}

std::string Call::lane(std::string_view pattern, int index) const {
    const std::string number = std::to_string(index);
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        if (pattern[at] != '$') {
            text += pattern[at];
            continue;
        }
        const char key = pattern[++at];
        const std::size_t position = key - '0';
        if (key == 'i') {
            text += number;
        } else if (position >= arguments.size() || arguments[position].lanes == 1) {
            text += {'a', key};
        } else if (arguments[position].is_pointer) {
            text += "((" + arguments[position].element + "*)a" + key + " + " + number + ")";
        } else {
            text += std::string{'a', key} + "[" + number + "]";
        }
    }
    return text;
}

std::string Call::each(std::string_view pattern, int count, std::string_view separator) const {
    std::string text = lane(pattern, 0);
    for (int index = 1; index < count; ++index) {
        text += separator;
        text += lane(pattern, index);
    }
    return text;
}

std::string Call::lanewise(std::string_view pattern) const {
    return "return R{" + each("Lane(" + std::string(pattern) + ")", result.lanes) + "};";
}

} // namespace opencl

std::optional<std::string> opencl_body(const Builtin& builtin) {
    using namespace opencl;
    const Call call(builtin);
    for (const auto family : {work_item_body, lanewise_body, whole_vector_body, conversion_body,
                              transfer_body, atomic_body, image_body, collective_body}) {
        if (const Body body = family(call)) {
            const std::string first = call.arguments.empty() ? "void" : call.arguments[0].element;
            return "using namespace ulpbench::opencl; using T = " + first +
                   "; using Lane = " + call.result.element + "; " + *body;
        }
    }
    return std::nullopt;
}

} // namespace ulpbench::engine
