// OpenCL's built-ins that involve other work-items or memory. PoCL 3.1 has no sub-groups and no
// work-group functions, so those are checked against plain loops.
#include "tests/core/engine/engine_rig.h"

#include <fmt/format.h>

#include <numeric>

namespace ulpbench::engine {
namespace {

/// Each claim must hold for every work-item of two groups of 10 x 4: a sub-group of 32, and a short
/// one. `AT(j)` is the value `v` of the work-item of rank j.
void expect_claims(const std::vector<std::string>& claims, const std::string& before = "") {
    std::string text = R"(#pragma OPENCL EXTENSION cl_khr_fp16 : enable
        #define AT(j) ((int)(((j) * 7 + get_group_id(0)) % 11) - 3)
        #define FOLD(from, to, start, step) ({ __typeof__(start) s = start; \
            for (uint j = from; j < (to); ++j) { int w = AT(j); s = (step); } s; })
        __kernel void k(__global int* failed, __global uint* memory) {
        uint rank = get_local_linear_id(), lane = rank % 32, first = rank - lane;
        uint size = first == 0 ? 32 : 8, end = first + size; int v = AT(rank);)" +
                       before;
    for (std::size_t index = 0; index < claims.size(); ++index) {
        text += fmt::format("\nif (!({})) failed[{}] = 1 + rank;", claims[index], index);
    }
    for (const Settings& settings : {Settings{}, wide_settings}) {
        std::vector<int> failed(claims.size());
        std::vector<unsigned> memory(256);
        std::iota(memory.begin(), memory.end(), 0);
        TestKernel("k.cl", text + "}", settings, {"-cl-std=CL3.0"})
            .run(grid({20, 4}, {10, 4}), failed, memory);
        for (std::size_t index = 0; index < claims.size(); ++index) {
            EXPECT_EQ(failed[index], 0) << claims[index];
        }
    }
}

TEST(OpenclGroups, KnowWhereEachWorkItemIs) {
    expect_claims({
        "get_work_dim() == 2 && get_global_offset(0) == 0 && get_enqueued_local_size(1) == 4",
        "get_global_size(0) == 20 && get_num_groups(0) == 2 && get_local_size(7) == 1",
        "rank == get_local_id(1) * 10 + get_local_id(0) && get_global_id(7) == 0",
        "get_global_linear_id() == get_global_id(1) * 20 + get_global_id(0)",
        "get_sub_group_size() == size && get_max_sub_group_size() == 32",
        "get_num_sub_groups() == 2 && get_enqueued_num_sub_groups() == 2",
        "get_sub_group_id() == rank / 32 && get_sub_group_local_id() == lane",
    });
}

TEST(OpenclGroups, ReduceAndScan) {
    struct Fold {
        std::string name, type, start, step;
    };
    const std::vector<Fold> everywhere{{"add", "float", "0.0f", "s + w"},
                                       {"min", "double", "(double)INFINITY", "s < w ? s : w"},
                                       {"max", "long", "LONG_MIN", "s > w ? s : w"}};
    const std::vector<Fold> non_uniform{{"add", "half", "0.0f", "s + w"},
                                        {"mul", "uchar", "(uchar)1", "s * w"},
                                        {"and", "short", "-1", "s & w"},
                                        {"or", "int", "0", "s | w"},
                                        {"xor", "uint", "0u", "s ^ w"},
                                        {"logical_and", "int", "1", "s && w"},
                                        {"logical_or", "int", "0", "s || w"},
                                        {"logical_xor", "int", "0", "s != !!w"},
                                        {"min", "uint", "UINT_MAX", "min(s, (uint)w)"}};
    std::vector<std::string> claims;
    const auto add = [&](const Fold& fold, const std::string& team, const std::string& from,
                         const std::string& to) {
        for (const auto& [shape, last] : Named<std::string>{
                 {"reduce", to}, {"scan_inclusive", "rank + 1"}, {"scan_exclusive", "rank"}}) {
            claims.push_back(fmt::format("{}_{}_{}(({})v) == FOLD({}, {}, {}, {})", team, shape,
                                         fold.name, fold.type, from, last, fold.start, fold.step));
        }
    };
    for (const Fold& fold : everywhere) {
        add(fold, "work_group", "0", "40");
        add(fold, "sub_group", "first", "end");
    }
    for (const Fold& fold : non_uniform) {
        add(fold, "sub_group_non_uniform", "first", "end");
    }
    claims.insert(
        claims.end(),
        {"sub_group_clustered_reduce_add(v, 4) == FOLD(rank & ~3, (rank | 3) + 1, 0, s + w)",
         "lane % 3 != 1 || sub_group_non_uniform_reduce_add(v) == "
         "FOLD(first, end, 0, (j - first) % 3 == 1 ? s + w : s)"});
    expect_claims(claims);
}

