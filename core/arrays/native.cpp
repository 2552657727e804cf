#include "core/arrays/native.h"

#include "core/arrays/float_formats.h"

namespace ulpbench {
namespace {

template <ElementType type>
constexpr Format byte_format = type == ElementType::f8e4m3 ? Format::e4m3 : Format::e5m2;

} // namespace

template <ElementType type>
ByteFloat<type>::ByteFloat(double value)
    : bits(static_cast<std::uint8_t>(
          rounded<byte_format<type>>(value, Rounding::nearest_even, std::isfinite(value)))) {}

template <ElementType type>
ByteFloat<type>::operator double() const {
    return static_cast<double>(extended<byte_format<type>>(bits));
}

template struct ByteFloat<ElementType::f8e4m3>;
template struct ByteFloat<ElementType::f8e5m2>;

} // namespace ulpbench
