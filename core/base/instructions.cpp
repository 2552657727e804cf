#include "core/base/instructions.h"

#include "core/base/machine.h"
#include "core/base/names.h"
#include "core/base/text.h"

namespace ulpbench {

std::string vector_instructions() {
    const std::vector<std::string> features = split(processor_features(), ' ');
    std::string found;
    for (const char* name : {"sse4_2", "avx", "avx2", "fma", "f16c", "avx512f", "avx512_fp16"}) {
        found += contains(features, name) ? std::string(name) + " " : "";
    }
    return std::string(trimmed(found));
}

} // namespace ulpbench
