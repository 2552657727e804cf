#include "core/source/number_types.h"

#include "core/base/text.h"

namespace ulpbench {
namespace {

std::optional<ElementType> scalar_type(std::string_view name) {
    using enum ElementType;
    static const Named<ElementType> spellings{
        {"float", f32},
        {"double", f64},
        {"half, __half, _Float16, stored_half", f16},
        {"__nv_bfloat16, __nv_bfloat162, stored_bfloat", bf16},
        {"__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3", f8e4m3},
        {"__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2", f8e5m2},
        {"char, signed char, int8_t", i8},
        {"bool, uchar, unsigned char, uint8_t", u8},
        {"short, short int, int16_t", i16},
        {"ushort, unsigned short, unsigned short int, uint16_t", u16},
        {"int, int32_t", i32},
        {"uint, unsigned, unsigned int, uint32_t", u32},
        {"long, long int, long long, long long int, longlong, int64_t, ptrdiff_t, ssize_t", i64},
        {"ulong, unsigned long, unsigned long int, unsigned long long, unsigned long long int, "
         "ulonglong, uint64_t, size_t",
         u64}};
    for (const auto& [names, type] : spellings) {
        if (contains(split(names, ','), name)) {
            return type;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<NumberType> number_type(std::string_view name) {
    name.remove_prefix(name.starts_with("std::") ? 5 : 0);
    if (const auto scalar = scalar_type(name)) {
        return NumberType{*scalar};
    }
    const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
    // CUDA 13 spells alignment after the lanes: double4_32a.
    const auto lanes = parse_number(name.substr(digits, name.find('_', digits) - digits));
    const auto lane = scalar_type(name.substr(0, digits));
    if (!lane || !lanes || !contains(std::array{1, 2, 3, 4, 8, 16}, *lanes)) {
        return std::nullopt;
    }
    return NumberType{*lane, static_cast<std::size_t>(*lanes)};
}

} // namespace ulpbench
