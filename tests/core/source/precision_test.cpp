// How a source gets its precision, and what is said about arithmetic in another.
#include "core/base/error.h"
#include "tests/core/source/sources.h"

namespace ulpbench {
namespace {

using testing::HasSubstr;
using testing::Not;

PreparedSource compiled(const KernelSource& source, Precision precision) {
    PreparedSource prepared = prepared_at(source, precision);
    if (source.dialect != Dialect::cuda || has_nvrtc()) {
        EXPECT_EQ(compiler_log(source.dialect, prepared), "");
    }
    return prepared;
}

/// The line of the finding for a kernel with this statement on line 2; 0 if there is none.
int stray_line(const std::string& statement, Precision precision) {
    const auto source =
        source_of("k.cu", "__global__ void k(real* y, real x) {\n" + statement + "\n}");
    const auto findings = prepared_at(source, precision).findings;
    return findings.empty() ? 0 : findings.front().line;
}

TEST(Real, IsPredefinedOnlyWhereItIsUsedAndNotDefined) {
    const auto mode = [](const std::string& text) {
        return compiled(source_of("k.cpp", text), Precision::f64).precision_by;
    };
    EXPECT_EQ(mode("void k(real* x) { static_assert(sizeof(sqrt(*x)) == 8); }"), PrecisionBy::real);
    EXPECT_EQ(mode("typedef float real; void k(real*) { static_assert(sizeof(real) == 8); }"),
              PrecisionBy::rewrite);
    EXPECT_EQ(mode("void k(float* x) { float imag = 1, real = 2; *x = real * imag; }"),
              PrecisionBy::rewrite);
}

TEST(Real, CostsNoHeaderThatIsNotNeeded) {
    EXPECT_THAT(compiled(source_of("k.cpp", "void k(real* y0) { *y0 *= 2; }"), Precision::f32).text,
                Not(HasSubstr("#include")));
}

TEST(Rewrite, ChangesTypesLiteralsAndFunctionsAndNothingElse) {
    const auto prepared = compiled(source_of("k.cl", R"(// a float kernel
kernel void k(global float4* x, int float_count) {
    printf("float 1.0f");
    x[0] = native_sqrt((float4)(0.1f, 2.f, M_PI_F, FLT_MAX)) + convert_float4((int4)(0xf));
    // ulpbench: keep
    float narrow = 0.3f;
    // ulpbench: end
    x[1].x = native_divide(narrow, 1e-3f);
})"),
                                   Precision::f64);
    for (const char* line :
         {"\n // a float kernel", "+kernel void k(global double4* x, int float_count)",
          "\n     printf(\"float 1.0f\");", "\n     float narrow = 0.3f;",
          "+    x[0] = sqrt((double4)(0.1, 2., M_PI, DBL_MAX)) + convert_double4((int4)(0xf));"}) {
        EXPECT_THAT(prepared.rewrite, HasSubstr(line));
    }
    ASSERT_EQ(prepared.findings.size(), 1);
    EXPECT_EQ(prepared.findings[0].code, FindingCode::rewritten);
}

TEST(Rewrite, GivesTheMaskOfAVectorComparisonTheNewWidth) {
    const auto source = source_of("k.cl", R"(kernel void k(global float4* x, int4 at) {
    const int4 big = x[0] > 1.0f;
    const int4 inside = at < (int)x[0].x;
    x[inside.x] = select(x[1], x[2], big) + (big ? x[3] : x[4]);
})");
    const std::string diff = compiled(source, Precision::f64).rewrite;
    EXPECT_THAT(diff, HasSubstr("+    const long4 big"));
    EXPECT_THAT(diff, Not(HasSubstr("long4 inside")));
}

TEST(Rewrite, LeavesADeliberateDoubleAccumulator) {
    const auto source = source_of("k.cpp", "void k(float* x) { double s = x[0] + x[1]; *x = s; }");
    const auto prepared = compiled(source, Precision::f32);
    EXPECT_EQ(prepared.rewrite, "");
    EXPECT_TRUE(prepared.findings.empty());
}

TEST(Rewrite, KeepsAPowerWithAWholeExponentNarrow) {
    const auto source =
        source_of("k.cpp", "void k(double* x) { *x = std::max(*x, std::pow(*x, 2)); }");
    EXPECT_THAT(compiled(source, Precision::f32).rewrite, HasSubstr("::powf(*x, 2)"));
}

TEST(Rewrite, FollowsDefinesMacrosAndStructs) {
    KernelSource source = source_of("k.cu", R"(#define JOIN(a, b) a##b
#define VECTOR(T, N) JOIN(T, N)
struct Body { VECTOR(TYPE, 4) place; };
__global__ void k(Body* b) {
    static_assert(sizeof(Body) == 4 * REAL_BYTES);
    b->place.x = pow(b->place.y, 0.1) * M_PI + __dsqrt_rn(2.0);
})");
    source.defines = {{"TYPE", "double"}};
    EXPECT_EQ(compiled(source, Precision::f64).rewrite, "");
    const auto prepared = compiled(source, Precision::f32);
    EXPECT_THAT(prepared.rewrite, HasSubstr("+#define TYPE float"));
    EXPECT_THAT(prepared.rewrite,
                HasSubstr("powf(b->place.y, 0.1f) * ((float)M_PI) + __fsqrt_rn("));
    EXPECT_EQ(prepared.findings.size(), 1);
}

TEST(Rewrite, KeepsOverloadsForBothTypesApart) {
    const auto prepared = compiled(source_of("k.cu", R"(
__device__ float root(float x) { return sqrtf(x); }
__device__ double root(double value) { return sqrt(value); }
__global__ void k(float* x) { assert(x[0] > 0.1f); *x = root(__fdividef(__expf(*x), 3)); })"),
                                   Precision::f64);
    EXPECT_THAT(prepared.rewrite, Not(HasSubstr("+__device__")));
    EXPECT_EQ(prepared.findings.size(), 1);
}

TEST(Rewrite, NamesAnotherInstanceOfATemplate) {
    const std::string text = R"(namespace blas {
template <class T, unsigned N> __global__ void reduce(T* x) { x[0] = N; }
template __global__ void reduce<float, 256>(float*);
template __global__ void reduce<double, 256>(double*);
})";
    const auto entry = [&](const std::string& name) {
        return compiled(source_of("k.cu", text, name), Precision::f64).entries.at(0);
    };
    EXPECT_EQ(entry("blas::reduce<float, 256>"), "blas::reduce<double, 256>");
    EXPECT_EQ(entry("blas::reduce<real, 256>"), "blas::reduce<real, 256>");
    EXPECT_EQ(entry("_ZN4blas6reduceIfLj256EEEvPT_"), "blas::reduce<double, 256u>");
}

