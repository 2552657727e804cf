// A row-major array whose element type is chosen at run time.
#pragma once

#include "core/arrays/array_memory.h"
#include "core/arrays/types.h"

#include <span>

namespace ulpbench {

/// Extents, the slowest first. A scalar has none.
using Shape = std::vector<std::size_t>;

std::size_t element_count(const Shape& shape);
/// "3 x 4", or "scalar".
std::string format_shape(const Shape& shape);
/// "c[3, 4]", for the element at this place in memory.
std::string element_name(const std::string& name, const Shape& shape, std::size_t index);

class Array {
public:
    Array() = default;
    /// Filled with zeros.
    Array(ElementType type, Shape shape);
    /// The memory must hold just these elements.
    Array(ElementType type, Shape shape, ArrayMemory memory);

    /// A one-dimensional array of the values, rounded to `type`.
    static Array of(ElementType type, std::span<const double> values);

    ElementType type() const { return type_; }
    const Shape& shape() const { return shape_; }
    std::size_t size() const { return bytes().size() / size_of(type_); }

    std::span<std::byte> bytes() { return memory_.bytes(); }
    std::span<const std::byte> bytes() const { return memory_.bytes(); }

    /// `Native` must be the element type's own (see native.h).
    template <class Native>
    std::span<Native> as() {
        return {reinterpret_cast<Native*>(bytes().data()), size()};
    }
    template <class Native>
    std::span<const Native> as() const {
        return {reinterpret_cast<const Native*>(bytes().data()), size()};
    }

    /// Exact, and slow: loops should use `read`, `write` or `as`.
    Wide at(std::size_t index) const;
    void set(std::size_t index, Wide value);

    /// Copies the elements from `first` on, as doubles.
    void read(std::size_t first, std::span<double> values) const;
    void write(std::size_t first, std::span<const double> values);

    /// The same elements under other extents, which must hold as many.
    void reshape(Shape shape);

    Array converted(ElementType type) const;
    /// The axes in reverse order, which turns row-major storage into column-major and back.
    Array transposed() const;

    /// Bit for bit.
    bool operator==(const Array&) const = default;

private:
    ElementType type_ = ElementType::f64;
    Shape shape_{0};
    ArrayMemory memory_;
};

/// Of either sign.
bool is_all_zero(const Array& array);

} // namespace ulpbench
