#include "core/languages/cpp/cpp.h"

#include "core/languages/c_family.h"
#include "core/source/offload.h"

namespace ulpbench {
namespace {

constexpr std::string_view cpp_self_test = R"(void add(real tiny, const real* x, real* y) {
    for (int i = 0; i < 4; ++i) y[i] = x[i] + tiny;
})";

class CppLanguage : public CFamilyLanguage {
public:
    CppLanguage()
        : CFamilyLanguage(Dialect::cpp, {.label = "C++",
                                         .endings = {".cpp", ".cc", ".cxx", ".c", ".hpp"},
                                         .kernel_noun = "function that is not static",
                                         .is_host_code = true,
                                         .self_test = cpp_self_test,
                                         .macro_probe = "void ulpbench_macros(char* out)"}) {}

    std::vector<std::string> options_for(const std::string& path) const override {
        // C is compiled as C++, which otherwise refuses "double* p = malloc(bytes)".
        if (path.ends_with(".c")) {
            return {"-fpermissive"};
        }
        return {};
    }

    bool offloads(const SourceFiles& files) const override {
        return offload_of(files) != Offload::none;
    }
};

} // namespace

const Language& cpp_language() {
    static const CppLanguage language;
    return language;
}

} // namespace ulpbench
