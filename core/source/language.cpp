#include "core/source/language.h"

#include "core/base/text.h"
#include "core/source/tokens.h"

namespace ulpbench {

std::optional<Backend> source_language(const Path& file) {
    const std::string ending = lower_case(file.extension().string());
    if (in_list(ending, ".cl .ocl")) {
        return Backend::opencl;
    }
    if (in_list(ending, ".cu .cuh")) {
        return Backend::cuda;
    }
    return in_list(ending, ".cpp .cc .cxx .c .hpp") ? std::optional(Backend::cpu) : std::nullopt;
}

} // namespace ulpbench
