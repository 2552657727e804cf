// What the families of OpenCL's built-ins share in writing their bodies.
#pragma once

#include "core/engine/support/bodies.h"

#include <map>

namespace ulpbench::engine::opencl {

using Body = std::optional<std::string>;
using Table = std::map<std::string_view, std::string_view>;

/// A type, or what it points to.
struct Type {
    explicit Type(std::string_view spelling);

    bool is_floating() const;
    bool is_unsigned() const;

    std::string element;
    int lanes = 1;
    bool is_pointer = false;
};

/// One overload of a built-in. Its body sees the type of the first argument's lanes as `T`, and
/// that of the result's as `Lane`.
struct Call {
    explicit Call(const Builtin& builtin);

    /// `pattern` for one lane. "$0" is that lane of the first argument, where a scalar stands for
    /// every lane and a pointer points to the lane. "$i" is the lane's number.
    std::string lane(std::string_view pattern, int index) const;

    /// `pattern` for each of `count` lanes, with `separator` between them.
    std::string each(std::string_view pattern, int count, std::string_view separator = ", ") const;

    /// Returns a result whose every lane is `pattern`.
    std::string lanewise(std::string_view pattern) const;

    std::string_view name;
    Type result;
    std::vector<Type> arguments;
};

/// Each removes the text if it is there, and says whether it was.
bool take_prefix(std::string_view& name, std::string_view prefix);
bool take_suffix(std::string_view& name, std::string_view suffix);

Body look_up(const Table& table, std::string_view name);

/// The suffix of `ulpbench_op` for the rounding mode that ends a name.
std::string rounding_of(std::string_view name);

// Each family gives nothing for a name that is not its own.
Body lanewise_body(const Call& call);
Body whole_vector_body(const Call& call);
Body conversion_body(const Call& call);
Body transfer_body(const Call& call);
Body atomic_body(const Call& call);
Body image_body(const Call& call);
Body work_item_body(const Call& call);
Body collective_body(const Call& call);

} // namespace ulpbench::engine::opencl
