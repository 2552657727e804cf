#include "core/reference/widening/dialects.h"

#include <fmt/format.h>

namespace ulpbench {

bool keep_warps_in_step(const SourceUnit& unit, Tokens& code) {
    bool found = false;
    for (const Declaration& declaration : unit.declarations) {
        std::set<std::string> shared;
        for (std::size_t index = declaration.whole.first; index < declaration.whole.last; ++index) {
            if (code[index] == "volatile") {
                // Only one work-item runs at a time, and C++ cannot assign volatile structs.
                code[index].text.clear();
                const std::size_t end = find_outside_brackets(unit.code, index, "= [ , ; )");
                if (declaration.has_body && at(code, end - 1).is_word()) {
                    shared.insert(code[end - 1].text);
                    index = end - 1;
                }
            } else if (shared.contains(code[index].text) && at(code, index + 1) == "[") {
                code[index + 1].text = fmt::format("[(::ulpbench::wide::keep_step({}), ", index);
                code[closing(unit.code, index + 1)].text = ")]";
                found = true;
            }
        }
    }
    return found;
}

} // namespace ulpbench
