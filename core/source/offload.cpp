#include "core/source/offload.h"

#include "core/source/tokens.h"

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

} // namespace ulpbench
