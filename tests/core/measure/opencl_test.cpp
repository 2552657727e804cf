// Signatures and attributes that only OpenCL C has.
#include "tests/core/measure/rig.h"

namespace ulpbench {
namespace {

using testing::HasSubstr;

/// The kernel has the arguments n, x and y, and groups of 32.
Point measure_source(const std::string& text, const std::string& size = "100") {
    const Workspace space;
    RunRequest request =
        request_for(space, Backend::opencl, {.bodies = {{"k", ""}}, .sizes = size});
    replace_file(request, "k.cl", text);
    return shared_session().run(request, nullptr, {}, {}).run.points.at(0);
}

TEST(OpenClSignature, ATypeWhoseNameStartsWithImageIsNoImage) {
    const Point point =
        measure_source("typedef int image_size;\n"
                       "__kernel void k(image_size n, __global real* x, __global real* y) {\n"
                       "int i = get_global_id(0); if (i < n) y[i] = 2 * x[i]; }");
    EXPECT_EQ(point.status, Status::ok) << point.message;
}

TEST(OpenClSignature, AnImageOfThreeDimensionsIsRefusedByName) {
    const Point point =
        measure_source("__kernel void k(int n, __read_only image3d_t x, __global real* y) {}");
    EXPECT_EQ(point.status, Status::unsupported);
    EXPECT_THAT(point.message, HasSubstr("image3d_t"));
}

TEST(OpenClSignature, TheLimitOfConstantMemoryIsNamed) {
    const std::string source = "__kernel void k(int n, __constant real* x, __global real* y) {\n"
                               "int i = get_global_id(0); if (i < n) y[i] = 2 * x[i]; }";
    EXPECT_EQ(measure_source(source).status, Status::ok);
    const Point point = measure_source(source, "20_000_000");
    EXPECT_EQ(point.status, Status::unsupported);
    EXPECT_THAT(point.message, HasSubstr("of __constant memory"));
}

TEST(OpenClGroups, ARequiredSizeIsNamed) {
    const Point point = measure_source("__kernel __attribute__((reqd_work_group_size(16, 1, 1)))\n"
                                       "void k(int n, __global real* x, __global real* y) {}");
    EXPECT_EQ(point.status, Status::unsupported);
    EXPECT_THAT(point.message, HasSubstr("local = [16, 1, 1]"));
}

} // namespace
} // namespace ulpbench
