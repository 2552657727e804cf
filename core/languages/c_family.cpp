#include "core/languages/c_family.h"

namespace ulpbench {

KernelSource CFamilyLanguage::source(std::string path, SourceFiles files,
                                     std::vector<std::string> include_folders) const {
    return {dialect_, std::move(path), std::move(files), std::move(include_folders)};
}

std::vector<DeclaredKernel> CFamilyLanguage::kernels(const KernelSource& source,
                                                     const SourceReader& reader) const {
    return declared_kernels(source, reader);
}

PreparedSource CFamilyLanguage::prepare(const KernelSource& source, Precision precision,
                                        bool storage_only, const SourceReader& reader) const {
    return prepare_source(source, precision, storage_only, reader);
}

TypeLayout CFamilyLanguage::vector_layout(std::size_t width, std::size_t lanes) const {
    constexpr std::size_t widest_alignment = 16;
    return {lanes * width, lanes == 3 ? width : std::min(lanes * width, widest_alignment)};
}

} // namespace ulpbench
