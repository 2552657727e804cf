// Shaders get their arguments, layouts and precisions right, on Vulkan and on the emulator.
#include "tests/app/languages/shader.h"

namespace ulpbench {
namespace {

using testing::HasSubstr;

TEST(Glsl, BuffersAndScalarsMayComeInAnyInterleaving) {
    OneKernel kernel{"k.comp", R"(#version 450
layout(local_size_x = 32) in;
layout(set = 1, binding = 0) writeonly buffer Y { float y[]; };
layout(push_constant) uniform P { uint n; float a; vec3 v; mat2 m; };
layout(set = 0, binding = 7) readonly buffer X { float x[]; };
void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < n) y[i] = a * x[i] + v.z + m[1][0];
})",
                     "",
                     R"(x = { values = [1, 2, 3] }
y = { shape = [3], output = true, expected = [332, 334, 336] }
a = { value = 2 }
v = { values = [10, 20, 30] }
m = { values = [100, 200, 300, 400] })",
                     "3"};
    for (const char* args : {"'x', 'y', 'n', 'a', 'v', 'm'", "'n', 'a', 'x', 'v', 'y', 'm'"}) {
        kernel.keys = fmt::format("args = [{}]\nglobal = ['n']", args);
        expect_clean(kernel.points(on_both()), 4);
    }
}

TEST(Glsl, DataIsPaddedAsStd140AndStd430Ask) {
    const OneKernel kernel{"k.comp", R"(#version 450
layout(local_size_x = 1) in;
struct Body { vec3 place; float mass; vec2 speed; };
layout(binding = 0, std140) uniform Settings { float weights[2]; mat3 turn; int last; };
layout(binding = 1, std430) readonly buffer Points { vec3 points[]; };
layout(binding = 2, std430) readonly buffer Bodies { Body bodies[]; };
layout(binding = 3, std430) readonly buffer Listed { uint count; vec3 items[]; };
layout(binding = 4, std140) writeonly buffer Y { float y[]; };
void main() {
    y[0] = weights[1];
    y[1] = turn[1][2];
    y[2] = points[last].y;
    y[3] = bodies[1].mass + bodies[1].speed.y;
    y[4] = items[count].z;
    y[5] = points.length() + 10 * items.length();
})",
                           "args = ['settings', 'points', 'bodies', 'listed', 'y']\ngrid = [1]",
                           R"(weights = { values = [1, 2] }
turn = { shape = [3, 3], fill = "i" }
last = { type = "i32", value = 2 }
settings = { fields = ["weights", "turn", "last"] }
points = { shape = [3, 3], fill = "10 + i" }
place = { shape = [2, 3], fill = 0 }
mass = { values = [100, 200] }
speed = { shape = [2, 2], fill = "i" }
bodies = { shape = [2], fields = ["place", "mass", "speed"] }
count = { type = "u32", value = 1 }
items = { shape = [2, 3], fill = "20 + i" }
listed = { fields = ["count", "items"] }
y = { shape = [6], output = true, expected = [2, 5, 17, 203, 25, 23] })"};
    expect_clean(kernel.points(on_both()), 4);
}

TEST(Glsl, DefinesSetSpecialisationConstantsAndTheGroupFollows) {
    OneKernel kernel{
        "k.comp", R"(#version 450
layout(local_size_x_id = 3) in;
layout(constant_id = 3) const uint GROUP = 4;
layout(constant_id = 4) const float SCALE = 1.0;
layout(constant_id = 5) const bool NEGATED = false;
layout(binding = 0) buffer Y { float y[]; };
shared float values[2 * GROUP];
void main() {
    values[GROUP + gl_LocalInvocationID.x] = SCALE * gl_WorkGroupSize.x;
    y[gl_GlobalInvocationID.x] = (NEGATED ? -1 : 1) * values[GROUP + gl_LocalInvocationID.x];
})",
        "args = ['y']\ngrid = [1]\ndefines = { GROUP = 2, SCALE = 0.25, NEGATED = true }",
        "y = { shape = [2], output = true, expected = [-0.5, -0.5] }"};
    expect_clean(kernel.points(on_both()), 4);
    kernel.keys += "\nlocal = [8]";
    EXPECT_THAT(kernel.f32_point({"--device", "emulator"}).dump(),
                HasSubstr("the shader's groups are 2 x 1 x 1"));
}

TEST(Glsl, IsTunedByASpecialisationConstant) {
    OneKernel kernel = shader_with("if (i < n) y[i] = FACTOR * x[i];",
                                   "layout(constant_id = 0) const int FACTOR = 1;");
    kernel.keys += "\ntune = { FACTOR = [1, 2, 3] }\n[reference]\nsource = 'r.cpp'\nentry = "
                   "'r'\nargs = ['x']\nelement = true";
    const Workspace folder;
    kernel.write(folder);
    folder.write("r.cpp", "real r(int i, const real* x) { return 2 * x[i]; }");
    const ProcessResult tuned =
        folder.cli({"tune", ".", "--device", vulkan_device(), "--precision", "f32"});
    EXPECT_THAT(tuned.output, testing::ContainsRegex("FACTOR ?= ?2")) << tuned.errors;
}

TEST(Glsl, ALiteralMeansItsDecimalValueInBothWidths) {
    const Json points = shader_with("y[i] = 0.1;").points({"--device", vulkan_device()});
    expect_clean(points, 2);
    EXPECT_NEAR(points[0]["outputs"]["y"]["max_ulp"].get<double>(), 0.4, 1e-6);
    EXPECT_NEAR(points[1]["outputs"]["y"]["max_ulp"].get<double>(), 0.2, 1e-6);
}

