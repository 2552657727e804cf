#include "core/experiment/file/toml_advice.h"

#include <regex>

namespace ulpbench {
namespace {

struct Mistake {
    const char* pattern; ///< Of a line with its texts emptied and its comment removed.
    const char* advice;
};

/// The first that fits is taken, so the narrower patterns come first.
constexpr Mistake mistakes[] = {
    {"“|”|‘|’", "use straight quotes, not curly ones"},
    {"\xC2\xA0", "the line has a non-breaking space; type a plain one"},
    {R"(^\s*(//|;))", "a comment starts with #"},
    {R"(^\s*\w+\s*:)", "write key = value"},
    {R"(=\s*(True|False|TRUE|FALSE|yes|no)\s*$)", "write true or false"},
    {R"([=,\[]\s*-?(\d+\.?\d*|\.\d+)[fF]\b)", "write the number without its f"},
    {R"([=,\[]\s*-?(\.\d|\d+\.(?!\d)))", "a decimal point needs a digit on each side, as in 0.5"},
    {R"(\d,0\d\d)", "a comma separates values; write 1000 or 1_000"},
    {R"(^[^\[{]*=\s*-?[\d._]+\s*,)", "write a fraction as 2.5, and several values as [2, 5]"},
    {R"(=.*[=,\[]\s*(?!(true|false|inf|nan)\b)[A-Za-z_][\w.]*\s*([-+*/^(,\]}]|$))"
     R"(|=\s*(?!(true|false|inf|nan)\b)[A-Za-z_]|=.*\d\s*([*/^]|<<))",
     "names, formulas and other text go in quotes"},
    {R"(\{[^}\[]*$)", "a table in { } must end on the line where it starts"},
};

} // namespace

std::string toml_advice(std::string_view line) {
    // std::regex recurses once for each character.
    constexpr std::size_t longest_line = 500;
    if (line.size() > longest_line) {
        return {};
    }
    const std::string written(line);
    if (std::regex_search(written, std::regex(R"(^\s*(source|file|include|expected)\b.*\\)"))) {
        return "write / in a path, or put it in 'single quotes'";
    }
    std::string bare = std::regex_replace(written, std::regex(R"("[^"]*"|'[^']*')"), "\"\"");
    bare = bare.substr(0, bare.find('#'));
    for (const auto& [pattern, advice] : mistakes) {
        if (std::regex_search(bare, std::regex(pattern))) {
            return advice;
        }
    }
    return {};
}

} // namespace ulpbench
