#include "core/engine/reading/code.h"

namespace ulpbench::engine {
namespace {

Token::Kind token_kind(const clang::Token& token) {
    if (token.is(clang::tok::numeric_constant)) {
        return Token::Kind::number;
    }
    if (token.isLiteral()) {
        return Token::Kind::quoted;
    }
    return token.getIdentifierInfo() != nullptr ? Token::Kind::word : Token::Kind::symbol;
}

} // namespace

std::optional<std::size_t> Code::offset(clang::SourceLocation place) const {
    if (place.isInvalid()) {
        return std::nullopt;
    }
    const auto [file, position] = sources_.getDecomposedLoc(sources_.getFileLoc(place));
    if (file != sources_.getMainFileID() || position < start_) {
        return std::nullopt;
    }
    return position - start_;
}

clang::SourceLocation Code::system_macro(clang::SourceLocation place) const {
    clang::SourceLocation call;
    while (place.isMacroID()) {
        if (sources_.isMacroArgExpansion(place)) {
            place = sources_.getImmediateSpellingLoc(place);
            continue;
        }
        const clang::SourceLocation spelling = sources_.getSpellingLoc(place);
        const clang::CharSourceRange range = sources_.getImmediateExpansionRange(place);
        place = range.getBegin();
        if (place == range.getEnd() && !offset(spelling) &&
            !sources_.isWrittenInScratchSpace(spelling) && offset(sources_.getSpellingLoc(place))) {
            call = place;
        }
    }
    return call;
}

void Code::add(const clang::Token& token) {
    const auto position = token.isAnnotation() || token.isOneOf(clang::tok::eof, clang::tok::eod)
                              ? std::nullopt
                              : offset(token.getLocation());
    if (!position) {
        return;
    }
    // Such a macro keeps its name, since each vendor has its own values.
    const clang::SourceLocation macro = system_macro(token.getLocation());
    const clang::SourceLocation place = macro.isValid() ? macro : token.getLocation();
    Tokens& list = *position < size_ ? tokens : after;
    if (place != last_) {
        const clang::SourceLocation spelling = sources_.getSpellingLoc(place);
        llvm::SmallString<64> buffer;
        list.push_back({.kind = macro.isValid() ? Token::Kind::word : token_kind(token),
                        .text = macro.isValid() ? preprocessor_.getSpelling(spelling, buffer).str()
                                                : preprocessor_.getSpelling(token),
                        .offset = *position,
                        .site = offset(spelling).value_or(*position),
                        .spaced = token.hasLeadingSpace() || token.isAtStartOfLine()});
        // "-MINUS_ONE" must not come to be spelled "--1".
        Token& added = list.back();
        const bool both_symbols = added.kind == Token::Kind::symbol &&
                                  at(list, list.size() - 2).kind == Token::Kind::symbol;
        const bool both_words = added.kind != Token::Kind::symbol &&
                                at(list, list.size() - 2).kind != Token::Kind::symbol;
        added.spaced |= (place.isMacroID() || last_.isMacroID()) && (both_symbols || both_words);
        last_ = place;
    }
    if (*position < size_) {
        indices_[token.getLocation().getRawEncoding()] = tokens.size() - 1;
    }
}

std::optional<std::size_t> Code::index(clang::SourceLocation place) const {
    const auto found = indices_.find(place.getRawEncoding());
    return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

void Code::remark(Remark remark, clang::SourceRange range) {
    const auto first = index(range.getBegin());
    const auto last = index(range.getEnd());
    if (first && last) {
        remark.range = {*first, *last + 1};
        remarks.push_back(std::move(remark));
    }
}

} // namespace ulpbench::engine
