#include "core/arrays/types.h"

#include "core/arrays/native.h"

#include <cstring>
#include <quadmath.h>

namespace ulpbench {

std::string format_wide(Wide value, int digits) {
    if (isnanq(value) != 0) {
        return "nan";
    }
    std::array<char, 80> text{};
    quadmath_snprintf(text.data(), text.size(), "%#.*Qg", digits, value);
    std::string written = text.data();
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

} // namespace ulpbench
