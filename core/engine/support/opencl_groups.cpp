// The bodies of OpenCL's work-item, synchronisation, work-group and sub-group functions.
#include "core/engine/support/opencl_call.h"

namespace ulpbench::engine::opencl {
namespace {

const Table work_item_functions = {
    {"get_enqueued_local_size", "return local_size(a0);"},
    {"get_enqueued_num_sub_groups", "return sub_group_count();"},
    {"get_global_id", "return global_id(a0);"},
    {"get_global_linear_id", "return global_linear_id();"},
    {"get_global_offset", "return 0;"},
    {"get_global_size", "return global_size(a0);"},
    {"get_group_id", "return group_id(a0);"},
    {"get_local_id", "return local_id(a0);"},
    {"get_local_linear_id", "return item().rank;"},
    {"get_local_size", "return local_size(a0);"},
    {"get_max_sub_group_size", "return max_sub_group_size();"},
    {"get_num_groups", "return group_count(a0);"},
    {"get_num_sub_groups", "return sub_group_count();"},
    {"get_sub_group_id", "return item().rank / item().warp_size;"},
    {"get_sub_group_local_id", "return item().lane;"},
    {"get_sub_group_size", "return sub_group_size();"},
    {"get_work_dim", "return item().dimensions;"},

    {"barrier", "ulpbench_watch_fence(a0); ulpbench_barrier();"},
    {"sub_group_barrier", "ulpbench_meet(whole_sub_group());"},
    {"wait_group_events", "wait_for_group_copies();"},
    {"work_group_barrier", "ulpbench_watch_fence(a0); ulpbench_barrier();"},

    // A store is seen by all at once, so only the search for races needs to know of a fence.
    {"atomic_work_item_fence", "ulpbench_watch_fence(a0);"},
    {"mem_fence", "ulpbench_watch_fence(a0);"},
    {"prefetch", ""},
    {"read_mem_fence", "ulpbench_watch_fence(a0);"},
    {"write_mem_fence", "ulpbench_watch_fence(a0);"},

    {"async_work_group_copy", "copy_for_group(a0, 1, a1, 1, a2); return a3;"},
    {"async_work_group_strided_copy", "strided_copy_for_group(a0, a1, a2, a3); return a4;"},

    {"__to_global", "return is_local(a0) || is_private(a0) ? nullptr : R(a0);"},
    {"__to_local", "return is_local(a0) ? R(a0) : nullptr;"},
    {"__to_private", "return is_private(a0) ? R(a0) : nullptr;"},
    {"__translate_sampler_initializer", "return reinterpret_cast<R>(Size(a0));"},
    {"get_fence", "return is_local(a0) ? ulpbench::local_fence : ulpbench::global_fence;"},
};

const Table lane_functions = {
    {"get_sub_group_eq_mask", "as_ballot(1UL << item().lane)"},
    {"get_sub_group_ge_mask", "as_ballot(~low_bits(item().lane))"},
    {"get_sub_group_gt_mask", "as_ballot(~low_bits(item().lane + 1))"},
    {"get_sub_group_le_mask", "as_ballot(low_bits(item().lane + 1))"},
    {"get_sub_group_lt_mask", "as_ballot(low_bits(item().lane))"},
    {"sub_group_ballot", "as_ballot(collective<ActiveLanes, Shape::reduce, Fold::or_>("
                         "a0 != 0 ? 1UL << item().lane : 0))"},
    {"sub_group_ballot_bit_count", "__builtin_popcountll(lanes_of(a0))"},
    {"sub_group_ballot_bit_extract", "a0[a1 / 32 % 4] >> a1 % 32 & 1"},
    {"sub_group_ballot_exclusive_scan",
     "__builtin_popcountll(lanes_of(a0) & low_bits(item().lane))"},
    {"sub_group_ballot_find_lsb", "trailing_zeros(lanes_of(a0))"},
    {"sub_group_ballot_find_msb", "63 - leading_zeros(lanes_of(a0))"},
    {"sub_group_ballot_inclusive_scan",
     "__builtin_popcountll(lanes_of(a0) & low_bits(item().lane + 1))"},
    {"sub_group_inverse_ballot", "lanes_of(a0) >> item().lane & 1"},

    {"sub_group_elect", "ActiveLanes().leader == item().lane"},
    {"sub_group_non_uniform_all_equal", "all_equal(a0)"},

    {"sub_group_broadcast", "ulpbench::from_lane(whole_sub_group(), a0, a1)"},
    {"sub_group_broadcast_first", "from_first_lane(a0)"},
    {"sub_group_clustered_rotate", "rotated_among(a0, a1, a2)"},
    {"sub_group_non_uniform_broadcast", "ulpbench::from_lane(active_lanes, a0, a1)"},
    {"sub_group_rotate", "rotated_among(a0, a1, max_sub_group_size())"},
    {"sub_group_shuffle", "ulpbench::from_lane(active_lanes, a0, a1)"},
    {"sub_group_shuffle_down", "ulpbench::from_lane(active_lanes, a0, item().lane + a1)"},
    {"sub_group_shuffle_up", "ulpbench::from_lane(active_lanes, a0, item().lane - a1)"},
    {"sub_group_shuffle_xor", "ulpbench::from_lane(active_lanes, a0, item().lane ^ a1)"},

    {"intel_sub_group_shuffle_down", "from_double_row(a0, a1, item().lane + a2)"},
    {"intel_sub_group_shuffle_up",
     "from_double_row(a0, a1, max_sub_group_size() + item().lane - a2)"},
};

const Table folds = {
    {"add", "add"}, {"and", "and_"}, {"max", "max"},  {"min", "min"},
    {"mul", "mul"}, {"or", "or_"},   {"xor", "xor_"},
};

/// `name` is what follows the team: "all", "reduce_add", "scan_inclusive_logical_or".
Body fold_body(const Call& call, const std::string& team, std::string_view name) {
    name = name == "all" ? "reduce_logical_and" : name == "any" ? "reduce_logical_or" : name;
    for (const std::string shape : {"reduce", "scan_inclusive", "scan_exclusive"}) {
        if (take_prefix(name, shape + "_")) {
            const std::string value = take_prefix(name, "logical_") ? "a0 != 0" : "a0";
            if (const Body fold = look_up(folds, name)) {
                return "return collective<" + team + ", Shape::" + shape + ", Fold::" + *fold +
                       ">(" + value + (call.arguments.size() == 2 ? ", a1);" : ");");
            }
            break;
        }
    }
    return std::nullopt;
}

/// Lanes take turns along memory. The forms for images read raw bytes, and have no body.
Body block_body(const Call& call, std::string_view name) {
    const std::string place = "a0[item().lane + $i * max_sub_group_size()]";
    if (name.starts_with("read") && call.arguments.size() == 1) {
        return call.lanewise(place);
    }
    if (name.starts_with("write") && call.arguments.size() == 2) {
        return call.each(place + " = $1;", call.arguments[1].lanes, " ");
    }
    return std::nullopt;
}

} // namespace

Body work_item_body(const Call& call) {
    return look_up(work_item_functions, call.name);
}

Body collective_body(const Call& call) {
    std::string_view name = call.name;
    if (take_prefix(name, "intel_sub_group_block_")) {
        return block_body(call, name);
    }
    // Intel's other functions are Khronos's under another name.
    if (!lane_functions.contains(name)) {
        take_prefix(name, "intel_");
    }
    if (const Body value = look_up(lane_functions, name)) {
        return "return " + *value + ";";
    }
    if (name == "work_group_broadcast") {
        const std::size_t count = call.arguments.size();
        return std::string("return from_work_item(a0, a1") + (count > 2 ? ", a2" : "") +
               (count > 3 ? ", a3);" : ");");
    }
    if (take_prefix(name, "work_group_")) {
        return fold_body(call, "WorkGroup", name);
    }
    if (take_prefix(name, "sub_group_")) {
        const bool is_partial =
            take_prefix(name, "non_uniform_") || take_prefix(name, "clustered_");
        return fold_body(call, is_partial ? "ActiveLanes" : "SubGroup", name);
    }
    return std::nullopt;
}

} // namespace ulpbench::engine::opencl
