// OpenCL's images on the emulator: reads against a real device, and the rest by known values.
#include "resources/engine/work_item.h"
#include "tests/core/engine/engine_rig.h"

#include <fmt/format.h>

#include <numeric>

namespace ulpbench::engine {
namespace {

Pixels counted_pixels(const Shape& shape) {
    Pixels image{shape, std::vector<float>(element_count(shape))};
    std::iota(image.values.begin(), image.values.end(), 1.0F);
    return image;
}

void compare_sampling(Device& device, const std::string& filter) {
    std::vector<std::string> reads{
        "read_imagef(image, (int2)(i % 8, i / 8 % 4))",
        "(float4)(convert_float2(get_image_dim(image)), get_image_width(image), "
        "get_image_height(image))",
        "(float4)(get_image_channel_order(image), get_image_channel_data_type(image), 0, 0)"};
    std::string text;
    const auto add = [&](const std::string& sampler, const std::string& coordinate) {
        text += fmt::format("__constant sampler_t s{} = {};\n", reads.size(), sampler);
        reads.push_back(
            fmt::format("read_imagef(image, s{}, {}) /* {} */", reads.size(), coordinate, sampler));
    };
    const bool is_nvidia = is_opencl_driver("nvidia");
    for (const std::string mode : {"CLAMP", "CLAMP_TO_EDGE", "REPEAT", "MIRRORED_REPEAT"}) {
        const std::string sampler = fmt::format("CLK_ADDRESS_{} | CLK_FILTER_{}", mode, filter);
        // On the edge between two mirrored pixels NVIDIA takes the other one, since it rounds
        // down before it mirrors.
        const bool avoids_edges = is_nvidia && mode == "MIRRORED_REPEAT" && filter == "NEAREST";
        add(sampler + " | CLK_NORMALIZED_COORDS_TRUE",
            avoids_edges ? "(at + (float2)(0, 0.0625f)) / (float2)(8, 4)" : "at / (float2)(8, 4)");
        if (mode.starts_with("CLAMP")) {
            add(sampler, "at");
        }
        if (mode.starts_with("CLAMP") && filter == "NEAREST") {
            add(sampler, "convert_int2(at)");
        }
    }
    // GPUs filter with weights of eight bits, which hold these coordinates exactly.
    text += "__kernel void k(__read_only image2d_t image, __global float4* y) {\n"
            "int i = get_global_id(0);\n"
            "float2 at = (float2)(i % 32 * 1.125f - 12.0625f, i / 32 * 0.875f - 9.125f);\n";
    constexpr std::size_t items = 1024;
    for (std::size_t index = 0; index < reads.size(); ++index) {
        text += fmt::format("y[{} + i] = {};\n", index * items, reads[index]);
    }
    TestKernel emulated("k.cl", text + "}");
    TestKernel real(device, "k.cl", text + "}");
    for (const std::size_t channels : {1, 4}) {
        const Pixels image = counted_pixels({4, 8, channels});
        std::vector<float> ours(reads.size() * items * 4);
        std::vector<float> theirs(ours.size());
        emulated.run(grid({items}, {32}), image, ours);
        real.run(grid({items}, {32}), image, theirs);
        for (std::size_t index = 0; index < ours.size(); ++index) {
            const std::size_t read = index / items / 4;
            // With no alpha channel the border is opaque, which PoCL 3.1 forgets.
            if (channels == 1 && index % 4 == 3 && reads[read].starts_with("read")) {
                theirs[index] = 1;
            }
            if (!(std::abs(ours[index] - theirs[index]) <= 1e-4)) {
                ADD_FAILURE() << fmt::format(
                    "{} with {} channels: lane {} of work-item {} is {}, not {}", reads[read],
                    channels, index % 4, index / 4 % items, ours[index], theirs[index]);
                index = (read + 1) * items * 4 - 1;
            }
        }
    }
}

TEST(OpenclImages, AreSampledAsOnADevice) {
    Device* const device = real_opencl_device();
    if (device == nullptr) {
        GTEST_SKIP() << "there is no OpenCL device";
    }
    // With all the samplers in one kernel, NVIDIA reads the nearest pixel for a linear one.
    compare_sampling(*device, "NEAREST");
    compare_sampling(*device, "LINEAR");
}

TEST(OpenclImages, AreWrittenInsideTheirEdgesOnly) {
    Pixels image = counted_pixels({2, 2, 2});
    TestKernel("k.cl", R"(#pragma OPENCL EXTENSION cl_khr_fp16 : enable
        __kernel void k(__write_only image2d_t image) {
            write_imagef(image, (int2)(1, 0), (float4)(-1, -2, -3, -4));
            write_imageh(image, (int2)(1, 1), (half4)0.5f);
            write_imagef(image, (int2)(2, 0), (float4)0);
            write_imagef(image, (int2)(-1, 1), (float4)0);
        })")
        .run(grid({1}, {1}), image);
    EXPECT_EQ(image.values, (std::vector<float>{1, 2, -1, -2, 5, 6, 0.5, 0.5}));
}

TEST(OpenclImages, HaveOneToThreeAxesAndLayers) {
    // An image's argument is the address of its description, which a buffer can hold.
    std::vector<float> values = counted_pixels({24}).values;
    const auto described = [&](int width, int height, int depth) {
        return std::vector<Image>{{values.data(), width, height, depth, 1}};
    };
    std::vector<float> y(7);
    TestKernel("k.cl", R"(__constant sampler_t s = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP_TO_EDGE;
        __kernel void k(__global float* y, image1d_t line, image1d_array_t lines, image3d_t box,
                        image2d_array_t planes, __write_only image2d_array_t written) {
            y[0] = read_imagef(line, s, 2.75f).x;
            y[1] = read_imagef(lines, s, (float2)(1, 2.5f)).x;
            y[2] = read_imagef(box, s, (float4)(1, 1, 0.75f, 9)).x;
            y[3] = read_imagef(box, (int4)(3, 2, 1, 9)).x;
            y[4] = read_imagef(planes, s, (float4)(0.5f, 1, 7, 9)).x;
            y[5] = get_image_array_size(lines);
            y[6] = get_image_depth(box) + get_image_dim(box).z;
            write_imagef(written, (int4)(2, 1, 1, 9), (float4)-1);
        })")
        .run(grid({1}, {1}), y, described(24, 1, 1), described(4, 1, 6), described(4, 3, 2),
             described(4, 3, 2), described(4, 3, 2));
    EXPECT_EQ(y, (std::vector<float>{3.25, 9.5, 6.5, 24, 15, 6, 4}));
    EXPECT_EQ(values[18], -1);
}

TEST(OpenclImages, OfFloatsAreNotReadAsIntegers) {
    TestKernel kernel("k.cl", "__kernel void k(image2d_t image, __global int4* y) {\n"
                              "*y = read_imagei(image, (int2)0); }");
    EXPECT_THROW(kernel.run(grid({1}, {1}), counted_pixels({1, 1, 1}), std::vector<int>(4)), Error);
}

} // namespace
} // namespace ulpbench::engine
