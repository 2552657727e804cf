// Values of the experiment file, read with messages that name their key and line.
#pragma once

#include "core/base/text.h"
#include "core/experiment/formula.h"

#include <optional>

namespace ulpbench {

class TomlValue {
public:
    /// The top table of a file. Throws `experiment` for a syntax error.
    static TomlValue parse(std::string_view text, const std::string& file);

    const std::string& key() const { return key_; }
    Place place() const;
    /// Where it lies in the text that was parsed: its first byte, and the byte after its last.
    std::array<std::size_t, 2> span(std::string_view text) const;
    /// "'key' " and the complaint.
    Error error(const std::string& complaint) const;

    bool is_table() const;
    bool is_list() const;
    bool is_text() const;
    bool is_boolean() const;

    std::string text() const;
    bool boolean() const;
    /// Exact, where a double would not be.
    std::optional<std::int64_t> integer() const;
    /// A number, or a formula in quotes.
    Formula formula() const;
    double number(const Variables& variables = {}) const;

    /// The items of a list or the entries of a table; 0 for any other value.
    std::size_t size() const;
    /// A list's items. Any other value is a list of one.
    std::vector<TomlValue> items() const;
    std::vector<std::string> texts() const;
    std::vector<Formula> formulas() const;

    /// A table's entries in the file's order.
    std::vector<TomlValue> entries() const;
    std::optional<TomlValue> find(std::string_view key) const;
    TomlValue require(std::string_view key) const;
    /// Refuses a table with any other key.
    void allow_only(const std::vector<std::string>& keys) const;

    template <NamedEnum Enum>
    Enum choice() const {
        const auto names = names_of(Enum{});
        if (const auto found = from_name<Enum>(text())) {
            return *found;
        }
        throw error("cannot be '" + text() + "'" +
                    suggestion(text(), {names.begin(), names.end()}));
    }

private:
    struct Document;
    TomlValue(std::shared_ptr<const Document> document, const void* node, std::string key);

    std::shared_ptr<const Document> document_;
    const void* node_; ///< A toml::node, kept out of this header for the sake of compile time.
    std::string key_;
};

/// The text as TOML writes it: in quotes, with escapes.
std::string toml_text(std::string_view text);
/// Quoted only if it has to be.
std::string toml_key(const std::string& key);

/// Refuses a key that formulas could not use as a name.
void require_identifier(const TomlValue& entry);

} // namespace ulpbench
