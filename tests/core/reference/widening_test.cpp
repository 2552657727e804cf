// Irrational values were worked out to 60 digits with mpmath.
#include "tests/core/reference/reference_rig.h"

namespace ulpbench {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

using Widening = ReferenceRig;

constexpr const char* third = "0.333333333333333333333333333333";
constexpr const char* root_two = "1.41421356237309504880168872421";
constexpr const char* sine_of_one = "0.84147098480789650665250232163";
constexpr const char* half_turn = "3.14159265358979323846264338328";
constexpr const char* log_of_a_tenth = "-2.30258509299404568401799145468";

TEST_F(Widening, OpenClTypesLiteralsAndQuickFunctionsAreExact) {
    const Reference reference = launched("k.cl", R"(__kernel void k(__global float* y) {
        const float all[] = {1.0f / 3, native_sqrt(2.f), half_sin(1.f), M_PI_F, log(0.1f),
                             0x1p24f + 1 + 1 + 1, sinpi(1e6f)};
        y[get_global_id(0)] = all[get_global_id(0)]; })",
                                         7);
    EXPECT_EQ(reference.outputs.at("y").kind, ReferenceKind::widened);
    EXPECT_THAT(digits(reference), ElementsAre(third, root_two, sine_of_one, half_turn,
                                               log_of_a_tenth, "16777219", "0"));
}

TEST_F(Widening, CudaIntrinsicsAreExact) {
    EXPECT_THAT(digits(launched("k.cu", R"(#include <cuComplex.h>
        #include <cuda_fp16.h>
        #include <cmath>
        __global__ void k(float* y) {
            const cuFloatComplex z = cuCdivf(make_cuFloatComplex(1, 0), make_cuFloatComplex(0, 3));
            const float all[] = {-cuCimagf(z), std::sqrt(2), __sinf(1), CUDART_PI_F,
                                 __half2float(hlog(half(0.1f))), erfinvf(0.3f), normcdfinv(1e-12),
                                 __float2int_rn(2.5f) + __saturatef(7), __brev(1) >> 29};
            y[threadIdx.x] = all[threadIdx.x]; })",
                                9)),
                ElementsAre(third, root_two, sine_of_one, half_turn, log_of_a_tenth,
                            "0.272462714726754355621957598588", "-7.03448382530113192980951506899",
                            "3", "4"));
}

TEST_F(Widening, TheStandardLibraryLosesNothing) {
    EXPECT_THAT(digits(launched("k.cpp", R"(#include <cmath>
        #include <complex>
        #include <numbers>
        using namespace std;
        struct Maths { static double sin(double x) { return ::sin(x); } };
        void k(double* y) {
            y[0] = std::max(1.0L / 3, 0.25L);
            y[1] = sqrt(2);
            y[2] = Maths::sin(1);
            y[3] = std::numbers::pi;
            y[4] = __builtin_logf(0.1f);
            y[5] = std::exp(std::complex<double>(0, 1)).imag(); })",
                                6)),
                ElementsAre(third, root_two, sine_of_one, half_turn, log_of_a_tenth, sine_of_one));
}

TEST_F(Widening, InterpolationAndLengthsInSpaceAreExact) {
    EXPECT_THAT(digits(launched("k.cpp", R"(#include <cmath>
        void k(float* y) {
            y[0] = std::lerp(0.f, 1.f, 1.f / 3);
            y[1] = std::hypot(1.f, 0.f, 1.f); })",
                                2)),
                ElementsAre(third, root_two));
}

TEST_F(Widening, AKernelMayPrintItsNumbers) {
    EXPECT_THAT(digits(launched("k.cpp", R"(#include <iostream>
        #include <string>
        void k(float* y) {
            y[0] = 1.f / 3;
            if (y[0] < 0) std::cerr << y[0] << std::to_string(y[0]) << std::to_string(1); })",
                                1)),
                ElementsAre(third));
}

TEST_F(Widening, LimitsAreThoseOfThePointThatIsJudged) {
    const std::string source = R"(#include <limits>
        void k(float* y) { y[0] = FLT_EPSILON; y[1] = std::numeric_limits<float>::epsilon(); })";
    EXPECT_THAT(digits(launched("k.cpp", source, 2, Precision::f32)),
                testing::Each("1.19209289550781250000000000000e-07"));
    EXPECT_THAT(digits(launched("k.cpp", source, 2, Precision::f64)),
                testing::Each("2.22044604925031308084726333618e-16"));
}

TEST_F(Widening, StartsFromTheInputsAsThePointGetsThem) {
    const std::string experiment = R"(
        data = { x = { value = 0.1 }, far = { value = 100000.1 }, y = { shape = [2], output = true } }
        kernel = [{ source = "k.cpp", entry = "k", args = ["x", "far", "y"] }])";
    const SourceFiles source{{"k.cpp", R"(void k(real x, real far, real* y) {
        for (int i = 0; i < 1000000; ++i) y[0] += x;
        y[1] = sin(far); })"}};
    EXPECT_THAT(digits(reference_of(experiment, source)),
                ElementsAre("100000.001490116119384765625", "-0.0657585986849408917143626022922"));
}

