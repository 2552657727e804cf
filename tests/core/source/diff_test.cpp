// The diff that shows what a rewrite changed.
#include "core/source/diff.h"

#include <gtest/gtest.h>

namespace ulpbench {
namespace {

/// Of a text with one letter on each line, when its capitals become underscores.
std::string diff_of_letters(const std::string& letters) {
    FlatSource source;
    source.paths = {"k"};
    source.texts = {""};
    for (const char letter : letters) {
        source.texts[0] += {letter, '\n'};
    }
    source.tokens = tokenize(source.texts[0]);
    for (Token& token : source.tokens) {
        token.text = token.text[0] <= 'Z' ? "_" : token.text;
    }
    std::string diff = changes_as_diff(source);
    std::ranges::replace(diff, '\n', '|');
    return diff;
}

TEST(RewriteDiff, JoinsNearChangesAndPartsFarOnes) {
    EXPECT_EQ(diff_of_letters("abc"), "");
    EXPECT_EQ(diff_of_letters("ABcdefghI"),
              "--- k|+++ k|@@ -1,9 +1,9 @@|-A|-B|+_|+_| c| d| e| f| g| h|-I|+_|");
    EXPECT_EQ(
        diff_of_letters("AbcdefghIjklm"),
        "--- k|+++ k|@@ -1,4 +1,4 @@|-A|+_| b| c| d|@@ -6,7 +6,7 @@| f| g| h|-I|+_| j| k| l|");
}

} // namespace
} // namespace ulpbench