TEST(Rewrite, AMangledNameChoosesAmongOverloads) {
    const auto source = source_of("k.cu", R"(__global__ void k(float* x) { *x = 1; }
__global__ void k(float* x, int n) { *x = n; })",
                                  "_Z1kPfi");
    EXPECT_THAT(compiled(source, Precision::f64).entries.at(0), HasSubstr("(double*, int)"));
}

TEST(Rewrite, RefusesBitCastsWithTheirLine) {
    for (const std::string statement :
         {"*x = __float_as_int(*x);", "float y = *x; int i = *(int*)&y;",
          "union { float f; unsigned u; } v;", R"(asm("rcp.approx.f32 %0, %0;" : "+f"(*x));)"}) {
        const auto source = source_of("k.cu", "__global__ void k(float* x) {\n" + statement + "}");
        EXPECT_THAT([&] { prepared_at(source, Precision::f64); },
                    testing::ThrowsMessage<Error>(HasSubstr("k.cu:2: ")));
    }
}

TEST(Rewrite, ConvertsWhatImagesGive) {
    for (const std::string type : {"float", "real"}) {
        const auto source = source_of(
            "k.cl",
            "constant sampler_t s = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;\n"
            "kernel void k(read_only image2d_t a, global " +
                type +
                "4* y) {\n"
                "y[0] = read_imagef(a, s, (int2)(0, 0)) + read_imagef(a, s, (float2)(1, 1)); }");
        EXPECT_TRUE(compiled(source, Precision::f64).text.find("double4") != std::string::npos);
    }
}

