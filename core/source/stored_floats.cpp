#include "core/source/stored_floats.h"

#include "core/base/error.h"
#include "core/base/paths.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr auto store_functions = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"=", "store"}, {"+=", "add"}, {"-=", "subtract"}, {"*=", "multiply"}, {"/=", "divide"}});

/// Works on expanded code, since a macro such as A(i, j) may be read here and written there.
class StorageConverter {
public:
    StorageConverter(const SourceUnit& unit, ElementType stored)
        : unit_(unit), code_(unit.code), ends_(code_.size()), stored_(stored) {
        for (std::size_t number = 0; number < unit.declarations.size(); ++number) {
            const Declaration& declaration = unit.declarations[number];
            if (declaration.kind == Declaration::Kind::function && !unit.used[number]) {
                for (auto index = declaration.whole.first; index < declaration.whole.last;
                     ++index) {
                    code_[index].text.clear();
                }
            }
        }
    }

    void apply(const Remark& remark) {
        std::string& text = code_.at(remark.range.first).text;
        if (text.empty()) {
            return;
        }
        const std::string lanes =
            remark.number.lanes > 1 ? std::to_string(remark.number.lanes) : "";
        switch (remark.kind) {
        case Remark::Kind::buffer_type:
            used_lanes_.insert(lanes);
            text = (stored_ == ElementType::f16 ? "stored_half" : "stored_bfloat") + lanes;
            break;
        case Remark::Kind::buffer_call:
            used_lanes_.insert(lanes);
            text = "ulpbench_" + unit_.code[remark.range.first].text;
            break;
        case Remark::Kind::buffer_load:
            wrap("load", remark.range);
            break;
        case Remark::Kind::buffer_store:
            convert_store(remark);
            break;
        case Remark::Kind::buffer_refusal:
            throw Error(ErrorCode::unsupported,
                        fmt::format("{}: this device only stores {}, and {} cannot be converted",
                                    unit_.place(code_[remark.range.first]), name_of(stored_),
                                    remark.text));
        default:
            break;
        }
    }

    StoredSource finish() {
        for (std::size_t index = 0; index < code_.size(); ++index) {
            code_[index].text.append(ends_[index], ')');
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
    void wrap(std::string_view function, TokenRange range) {
        code_.at(range.first).text.insert(0, fmt::format(" ulpbench_{}_at(&", function));
        ++ends_.at(range.last - 1);
    }

    void convert_store(const Remark& remark) {
        Token& symbol = code_.at(remark.range.last);
        if (const auto* function = find_named(store_functions, symbol.text)) {
            symbol.text = ",";
            wrap(*function, {remark.range.first, remark.end});
        }
    }

    const SourceUnit& unit_;
    Tokens code_;
    std::vector<std::size_t> ends_; ///< How many of the added calls end after each token.
    ElementType stored_;
    std::set<std::string> used_lanes_;
};

} // namespace

StoredSource with_stored_floats(const SourceUnit& unit, bool only_real, ElementType stored) {
    StorageConverter converter(unit, stored);
    for (const Remark& remark : unit.reading->remarks) {
        if (remark.is_real || !only_real) {
            converter.apply(remark);
        }
    }
    return converter.finish();
}

} // namespace ulpbench