TEST_F(Widening, ShufflesStayWithinTheirSegments) {
    EXPECT_THAT(digits(launched("k.cu", R"(__global__ void k(float* y) {
        const int me = threadIdx.x;
        float digits = __shfl_up_sync(0xFF, me, 1, 4) + 10 * __shfl_down_sync(0xFF, me, 2, 4);
        if (me % 2 == 0) digits += 100 * __shfl_sync(0x55, me, 6);
        else digits += 100 * __popc(__activemask());
        y[me] = digits + 1000 * __syncthreads_count(me < 3); })",
                                8)),
                ElementsAre("3620", "3430", "3621", "3432", "3664", "3474", "3665", "3476"));
}

TEST_F(Widening, AnUnpairedBracketIsRefusedAtItsLine) {
    for (const std::string rest : {"\n__shared__ volatile float s[1]; s[", "\ny[0) = 1; }"}) {
        const Reference reference = launched("k.cu", "__global__ void k(float* y) {" + rest, 1);
        EXPECT_EQ(reference.outputs.at("y").kind, ReferenceKind::none);
        EXPECT_THAT(digits(reference),
                    ElementsAre(AllOf(HasSubstr("k.cu:2"), HasSubstr("partner"))));
    }
}

TEST_F(Widening, CodeThatNeedsTheWidthIsRefusedAtItsLine) {
    const std::vector<std::array<const char*, 3>> cases{
        {"k.cl", "y[0] = as_uint(y[0]);", "'as_uint' reads the bits"},
        {"k.cl", "union { float f; int i; } u; u.i = 1; y[0] = u.f;", "union"},
        {"k.cl", "y[0] = nextafter(1.0f, 2.0f);", "'nextafter'"},
        {"k.cl", "const sampler_t s = CLK_FILTER_LINEAR;", "filtered images"},
        {"k.cl", "y[0] = sub_group_reduce_add(1.0f);", "sub_group_reduce_add"},
        {"k.cu", R"(asm("mov.f32 %0, 1.0;" : "=f"(y[0]));)", "inline PTX"},
        {"k.cu", "nvcuda::wmma::fill_fragment(y, 0);", "tensor-core"},
        {"k.cu", "y[0] = *(int*)&y[0];", "this cast"},
        {"k.cu", "float a = 1, b = 2; y[0] = a + reinterpret_cast<unsigned const&>(b);",
         "this cast"},
        {"k.cl", "typedef uint bits; atomic_xchg((volatile __global bits*)y, 1);", "this cast"},
        {"k.cpp", "typedef float eight __attribute__((vector_size(32)));", "fixed size"},
        {"k.cpp", "y[0] = __builtin_powi(y[0], 3);", "no binary128 form"}};
    for (const auto& [file, line, reason] : cases) {
        const std::string name = file;
        const std::string head = name.ends_with(".cl")   ? "__kernel void k(__global float* y)"
                                 : name.ends_with(".cu") ? "__global__ void k(float* y)"
                                                         : "void k(float* y)";
        const Reference reference = launched(file, head + " {\n\n" + line + "\n}\n", 1);
        EXPECT_EQ(reference.outputs.at("y").kind, ReferenceKind::none) << line;
        ASSERT_THAT(digits(reference),
                    ElementsAre(AllOf(StartsWith(name + ":3: "), HasSubstr(reason))));
        EXPECT_EQ(reference.findings[0].code, FindingCode::not_widened);
        EXPECT_EQ(reference.findings[0].line, 3);
    }
}

TEST_F(Widening, OtherKernelsOfTheFileDoNotMatter) {
    EXPECT_THAT(digits(launched("k.cu", R"(
        __global__ void fast(float* y) { asm("mov.f32 %0, 1.0;" : "=f"(y[0])); }
        __global__ void k(float* y) { y[0] = 1.f / 3; })",
                                1)),
                ElementsAre(third));
}

TEST_F(Widening, ADivergentBarrierIsReportedAndNotWaitedOn) {
    const auto is_reported = [](const std::string& place) {
        return ElementsAre(AllOf(StartsWith(place), HasSubstr("only 5 of the group's 64")));
    };
    EXPECT_THAT(digits(launched("k.cl", R"(__kernel void k(__global float* y) {
        if (get_local_id(0) >= 5) return;
        barrier(CLK_LOCAL_MEM_FENCE); })",
                                64)),
                is_reported("k.cl:3: "));
    EXPECT_THAT(digits(launched("k.cu", R"(__global__ void k(float* y) {
        if (threadIdx.x < 5) __syncthreads();
        else __syncthreads(); })",
                                64)),
                is_reported("k.cu:2: "));
}

} // namespace
} // namespace ulpbench