TEST(StrayWidth, F32InF64IsFoundWithItsLine) {
    for (const char* statement : {"*y = x * 0.1f;", "*y = sqrtf(x);", "float t = x; *y = t;"}) {
        EXPECT_EQ(stray_line(statement, Precision::f64), 2) << statement;
    }
    for (const char* statement :
         {"*y = x * 0.5f + 0.0f + 0x1p-3f;", "*y = x * 0.1;", "*y = sizeof(float);",
          "#if REAL_BYTES == 4\n*y = 0.1f;\n#endif", "/* ulpbench: keep */ *y = 0.1f;"}) {
        EXPECT_EQ(stray_line(statement, Precision::f64), 0) << statement;
    }
}

TEST(StrayWidth, FollowsTypesAndNotTheirNames) {
    const auto found = [](const std::string& text, const std::string& entry) {
        const auto findings = prepared_at(source_of("k.cpp", text, entry), Precision::f64).findings;
        return std::ranges::count(findings, FindingCode::f32_in_f64, &Finding::code);
    };
    EXPECT_EQ(found("#include <cmath>\nvoid k(float* x) { std::float_t s = *x; *x = s; }", "k"), 1);
    EXPECT_EQ(found(R"(template <class T> struct Third;
template <> struct Third<float> { static float of(float v) { return v / 3; } };
template <> struct Third<double> { static double of(double v) { return v / 3; } };
template <class T> void k(T* x) { *x = Third<T>::of(*x); })",
                    "k<real>"),
              0);
}

TEST(StrayWidth, IsNotLookedForInABranchThatASystemHeaderOrAnOptionCloses) {
    KernelSource source = source_of("k.cpp", R"(#include <cmath>
#if !defined(M_PI) || !defined(EXACT)
#define PI 3.14159f
#else
#define PI M_PI
#endif
void k(double* x) { *x *= PI; })");
    EXPECT_EQ(prepared_at(source, Precision::f64).findings.size(), 1);
    source.options = {"-DEXACT"};
    EXPECT_TRUE(prepared_at(source, Precision::f64).findings.empty());
}

TEST(Real, IsNotTheFunctionOfAComplexNumber) {
    const auto source =
        source_of("k.cpp", "#include <complex>\nvoid k(std::complex<float>* z) { *z = real(*z); }");
    EXPECT_EQ(compiled(source, Precision::f64).written_for, Precision::f32);
}

TEST(StoredFloats, EveryAccessToABufferIsConverted) {
    const auto source = source_of("k.cl", R"(#define AT(i) y[(i) + 1]
typedef global const real* Input;
constant float weights[2] = {1, 2};
real first(Input x);
real first(Input x) { return *x++; }
kernel void k(Input x, global real y[], global real4* v, global float* plain) {
    AT(0) = AT(1) * weights[1] + first(x) + v[0].x + plain[0] - -FLT_MAX;
    (*y) += (x + 1)[2];
    vstore2(vload2(0, x), 0, &y[2]);
    barrier(CLK_GLOBAL_MEM_FENCE);
})");
    const auto prepared = prepare_source(source, Precision::bf16, true, engine::source_reader());
    EXPECT_EQ(compiler_log(Dialect::opencl, prepared), "");
    EXPECT_THAT(prepared.text, HasSubstr("CLK_GLOBAL_MEM_FENCE"));
}

TEST(StrayWidth, F64InF32IsFoundWithItsLine) {
    for (const char* statement : {"*y = x * 0.1;", "*y *= 0.1;", "*y = (1.0 / 3.1) * x;",
                                  "*y = sin(2 * M_PI * x);", "*y = y[1] - 1e-3;"}) {
        EXPECT_EQ(stray_line(statement, Precision::f32), 2) << statement;
    }
    for (const char* statement :
         {"*y = x * 0.5;", "*y = x * (real)0.1;", "*y = x * real(0.1);", "real c = -0.1;",
          "*y = x * (real)(1 / 3.1);", "*y = x * static_cast<real>(0.1);", "*y = x * 0.1f;",
          "*y = x > 0 ? 0.1 : 0.2;", "*y = x * (real)-0.1;"}) {
        EXPECT_EQ(stray_line(statement, Precision::f32), 0) << statement;
    }
}

} // namespace
} // namespace ulpbench
