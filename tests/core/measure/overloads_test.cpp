// An entry whose name is overloaded.
#include "tests/core/measure/rig.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// Each form of `k` is its parameters, and what it multiplies x by.
std::vector<Point> measure_forms(Backend backend, const Named<int>& forms) {
    const bool is_cuda = backend != Backend::cpu;
    std::string text;
    for (const auto& [parameters, factor] : forms) {
        text += fmt::format("{}void k({}) {{ {} y[i] = {} * x[i]; }}\n",
                            is_cuda ? "__global__ " : "", parameters,
                            is_cuda ? "int i = blockIdx.x * 32 + threadIdx.x; if (i < n)"
                                    : "for (int i = 0; i < n; ++i)",
                            factor);
    }
    const Workspace space;
    RunRequest request = request_for(
        space, backend,
        {.bodies = {{"k", ""}}, .settings = {.precisions = {Precision::f32, Precision::f64}}});
    replace_file(request, is_cuda ? "k.cu" : "k.cpp", text);
    return shared_session().run(request, nullptr, {}, {}).run.points;
}

TEST(Overloads, TheOneThatFitsTheArgumentsIsRun) {
    const std::vector<Named<int>> sources{
        {{"int n, const real* x, real* y, int more", 3}, {"int n, const real* x, real* y", 2}},
        {{"int n, const float* __restrict__ x, float* y", 2}, {"float* x, int n, float* y", 3}},
        {{"int n, const int* x, int* y", 3},
         {"int n, const float* x, float* y = nullptr", 2},
         {"int n, const double* x, double* y", 2}}};
    for (const Backend backend : {Backend::cpu, Backend::emulator}) {
        for (const Named<int>& forms : sources) {
            for (const Point& point : measure_forms(backend, forms)) {
                EXPECT_EQ(point.status, Status::ok) << forms[0].first << ": " << point.message;
            }
        }
    }
}

TEST(Overloads, WhereSeveralFitTheyAreListed) {
    const Named<int> forms{{"int n, real* x, real* y", 2}, {"long n, real* x, real* y", 2}};
    EXPECT_THAT(measure_forms(Backend::cpu, forms).at(0).message,
                testing::AllOf(testing::HasSubstr("'k' is overloaded"),
                               testing::HasSubstr("k(long n, real* x, real* y)")));
}

} // namespace
} // namespace ulpbench
