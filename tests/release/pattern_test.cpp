// A matcher that let everything through would make every kept case pass.
#include "tests/release/pattern.h"

#include <gtest/gtest.h>

namespace ulpbench::release {
namespace {

bool fits_pattern(const char* pattern, const char* found) {
    return mismatches(nlohmann::json::parse(pattern), nlohmann::json::parse(found)).empty();
}

TEST(Pattern, KeysMayBeAddedButNotLost) {
    EXPECT_TRUE(fits_pattern(R"({"a": {"b": 1}})", R"({"a": {"b": 1, "c": 2}, "d": 3})"));
    EXPECT_FALSE(fits_pattern(R"({"a": {"b": 1}})", R"({"a": {"c": 1}})"));
    EXPECT_FALSE(fits_pattern("{}", "[]"));
}

TEST(Pattern, ValuesAndTypesMustStay) {
    EXPECT_TRUE(fits_pattern(R"(["<number>", "<string>", "<array>"])", R"([0.5, "a", []])"));
    EXPECT_FALSE(fits_pattern(R"("<number>")", R"("1")"));
    EXPECT_FALSE(fits_pattern(R"("ok")", R"("passed")"));
    EXPECT_TRUE(fits_pattern("0.3", "0.30000000000000004"));
    EXPECT_FALSE(fits_pattern("0.3", "0.3000001"));
}

TEST(Pattern, OnlyAnOpenListMayGrowOrChangeItsOrder) {
    EXPECT_FALSE(fits_pattern("[1, 2]", "[1, 2, 3]"));
    EXPECT_FALSE(fits_pattern("[1, 2]", "[2, 1]"));
    EXPECT_TRUE(fits_pattern(R"({"<includes>": [1, 2]})", "[3, 2, 1]"));
    EXPECT_FALSE(fits_pattern(R"({"<includes>": [1, 2]})", "[1, 3]"));
    EXPECT_FALSE(fits_pattern(R"({"<includes>": []})", "{}"));
}

} // namespace
} // namespace ulpbench::release
