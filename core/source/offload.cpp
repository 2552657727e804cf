#include "core/source/offload.h"

#include "core/source/tokens.h"

#include <fmt/format.h>

namespace ulpbench {

Offload offload_of(const SourceFiles& files) {
    Offload found = Offload::none;
    for (const auto& [path, text] : files) {
        const Tokens tokens = tokenize(text);
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            if (tokens[index] != "#" || at(tokens, index + 1) != "pragma") {
                continue;
            }
            if (at(tokens, index + 2) == "omp" && at(tokens, index + 3) == "target") {
                return Offload::openmp;
            }
            found = at(tokens, index + 2) == "acc" ? Offload::openacc : found;
        }
    }
    return found;
}

std::vector<std::string> offload_options(int architecture) {
    // The driver compiles the PTX for the GPU at hand, so the Toolkit's ptxas need not check it.
    // Ubuntu's GCC turns on two protections that the GPU's compiler lacks.
    return {"-foffload=nvptx-none",
            fmt::format("-foffload-options=nvptx-none=-misa=sm_{} -lm -Wa,--no-verify",
                        architecture < 80 ? 53 : 80),
            "-fcf-protection=none", "-fno-stack-protector"};
}

} // namespace ulpbench