TEST(OpenclGroups, VoteAndShuffle) {
    expect_claims({
        "work_group_any(rank == 39) && !work_group_all(rank != 39) && work_group_all(2)",
        "sub_group_any(rank == 39) == (first != 0) && sub_group_all(rank < 39) == (first == 0)",
        ("work_group_broadcast(v, 3, 2) == AT(23) && work_group_broadcast((float)v, 3, 1, 0) == "
         "AT(13)"),
        "sub_group_broadcast((double16)v, 5).sf == AT(first + 5)",
        "lane < 2 || sub_group_elect() == (lane == 2)",
        "lane < 2 || sub_group_broadcast_first(v) == AT(first + 2)",
        "lane < 2 || sub_group_non_uniform_broadcast(v, 4) == AT(first + 4)",
        "lane < 2 || (sub_group_non_uniform_all(lane > 1) && !sub_group_non_uniform_any(lane < 2))",
        "sub_group_non_uniform_all_equal(first) && !sub_group_non_uniform_all_equal(v)",
        "sub_group_ballot(v > 0).x == FOLD(first, end, 0u, s | (uint)(w > 0) << (j - first))",
        "sub_group_inverse_ballot((uint4)5) == (lane == 0 || lane == 2)",
        ("sub_group_ballot_bit_extract((uint4)5, 2) && sub_group_ballot_bit_count((uint4)-1) == "
         "size"),
        "sub_group_ballot_inclusive_scan((uint4)-1) == lane + 1",
        "sub_group_ballot_exclusive_scan((uint4)-1) == lane",
        "sub_group_ballot_find_lsb((uint4)12) == 2 && sub_group_ballot_find_msb((uint4)12) == 3",
        "get_sub_group_eq_mask().x == 1u << lane && get_sub_group_lt_mask().x == (1u << lane) - 1",
        "popcount(get_sub_group_ge_mask().x) == size - lane",
        "(get_sub_group_gt_mask() & get_sub_group_le_mask()).x == 0",
        "sub_group_shuffle((half)v, size - 1 - lane) == AT(end - 1 - lane)",
        "sub_group_shuffle_xor(v, 5) == AT(rank ^ 5)",
        "sub_group_shuffle_up(v, 2) == AT(rank - 2) || lane < 2",
        "sub_group_shuffle_down(v, 2) == AT(rank + 2) || lane + 2 >= size",
        "first != 0 || sub_group_rotate(v, -3) == AT((lane + 29) % 32)",
        "sub_group_clustered_rotate(v, 1, 4) == AT((rank & ~3) + (rank + 1) % 4)",
        "intel_sub_group_shuffle((float3)v, 1u).z == AT(first + 1)",
        "intel_sub_group_shuffle_xor(v, 1u) == AT(rank ^ 1)",
        "first != 0 || intel_sub_group_shuffle_down(lane, lane + 32, 5u) == lane + 5",
        "first != 0 || intel_sub_group_shuffle_up(lane, lane + 32, 5u) == lane + 27",
        "intel_sub_group_block_read4(memory).z == lane + 64",
        "(intel_sub_group_block_write2(memory + 128, (uint2)(1, 2)), memory[160 + lane] == 2)",
        // Some lanes let others run at the atomic, and must not be left out of what follows.
        "(lane % 2 || atomic_or(memory + 255, 0), sub_group_shuffle_xor(v, 1) == AT(rank ^ 1))",
    });
}

TEST(OpenclGroups, RotateAmongAnyNumberOfLanes) {
    std::vector<int> y(6);
    TestKernel("k.cl", R"(__kernel void k(__global int* y) {
        y[get_local_id(0)] = sub_group_rotate((int)get_local_id(0), -2);
    })",
               {}, {"-cl-std=CL3.0"})
        .run(grid({6}, {6}), y);
    EXPECT_EQ(y, (std::vector{4, 5, 0, 1, 2, 3}));
}

TEST(OpenclGroups, TellAddressSpacesApart) {
    expect_claims(
        {"to_global(g) == memory && !to_local(g) && !to_private(g)",
         "to_local(l) == shared && !to_global(l) && !to_private(l)",
         "to_private(p) == &own && !to_global(p) && !to_local(p)",
         "get_fence(l) == CLK_LOCAL_MEM_FENCE && get_fence(g) == CLK_GLOBAL_MEM_FENCE"},
        "__local uint shared[2]; uint own = 0; uint *g = memory, *l = shared, *p = &own;");
}

