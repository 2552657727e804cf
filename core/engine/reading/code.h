// The tokens that Clang's parser got from the user's text, and the way from its places to them.
#pragma once

#include "core/source/reading.h"

#include <clang/Lex/Preprocessor.h>

#include <unordered_map>

namespace ulpbench::engine {

class Code {
public:
    /// The user's text is `size` bytes of the main file, from `start`.
    Code(const clang::Preprocessor& preprocessor, std::size_t start, std::size_t size)
        : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()), start_(start),
          size_(size) {}

    void add(const clang::Token& token);

    /// From the start of the user's text, of a place or of the macro call that gave it. Missing for
    /// the prelude and for headers.
    std::optional<std::size_t> offset(clang::SourceLocation place) const;

    /// Missing for a place outside the user's text.
    std::optional<std::size_t> index(clang::SourceLocation place) const;
    bool has(clang::SourceLocation place) const { return index(place).has_value(); }

    /// Adds the remark for these tokens, if they are the user's.
    void remark(Remark remark, clang::SourceRange range);

    Tokens tokens;
    Tokens after; ///< Those that follow the user's text.
    std::vector<Remark> remarks;

private:
    /// The call of the outermost macro of the system that takes no arguments and gave this token.
    clang::SourceLocation system_macro(clang::SourceLocation place) const;

    const clang::Preprocessor& preprocessor_;
    const clang::SourceManager& sources_;
    std::size_t start_;
    std::size_t size_;
    std::unordered_map<clang::SourceLocation::UIntTy, std::size_t> indices_;
    clang::SourceLocation last_; ///< Of the newest token.
};

} // namespace ulpbench::engine
