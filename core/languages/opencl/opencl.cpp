#include "core/languages/opencl/opencl.h"

#include "core/languages/c_family.h"

namespace ulpbench {
namespace {

constexpr std::string_view opencl_self_test =
    R"(__kernel void add(real tiny, __global const real* x, __global real* y) {
    y[get_global_id(0)] = x[get_global_id(0)] + tiny;
})";

/// A driver gets its options as one text, and may hand those that it does not know to Clang.
constexpr HarmlessOptions driver_options{
    .whole = "-w -Werror -g -cl-opt-disable -cl-mad-enable -cl-no-signed-zeros -cl-strict-aliasing "
             "-cl-unsafe-math-optimizations -cl-finite-math-only -cl-fast-relaxed-math "
             "-cl-denorms-are-zero -cl-single-precision-constant -cl-kernel-arg-info "
             "-cl-fp32-correctly-rounded-divide-sqrt -cl-uniform-work-group-size -cl-nv-verbose",
    .starts = "-cl-std= -cl-nv-maxrregcount= -cl-nv-opt-level="};

class OpenClLanguage : public CFamilyLanguage {
public:
    OpenClLanguage()
        : CFamilyLanguage(Dialect::opencl,
                          {.label = "OpenCL",
                           .endings = {".cl", ".ocl"},
                           .kernel_noun = "__kernel function",
                           .driver_chooses_groups = true,
                           .image_type = "image2d_t",
                           .self_test = opencl_self_test,
                           .macro_probe = "__kernel void ulpbench_macros(__global char* out)",
                           .unasked_options = driver_options}) {}

    /// A vector of three is padded to four, and each is aligned to its size.
    TypeLayout vector_layout(std::size_t width, std::size_t lanes) const override {
        const std::size_t bytes = (lanes == 3 ? 4 : lanes) * width;
        return {bytes, bytes};
    }
};

} // namespace

const Language& opencl_language() {
    static const OpenClLanguage language;
    return language;
}

} // namespace ulpbench
