#include "core/arrays/types.h"

#include "core/arrays/native.h"
#include "core/arrays/wide_maths.h"

#include <cstring>

namespace ulpbench {

std::string format_wide(Wide value, int digits) {
    if (wide::is_nan(value)) {
        return "nan";
    }
    // Unlike "%#g", which cannot be had, "%g" drops zeros at the end. So it is put together here.
    std::array<char, 80> text{};
    const auto print = [&](int precision, char style) {
        wide::to_text(text.data(), text.size(), ("%." + std::to_string(precision) + style).c_str(),
                      value);
        return std::string(text.data());
    };
    std::string written = print(digits - 1, 'e');
    const int exponent =
        wide::is_finite(value) ? std::stoi(written.substr(written.find('e') + 1)) : digits;
    if (exponent >= -4 && exponent < digits) {
        written = print(digits - 1 - exponent, 'f') + (exponent == digits - 1 ? "." : "");
    }
    // The locale may have put a comma there.
    std::ranges::replace(written, ',', '.');
    return written;
}

bool can_hold(ElementType type, Wide value) {
    return is_floating(type) || rounded_to(type, value) == value;
}

void store_element(ElementType type, Wide value, void* element) {
    with_native_type(type, [&]<class Native>(Native /*zero*/) {
        const auto converted = convert_element<Native>(value);
        std::memcpy(element, &converted, sizeof converted);
    });
}

Wide load_element(ElementType type, const void* element) {
    return with_native_type(type, [&](auto value) {
        std::memcpy(static_cast<void*>(&value), element, sizeof value);
        return convert_element<Wide>(value);
    });
}

Wide rounded_to(ElementType type, Wide value) {
    Wide element = 0;
    store_element(type, value, &element);
    return load_element(type, &element);
}

int round_trip_digits(ElementType type) {
    return !is_floating(type) ? 21 : size_of(type) >= 8 ? 17 : 9;
}

} // namespace ulpbench
