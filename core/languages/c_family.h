// What the languages that `core/source` can read have in common.
#pragma once

#include "core/languages/language.h"

namespace ulpbench {

class CFamilyLanguage : public Language {
public:
    CFamilyLanguage(Dialect dialect, LanguageTraits traits)
        : Language(std::move(traits)), dialect_(dialect) {}

    Dialect dialect() const override { return dialect_; }
    KernelSource source(std::string path, SourceFiles files,
                        std::vector<std::string> include_folders) const override;
    std::vector<DeclaredKernel> kernels(const KernelSource& source,
                                        const SourceReader& reader) const override;
    PreparedSource prepare(const KernelSource& source, Precision precision, bool storage_only,
                           const SourceReader& reader) const override;

    /// As CUDA's vector types, which host code follows so that both can share a struct: two or
    /// four lanes are aligned to their size, up to 16 bytes, and three like a scalar.
    TypeLayout vector_layout(std::size_t width, std::size_t lanes) const override;

private:
    Dialect dialect_;
};

} // namespace ulpbench