TEST(OpenclGroups, HaveTheFunctionsThatPoclLacksOrGetsWrong) {
    expect_claims(
        {
            "ctz(one * 8) == 3 && ctz((char)(one - 1)) == 8 && bit_reverse((uchar)one) == 128",
            "bitfield_insert(-one, 5, 4, 4) == 0xffffff5f && bitfield_insert(one, 7, 0, 32) == 7",
            "bitfield_extract_signed(0xe0 * one, 4, 4) == -2",
            "bitfield_extract_unsigned((char2)-one, 1, 7).y == 127",
            ("dot((char4)-one, (uchar4)200) == -800 && dot_4x8packed_su_int(0xff02 * one, 0xff03) "
             "== -249"),
            "dot_acc_sat((uchar4)one, (uchar4)9, UINT_MAX - 9) == UINT_MAX",
            "dot_acc_sat_4x8packed_ss_int(0xff * one, 9, INT_MIN + 1) == INT_MIN",
            "!signbit(sinpi(unit)) && signbit(sinpi(-unit)) && !signbit(cospi(unit / 2))",
            "signbit(fract(-0.0f * unit, &whole))",
            "nextafter((half)unit, (half)2) == 1 + 0x1p-10f && !isnormal((half)(unit * 0x1p-15f))",
            "select((half2)1, (half2)2, (short2)(1, -one)).y == 2",
            ("(float)convert_half_rtp(2049 * one) >= 2049 && (float)convert_half_rtz(2051 * one) "
             "<= "
             "2051"),
            "all(normalize((float2)(INFINITY * unit, 5)) == (float2)(1, 0))",
            "normalize((float4)(FLT_MAX * unit)).w == 0.5f && normalize(unit - 1) == 0",
            "(remquo(1001 * unit, 1.0f, &quotient), quotient == 1001 % 128)",
        },
        "int one = memory[1], quotient; float unit = one, whole;");
}

TEST(OpenclAtomics, OfC11Work) {
    expect_claims(
        {
            "atomic_load(&sum) == FOLD(0, 40, 0.0f, s + w) && atomic_load(&least) == -3",
            "atomic_load_explicit(&product, memory_order_relaxed) == 0x1p40",
            "guarded == 40 && atomic_load(&turn) == 40",
        },
        R"(__local atomic_float sum, least; __local atomic_double product;
        __local atomic_flag lock; __local atomic_uint turn; __local int guarded;
        if (rank == 0) {
            atomic_init(&sum, 0); atomic_store(&least, 9); atomic_exchange(&product, 1);
            atomic_flag_clear(&lock); atomic_init(&turn, 0); guarded = 0;
        }
        work_group_barrier(CLK_LOCAL_MEM_FENCE);
        atomic_fetch_add(&sum, (float)v); atomic_fetch_min(&least, (float)v);
        double old = 1;
        while (!atomic_compare_exchange_weak(&product, &old, old * 2)) {}
        while (atomic_flag_test_and_set(&lock)) {}
        int seen = guarded; atomic_load(&sum); guarded = seen + 1;
        atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
        atomic_flag_clear(&lock);
        while (atomic_load(&turn) != 39 - rank) {}
        atomic_fetch_add_explicit(&turn, 1, memory_order_relaxed, memory_scope_device);
        work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);)");
}

TEST(OpenclAtomics, CanWaitBySwappingAValueForItself) {
    expect_claims({"seen == 7"}, R"(__local int flag; int seen = 0;
        if (rank == 0) flag = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (rank == 39) atomic_xchg(&flag, 7);
        while (seen == 0) seen = atomic_cmpxchg(&flag, 0, 0);)");
}

TEST(OpenclAtomics, AndCopiesAgreeWithADevice) {
    Device* const device = real_opencl_device();
    if (device == nullptr) {
        GTEST_SKIP() << "there is no OpenCL device";
    }
    const std::string text = R"(#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
        __kernel void k(__global const int* x, __global int* y) {
        __local int tile[32], most; int i = get_global_id(0), group = get_group_id(0);
        prefetch(x, 64);
        event_t event = async_work_group_copy(tile, x + 16 * group, 16, 0);
        event = async_work_group_strided_copy(tile + 16, x + group, 16, 3, event);
        if (i % 16 == 0) most = 0;
        wait_group_events(1, &event);
        barrier(CLK_LOCAL_MEM_FENCE);
        int v = tile[i % 16] - tile[31 - i % 16];
        atom_add((__global long*)y, (long)v << 20); atomic_add(y + 2, v); atomic_sub(y + 3, v);
        atomic_inc(y + 4); atomic_dec(y + 5); atomic_min(y + 6, v); atomic_max(y + 7, v);
        atomic_max((__global uint*)y + 8, (uint)v); atomic_and(y + 9, v | 0x55);
        atomic_or(y + 10, v & 0x550); atomic_xor(y + 11, v); atomic_max(&most, v);
        for (int old = 0, seen; (seen = atomic_cmpxchg(y + 12, old, old + v)) != old;) old = seen;
        y[80 + i] = atomic_xchg(y + 16 + i, v);
        mem_fence(CLK_GLOBAL_MEM_FENCE); barrier(CLK_LOCAL_MEM_FENCE);
        y[144 + i] = most;
        event = async_work_group_strided_copy(y + 208 + group, tile, 32, 4, 0);
        wait_group_events(1, &event);
    })";
    std::vector<int> x(64);
    std::ranges::generate(x, [next = 1]() mutable { return next = next * 75 % 65537; });
    std::vector<int> ours(336, 0x1ff);
    std::vector<int> theirs = ours;
    TestKernel("k.cl", text).run(grid({64}, {16}), x, ours);
    TestKernel(*device, "k.cl", text).run(grid({64}, {16}), x, theirs);
    EXPECT_EQ(ours, theirs);
}

} // namespace
} // namespace ulpbench::engine