TEST(Glsl, RunsInF16) {
    std::vector<std::string> flags = on_both();
    flags.insert(flags.end(), {"--precision", "f16"});
    expect_clean(shader_with("y[i] = sqrt(x[i]);").points(flags), 2);
    expect_clean(shader_with("y[i] = subgroupMax(0.5) * x[i] + 1.0;").points(flags), 2);
}

TEST(Glsl, AFunctionWithNoDoubleFormIsRefusedWithItsLine) {
    const Json points = shader_with("y[i] = exp(x[i]);").points({"--device", vulkan_device()});
    EXPECT_EQ(points[0]["status"], "unsupported");
    EXPECT_THAT(points[0]["message"].get<std::string>(),
                testing::StartsWith("k.comp:8: GLSL has no double form of exp"));
    EXPECT_EQ(points[1]["status"], "ok");
    expect_clean(shader_with("y[i] = sqrt(x[i]);", "float unused(float v) { return exp(v); }")
                     .points(on_both()),
                 4);
}

TEST(Glsl, AnAtomicThatTheDeviceLacksIsNotGivenToItsDriver) {
    // lavapipe exchanges floats and not doubles. SPIR-V has no capability that says so.
    if (vulkan_device() != "vulkan:llvmpipe") {
        GTEST_SKIP() << "another device may have that atomic";
    }
    const Json points =
        shader_with("if (own == 0) atomicExchange(last, x[i]); barrier(); y[i] = last;",
                    "#extension GL_EXT_shader_atomic_float : enable\nshared float last;")
            .points({"--device", "vulkan:llvmpipe"});
    EXPECT_EQ(points[0]["status"], "unsupported");
    EXPECT_THAT(points[0].value("message", ""), HasSubstr("atomics of f64 in shared memory"));
    EXPECT_EQ(points[1]["status"], "ok");
}

TEST(Glsl, ErrorsHaveTheirLinesAndWhatCannotBeGivenIsNamed) {
    const Json broken = shader_with("y[i] = missing;").f32_point({"--device", vulkan_device()});
    EXPECT_EQ(broken["status"], "build_error");
    EXPECT_THAT(broken["message"].get<std::string>(), HasSubstr("k.comp:8:"));
    const Json image =
        shader_with("y[i] = 1;", "layout(binding = 2, r32f) uniform image2D picture;")
            .f32_point({"--device", vulkan_device()});
    EXPECT_EQ(image["status"], "unsupported");
    EXPECT_THAT(image["message"].get<std::string>(), HasSubstr("'picture' is an image"));
}

TEST(Glsl, FaultsAreNamedWithTheirLines) {
    for (const auto& [code, body] : Named<std::string>{
             {"race", "tile[own] = x[i]; y[i] = tile[63 - own];"},
             {"out_of_bounds", "y[i] = x[i + 1];"},
             {"out_of_bounds", "tile[own] = x[i]; barrier(); y[i] = tile[own + 1];"},
             {"unwritten_read", "float sum; for (int k = 0; k < n; ++k) sum += x[k]; y[i] = sum;"},
             {"nan_made", "y[i] = sqrt(x[i] - 1.5);"},
             {"integer_overflow", "y[i] = n * 20000000;"},
             {"undefined_operand", "y[i] = x[i] * ((int(own) - 1) % 7);"},
             {"race", "y[i] = x[i]; barrier(); float v = y[i ^ 1]; barrier(); y[i] = v;"},
             {"bad_shift", "y[i] = 1u << own;"},
             {"divergent_barrier", "if (own < 5) barrier(); y[i] = 1;"}}) {
        const Json point =
            shader_with(body, "shared float tile[64];").f32_point({"--device", "emulator"});
        EXPECT_THAT(finding_of(point, code) + point.value("message", ""), HasSubstr("k.comp:8"))
            << point;
    }
}

TEST(Glsl, TracingNamesTheLineThatLosesTheDigits) {
    const Workspace folder;
    shader_with("precise float big = x[i] + 1e6;\nprecise float small = big - 1e6;\ny[i] = small;")
        .write(folder);
    const Json trace = Json::parse(
        folder.cli({"trace", ".", "--json", "--precision", "f32", "--device", vulkan_device()})
            .output);
    EXPECT_EQ(trace["lines"][0]["line"], 8) << trace;
}

TEST(Glsl, AShaderThatAssumesASubGroupSizeIsNotPassedByItself) {
    const OneKernel kernel = shader_with("y[i] = subgroupAdd(x[i]) / 32;");
    const Json point = kernel.f32_point({"--device", vulkan_device()});
    EXPECT_EQ(point["status"], "unchecked");
    EXPECT_THAT(finding_of(point, "depends_on_lanes"), HasSubstr("k.comp:8"));
}

TEST(Glsl, ADraftOfOneThatLacksADefineNamesIt) {
    const Workspace folder;
    shader_with("y[i] = FACTOR * x[i];").write(folder);
    EXPECT_THAT(folder.cli({"new", "k.comp"}).errors,
                testing::AllOf(HasSubstr("k.comp:8"), HasSubstr("'FACTOR'")));
    EXPECT_TRUE(folder.cli({"new", "k.comp", "-DFACTOR=2"}).succeeded());
}

TEST(Glsl, ADraftRunsAsItIs) {
    const Workspace folder;
    folder.write("scale.comp", R"(#version 450
layout(local_size_x = 128) in;
layout(binding = 0) uniform Settings { uint count; float factor; };
layout(binding = 1) buffer X { vec3 x[]; };
layout(binding = 2) buffer Y { float y[]; };
void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < count) y[i] = factor * length(x[i]);
})");
    ASSERT_TRUE(folder.cli({"new", "scale.comp"}).succeeded());
    expect_all_ok(run_json(folder, {"scale.toml", "--device", vulkan_device(), "--set", "n=1000"}),
                  2);
}

} // namespace
} // namespace ulpbench
