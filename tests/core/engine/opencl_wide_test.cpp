// OpenCL's built-ins lose nothing of a wide value.
#include "tests/core/engine/engine_rig.h"

#include <fmt/format.h>

namespace ulpbench::engine {
namespace {

TEST(OpenclBuiltins, StayWide) {
    // Each is a third, as `t` is, for both work-items.
    const std::vector<std::string> thirds{
        "degrees(t * M_PI_F) / 180",
        "radians(60 * one) / M_PI_F",
        "acospi(one / 2)",
        "native_exp(half_log(t))",
        "native_recip(3 * one)",
        "half_divide(one, 3.0f)",
        "pown(3 * one, -1)",
        "rootn(t * t * t, 3)",
        "powr(t * t, 0.5f)",
        "mad(t, t, 2 * t * t)",
        "fract(t - 5, &f)",
        "modf(t + 5, &f)",
        "ldexp(frexp(t, &n), n)",
        "remquo(t + 4, 2.0f, &n)",
        "atan2(sincos(t, &f), f)",
        "maxmag(t, -0.1f)",
        "minmag(t, -one)",
        "clamp(t, 0.0f, one)",
        "mix(t / 2, t * 2, t)",
        "smoothstep(0.0f, one, t) * 9 / 7",
        "sign(t) * step(0.0f, t) * t",
        "length((float2)(3 * t, 4 * t)) / 5",
        "distance((float4)t, (float4)0) / 2",
        "normalize((float3)(t, 2 * t, 2 * t)).x",
        "dot((float3)t, (float3)t)",
        "cross((float3)(t, 0, 0), (float3)(0, one, 0)).z",
        "select((float2)0, (float2)t, (int2)-one).y",
        "bitselect(one, t, as_float(-(int)one))",
        "bitselect(-t, one, -0.0f)",
        "shuffle((float4)(0, t, 0, 0), (uint2)one).x",
        "convert_float_rtz(convert_half_rtp(convert_double(t)))",
        "convert_float(convert_int_sat_rtp(t) * 16777217) / 16777217 * t",
        "(vstorea_half3_rtn((float3)t, 0, (half*)own), vloada_half3(0, (half*)own).z)",
        "(vstore3((float3)t, 0, own), vload2(1, own).x)",
        "work_group_reduce_add(t) / 2",
        "work_group_broadcast(t, 1)",
        "sub_group_scan_inclusive_max(t)",
        "sub_group_shuffle_xor(t, 1)",
        "as_float(sub_group_broadcast(as_uint(t), 1))",
        "intel_sub_group_shuffle_down((float2)t, (float2)t, 1u).y",
        "(atomic_store(place, t / 2), atomic_fetch_add(place, t / 2), atomic_load(place))",
        "(atomic_xchg(cell, t), atomic_xchg(cell, 0.0f))",
        ("(atomic_xchg((__local int*)cell, as_int(t)), as_float(atomic_xchg((__local int*)cell, "
         "0)))"),
        ("({ y[0] = t; barrier(0); event_t e = async_work_group_copy(cells, y, 1, 0);"
         "wait_group_events(1, &e); cells[0]; })"),
        "read_imagef(image, linear, (float2)(t + 0.5f, 0.5f)).x",
        "read_imageh(image, linear, (float2)(t + 0.5f, 0.5f)).x"};
    std::string text = R"(#pragma OPENCL EXTENSION cl_khr_fp16 : enable
        __constant sampler_t linear = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP_TO_EDGE;
        __kernel void k(__global float* y, float one, image2d_t image) {
        __local float cells[2]; __local float* cell = cells + get_local_id(0);
        __local atomic_float* place = (__local atomic_float*)cell;
        float t = one / 3, f, own[4]; int n;)";
    for (std::size_t index = 0; index < thirds.size(); ++index) {
        text += fmt::format("\ny[{}] = {};", index, thirds[index]);
    }
    TestKernel kernel("k.cl", text + "}", wide_settings, {"-cl-std=CL2.0"});
    kernel.run(grid({2}, {2}), std::vector<float>(thirds.size()), 1.0F, Pixels{{1, 2, 1}, {0, 1}});
    const std::vector<Wide> results = kernel.wide(0);
    for (std::size_t index = 0; index < thirds.size(); ++index) {
        EXPECT_LT(relative_error(results[index], Wide{1} / 3), 1e-30) << thirds[index];
    }
    for (const SourceLine& place : kernel.emulated().narrowed_lines()) {
        ADD_FAILURE() << "narrowed: " << thirds.at(place.line - 7);
    }
}

} // namespace
} // namespace ulpbench::engine
