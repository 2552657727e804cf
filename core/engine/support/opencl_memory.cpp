// The bodies of OpenCL's vector loads and stores, atomics and image functions.
#include "core/engine/support/opencl_call.h"

namespace ulpbench::engine::opencl {
namespace {

const Table atomics = {
    {"cmpxchg", "compare_exchange(a0, &a1, a2); return a1;"},
    {"compare_exchange_strong", "return compare_exchange(a0, a1, a2);"},
    {"compare_exchange_weak", "return compare_exchange(a0, a1, a2);"},
    {"dec", "return __atomic_fetch_sub(a0, 1, __ATOMIC_RELAXED);"},
    {"exchange", "return exchange(a0, a1);"},
    {"flag_clear", "store_atomically(a0, T(0));"},
    {"flag_test_and_set", "return exchange(a0, T(1)) != 0;"},
    {"inc", "return __atomic_fetch_add(a0, 1, __ATOMIC_RELAXED);"},
    {"init", "store_atomically(a0, a1);"},
    {"load", "return poll(a0);"},
    {"store", "store_atomically(a0, a1);"},
    {"xchg", "return exchange(a0, a1);"},
};

const Table floating_updates = {
    {"add", "old + a1"},
    {"max", "larger(old, a1)"},
    {"min", "smaller(old, a1)"},
    {"sub", "old - a1"},
};

const Table image_queries = {
    {"get_image_array_size", "return a0->depth;"},
    {"get_image_channel_data_type", "constexpr int clk_float = 0x10DE; return clk_float;"},
    {"get_image_channel_order", "return channel_order(*a0);"},
    {"get_image_depth", "return a0->depth;"},
    {"get_image_height", "return a0->height;"},
    {"get_image_width", "return a0->width;"},
};

struct Layout {
    int axes;
    bool has_layers;
};

const std::map<std::string_view, Layout> layouts = {
    {"image1d", {1, false}},       {"image1d_array", {1, true}}, {"image1d_buffer", {1, false}},
    {"image2d", {2, false}},       {"image2d_array", {2, true}}, {"image2d_array_depth", {2, true}},
    {"image2d_depth", {2, false}}, {"image3d", {3, false}},
};

Body image_read(const Call& call, Layout layout) {
    const bool has_sampler = call.arguments[1].is_pointer;
    if (call.arguments.size() != (has_sampler ? 3 : 2)) {
        return std::nullopt;
    }
    const std::string sampler = has_sampler ? "a1" : "nullptr";
    const std::string coordinate = has_sampler ? "$2" : "$1";
    std::string body = "const Pixel pixel = read_pixel(*a0";
    int axis = 0;
    for (const std::string extent : {"a0->width", "a0->height", "a0->depth"}) {
        if (axis < layout.axes) {
            body += call.lane(", taps(" + sampler + ", " + coordinate + ", " + extent + ")", axis);
        } else if (axis == 2 && layout.has_layers) {
            body += call.lane(", layer(" + coordinate + ", " + extent + ")", layout.axes);
        } else {
            body += ", Taps()";
        }
        ++axis;
    }
    return body + "); " + call.lanewise("pixel[$i]");
}

Body image_write(const Call& call, Layout layout) {
    if (call.arguments.size() != 3) {
        return std::nullopt;
    }
    const std::string y = layout.axes > 1 ? "a1[1]" : "0";
    const std::string z = layout.has_layers  ? call.lane("$1", layout.axes)
                          : layout.axes == 3 ? "a1[2]"
                                             : "0";
    return "write_pixel(*a0, " + call.lane("$1", 0) + ", " + y + ", " + z + ", " +
           call.each("float($2)", call.arguments[2].lanes) + ");";
}

} // namespace

Body transfer_body(const Call& call) {
    std::string_view name = call.name;
    const bool loads = take_prefix(name, "vload");
    if (loads ? call.arguments.size() != 2
              : !take_prefix(name, "vstore") || call.arguments.size() != 3) {
        return std::nullopt;
    }
    const int lanes = loads ? call.result.lanes : call.arguments[0].lanes;
    const std::string stride = std::to_string(lanes == 3 && name.starts_with("a_half") ? 4 : lanes);
    if (loads) {
        return call.lanewise("a1[a0 * " + stride + " + $i]");
    }
    const std::string value =
        name.find("_half") == std::string::npos
            ? "$0"
            : "ulpbench_op<_Float16>(\"convert" + rounding_of(name) + "\", $0)";
    return call.each("a2[a1 * " + stride + " + $i] = " + value + ";", lanes, " ");
}

Body atomic_body(const Call& call) {
    std::string_view name = call.name;
    if (call.arguments.empty() || (!take_prefix(name, "atomic_") && !take_prefix(name, "atom_"))) {
        return std::nullopt;
    }
    take_suffix(name, "_explicit");
    if (Body body = look_up(atomics, name)) {
        return body;
    }
    take_prefix(name, "fetch_");
    const Body update = look_up(floating_updates, name);
    if (update && call.arguments[0].is_floating()) {
        return "const T old = load_atomically(a0); store_atomically(a0, T(" + *update +
               ")); return old;";
    }
    if (!update && name != "and" && name != "or" && name != "xor") {
        return std::nullopt;
    }
    std::string fetch = "__atomic_fetch_" + std::string(name) + "(a0, T(a1), __ATOMIC_RELAXED)";
    if (name == "add" || name == "sub") {
        fetch =
            "ulpbench::watched_update<T>(" + fetch + (name == "add" ? ", '+', a1)" : ", '-', a1)");
    }
    return std::string(name == "add" || name == "or" ? "yield_if_polling(a1); " : "") + "return " +
           fetch + ";";
}

Body image_body(const Call& call) {
    std::string_view type;
    if (!call.arguments.empty()) {
        type = call.arguments[0].element;
        take_prefix(type, "ulpbench::opencl::");
    }
    const auto layout = layouts.find(type);
    if (layout == layouts.end()) {
        return std::nullopt;
    }
    const std::string_view name = call.name;
    if (name == "get_image_dim") {
        return call.result.lanes == 2 ? "return R{a0->width, a0->height};"
                                      : "return R{a0->width, a0->height, a0->depth, 0};";
    }
    if (call.arguments.size() == 1) {
        return look_up(image_queries, name);
    }
    if (name == "read_imagef" || name == "read_imageh") {
        return image_read(call, layout->second);
    }
    if (name == "write_imagef" || name == "write_imageh") {
        return image_write(call, layout->second);
    }
    if (name.ends_with("_imagei") || name.ends_with("_imageui")) {
        return R"(ulpbench_refuse("it uses an image of floats as one of integers");)";
    }
    return std::nullopt;
}

} // namespace ulpbench::engine::opencl
