#include "core/languages/cuda/cuda.h"

#include "core/languages/c_family.h"

namespace ulpbench {
namespace {

constexpr std::string_view cuda_self_test =
    R"(__global__ void add(real tiny, const real* x, real* y) {
    y[threadIdx.x] = x[threadIdx.x] + tiny;
})";

} // namespace

const Language& cuda_language() {
    static const CFamilyLanguage language(
        Dialect::cuda, {.label = "CUDA",
                        .endings = {".cu", ".cuh"},
                        .kernel_noun = "__global__ function",
                        .computes_in_16_bits = true,
                        .self_test = cuda_self_test,
                        .macro_probe = "__global__ void ulpbench_macros(char* out)"});
    return language;
}

} // namespace ulpbench
