#include "core/arrays/array.h"

#include "core/arrays/native.h"
#include "core/base/machine.h"

#include <fmt/format.h>

#include <cstring>
#include <numeric>
#include <stdexcept>

namespace ulpbench {
namespace {

constexpr std::size_t conversion_grain = std::size_t{1} << 16;

/// Converts by way of `Common`, which must hold every element of `from` exactly.
template <class Common>
void convert_range(const Array& from, Array& to, std::size_t first, std::size_t last) {
    std::vector<Common> block(last - first);
    with_native_type(from.type(), [&]<class Native>(Native /*zero*/) {
        std::ranges::transform(from.as<Native>().subspan(first, block.size()), block.begin(),
                               [](Native value) { return convert_element<Common>(value); });
    });
    with_native_type(to.type(), [&]<class Native>(Native /*zero*/) {
        std::ranges::transform(block, to.as<Native>().subspan(first).begin(),
                               [](Common value) { return convert_element<Native>(value); });
    });
}

template <class Byte>
Byte* element_in(std::span<Byte> bytes, std::size_t index, ElementType type) {
    if (index * size_of(type) >= bytes.size()) {
        throw std::out_of_range("the array has no such element");
    }
    return &bytes[index * size_of(type)];
}

} // namespace

std::size_t element_count(const Shape& shape) {
    return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

std::string element_name(const std::string& name, const Shape& shape, std::size_t index) {
    std::vector<std::size_t> indices(shape.size());
    for (std::size_t axis = shape.size(); axis-- > 0 && shape[axis] > 0; index /= shape[axis]) {
        indices[axis] = index % shape[axis];
    }
    return shape.empty() ? name : fmt::format("{}[{}]", name, fmt::join(indices, ", "));
}

std::string format_shape(const Shape& shape) {
    return shape.empty() ? "scalar" : fmt::format("{}", fmt::join(shape, " x "));
}

Array::Array(ElementType type, Shape shape)
    : type_(type), shape_(std::move(shape)), memory_(element_count(shape_) * size_of(type)) {}

Array::Array(ElementType type, Shape shape, ArrayMemory memory)
    : type_(type), shape_(std::move(shape)), memory_(std::move(memory)) {
    if (size() != element_count(shape_)) {
        throw std::logic_error("an array's memory must fit its shape");
    }
}

Array Array::of(ElementType type, std::span<const double> values) {
    Array array(type, {values.size()});
    array.write(0, values);
    return array;
}

Wide Array::at(std::size_t index) const {
    return load_element(type_, element_in(bytes(), index, type_));
}

void Array::set(std::size_t index, Wide value) {
    store_element(type_, value, element_in(bytes(), index, type_));
}

void Array::read(std::size_t first, std::span<double> values) const {
    with_native_type(type_, [&]<class Native>(Native /*zero*/) {
        std::ranges::transform(as<Native>().subspan(first, values.size()), values.begin(),
                               [](Native value) { return convert_element<double>(value); });
    });
}

void Array::write(std::size_t first, std::span<const double> values) {
    with_native_type(type_, [&]<class Native>(Native /*zero*/) {
        std::ranges::transform(values, as<Native>().subspan(first).begin(),
                               [](double value) { return convert_element<Native>(value); });
    });
}

void Array::reshape(Shape shape) {
    if (element_count(shape) != size()) {
        throw std::logic_error("a new shape must keep the number of elements");
    }
    shape_ = std::move(shape);
}

Array Array::converted(ElementType type) const {
    if (type == type_) {
        return *this;
    }
    Array result(type, shape_);
    const bool fits_double = type_ == ElementType::f64 || size_of(type_) < sizeof(double);
    parallel_for(size(), conversion_grain, [&](std::size_t first, std::size_t last) {
        if (fits_double) {
            convert_range<double>(*this, result, first, last);
        } else {
            convert_range<Wide>(*this, result, first, last);
        }
    });
    return result;
}

Array Array::transposed() const {
    Array result(type_, Shape(shape_.rbegin(), shape_.rend()));
    const std::size_t width = size_of(type_);
    const std::span<const std::byte> from = bytes();
    const std::span<std::byte> to = result.bytes();
    parallel_for(size(), conversion_grain, [&](std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index) {
            std::size_t rest = index;
            std::size_t source = 0;
            for (const std::size_t extent : shape_) {
                source = source * extent + rest % extent;
                rest /= extent;
            }
            std::memcpy(&to[index * width], &from[source * width], width);
        }
    });
    return result;
}

bool is_all_zero(const Array& array) {
    return with_native_type(array.type(), [&]<class Native>(Native /*zero*/) {
        return std::ranges::all_of(array.as<Native>(),
                                   [](Native value) { return convert_element<Wide>(value) == 0; });
    });
}

} // namespace ulpbench
