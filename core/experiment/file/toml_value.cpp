#include "core/experiment/file/toml_value.h"

#include "core/base/text.h"
#include "core/experiment/file/toml_advice.h"
#include "core/experiment/file/toml_limits.h"

#include <boost/nowide/utf/convert.hpp>
#include <fmt/format.h>
#include <toml++/toml.h>

namespace ulpbench {
namespace {

const toml::node& as_node(const void* node) {
    return *static_cast<const toml::node*>(node);
}

/// toml++ counts lines and characters, from 1.
std::size_t byte_offset(std::string_view text, const toml::source_position& position) {
    std::size_t at = 0;
    for (std::size_t line = 1; line < position.line && at < text.size(); ++line) {
        at = std::min(text.find('\n', at), text.size() - 1) + 1;
    }
    for (std::size_t column = 1; column < position.column && at < text.size(); ++column) {
        do {
            ++at;
        } while (at < text.size() && (text[at] & 0xC0) == 0x80);
    }
    return at;
}

} // namespace

struct TomlValue::Document {
    toml::table root;
    std::string file;
};

TomlValue::TomlValue(std::shared_ptr<const Document> document, const void* node, std::string key)
    : document_(std::move(document)), node_(node), key_(std::move(key)) {}

TomlValue TomlValue::parse(std::string_view text, const std::string& file) {
    require_within_limits(text, file);
    // TOML is UTF-8 only, but a comment in another encoding is no reason to refuse a file.
    const std::string valid =
        boost::nowide::utf::convert_string<char>(text.data(), text.data() + text.size());
    try {
        auto document = std::make_shared<const Document>(Document{toml::parse(valid), file});
        const toml::node* root = &document->root;
        return {std::move(document), root, file};
    } catch (const toml::parse_error& failure) {
        const toml::source_index line = failure.source().begin.line;
        const std::string_view rest = std::string_view(valid).substr(byte_offset(valid, {line, 1}));
        const std::string advice = toml_advice(rest.substr(0, rest.find('\n')));
        const std::string reason(failure.description());
        throw Place{file, static_cast<int>(line)}.error(
            advice.empty() ? reason : fmt::format("{} ({})", advice, reason));
    }
}

Place TomlValue::place() const {
    return {document_->file, static_cast<int>(as_node(node_).source().begin.line)};
}

std::array<std::size_t, 2> TomlValue::span(std::string_view text) const {
    const toml::source_region& region = as_node(node_).source();
    return {byte_offset(text, region.begin), byte_offset(text, region.end)};
}

Error TomlValue::error(const std::string& complaint) const {
    return place().error(fmt::format("'{}' {}", key_, complaint));
}

bool TomlValue::is_table() const {
    return as_node(node_).is_table();
}

bool TomlValue::is_list() const {
    return as_node(node_).is_array();
}

bool TomlValue::is_text() const {
    return as_node(node_).is_string();
}

bool TomlValue::is_boolean() const {
    return as_node(node_).is_boolean();
}

std::string TomlValue::text() const {
    if (!is_text()) {
        throw error("must be text in quotes");
    }
    return as_node(node_).as_string()->get();
}

bool TomlValue::boolean() const {
    if (!is_boolean()) {
        throw error("must be true or false, without quotes");
    }
    return as_node(node_).as_boolean()->get();
}

std::optional<std::int64_t> TomlValue::integer() const {
    return as_node(node_).value_exact<std::int64_t>();
}

Formula TomlValue::formula() const {
    if (is_text()) {
        return {std::string(trimmed(text())), place()};
    }
    if (const auto whole = integer()) {
        return {std::to_string(*whole), place()};
    }
    if (const auto real = as_node(node_).value_exact<double>()) {
        // A define of 2.0 must reach the compiler as a floating literal.
        return {fmt::format("{:#}", *real), place()};
    }
    throw error("must be a number, or a formula in quotes");
}

double TomlValue::number(const Variables& variables) const {
    return evaluate(formula(), variables);
}

std::size_t TomlValue::size() const {
    const toml::node& node = as_node(node_);
    return is_list() ? node.as_array()->size() : is_table() ? node.as_table()->size() : 0;
}

std::vector<TomlValue> TomlValue::items() const {
    if (!is_list()) {
        return {*this};
    }
    std::vector<TomlValue> list;
    for (const toml::node& item : *as_node(node_).as_array()) {
        list.push_back({document_, &item, key_});
    }
    return list;
}

std::vector<std::string> TomlValue::texts() const {
    std::vector<std::string> list;
    for (const TomlValue& item : items()) {
        list.push_back(item.text());
    }
    return list;
}

std::vector<Formula> TomlValue::formulas() const {
    std::vector<Formula> list;
    for (const TomlValue& item : items()) {
        if (item.is_text() && item.text().find(',') < item.text().find('(')) {
            throw item.error("is a list: write [\"a\", \"b\"], with each item in its own quotes. A "
                             "comma is no decimal point");
        }
        list.push_back(item.formula());
    }
    return list;
}

std::vector<TomlValue> TomlValue::entries() const {
    if (!is_table()) {
        throw error("must be a table, such as { name = value }");
    }
    std::vector<TomlValue> list;
    for (const auto& [name, entry] : *as_node(node_).as_table()) {
        list.push_back({document_, &entry, std::string(name.str())});
    }
    std::ranges::stable_sort(list, [](const TomlValue& left, const TomlValue& right) {
        return as_node(left.node_).source().begin < as_node(right.node_).source().begin;
    });
    return list;
}

std::optional<TomlValue> TomlValue::find(std::string_view key) const {
    if (!is_table()) {
        throw error("must be a table");
    }
    if (const toml::node* entry = as_node(node_).as_table()->get(key)) {
        return TomlValue(document_, entry, std::string(key));
    }
    return std::nullopt;
}

TomlValue TomlValue::require(std::string_view key) const {
    if (auto entry = find(key)) {
        return *entry;
    }
    throw error(fmt::format("needs the key '{}'", key));
}

void TomlValue::allow_only(const std::vector<std::string>& keys) const {
    for (const TomlValue& entry : entries()) {
        if (!contains(keys, entry.key())) {
            throw entry.place().error(
                fmt::format("unknown key '{}'{}", entry.key(), suggestion(entry.key(), keys)));
        }
    }
}

std::string toml_key(const std::string& key) {
    return is_identifier(key) ? key : toml_text(key);
}

std::string toml_text(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        const bool is_control = static_cast<unsigned char>(c) < ' ' || c == '\x7F';
        quoted += is_control              ? fmt::format("\\u{:04x}", static_cast<int>(c))
                  : c == '"' || c == '\\' ? std::string{'\\', c}
                                          : std::string{c};
    }
    return quoted + '"';
}

void require_identifier(const TomlValue& entry) {
    if (!is_identifier(entry.key())) {
        throw entry.error("cannot be a name: use letters, digits and _, and no digit first");
    }
}

} // namespace ulpbench
