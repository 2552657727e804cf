// Experiment files that are very large in one way or another: read, or refused in a few words.
#include "core/experiment/file/load.h"
#include "core/experiment/file/toml_value.h"
#include "core/experiment/plan/problem.h"
#include "core/experiment/plan/sweep.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace ulpbench {
namespace {

using testing::HasSubstr;

std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    for (std::size_t index = 0; index < count; ++index) {
        all += text;
    }
    return all;
}

/// `format` with each of the numbers below `count`, and with the next as {1}.
std::string numbered(const std::string& format, int count) {
    std::string all;
    for (int index = 0; index < count; ++index) {
        all += fmt::format(fmt::runtime(format), index, index + 1);
    }
    return all;
}

class LargeFile : public testing::Test {
protected:
    Experiment load(const std::string& start) const {
        space_.write("k.cpp", "void k(real* y) { *y = 1; }");
        const Path file = space_.write("e.toml", start + R"(
[data.y]
shape = [1]
output = true
[[kernel]]
name = "k"
source = "k.cpp"
entry = "k"
args = ["y"]
)");
        return load_experiment(file)->experiment;
    }

    std::string refusal(const std::string& start) const {
        try {
            plan_points(load(start), {}, {{.id = "cpu:0", .driver = {Backend::cpu}}});
        } catch (const Error& failure) {
            EXPECT_LT(failure.describe().size(), 1100);
            return failure.describe().substr(0, 1100);
        }
        return "accepted";
    }

private:
    Workspace space_;
};

TEST_F(LargeFile, AKeyOfManyPartsIsRefusedWhereverItStands) {
    for (const char* part : {"a.", "\"a\" . ", "'#'.", "\"\\\"\".", "1."}) {
        const std::string key = repeated(part, 50000) + "a";
        for (const std::string& line : {key + " = 1", "[" + key + "]", "[[" + key + "]]",
                                        R"(t = { s = """x"""", )" + key + " = 1 }"}) {
            EXPECT_EQ(refusal("\n" + line), "e.toml:2: a key can have at most 32 dotted parts");
        }
    }
}

TEST_F(LargeFile, TheDeepestTableThatIsAllowedFitsTheStack) {
    const std::string key = repeated("a.", 31) + "a";
    EXPECT_THAT(refusal(repeated(key + " = {", 250) + repeated("}", 250)),
                HasSubstr("unknown key"));
}

TEST_F(LargeFile, DotsInTextsCommentsAndListsAreNoParts) {
    const std::string dots = repeated(".", 100);
    for (const char* quotes : {"\"", "'", "\"\"\"", "'''"}) {
        EXPECT_EQ(refusal(fmt::format("title = {0}{1}{0} # {1}", quotes, dots)), "accepted");
    }
    EXPECT_EQ(refusal("params.a = [" + repeated("0.5, ", 100) + "]"), "accepted");
}

TEST_F(LargeFile, OnlyDataMayHaveVeryManyValues) {
    const std::string list = "[" + repeated("1,", 500001) + "]";
    EXPECT_THAT(refusal("params.a = " + list), HasSubstr("more than 500000 keys and values"));
    EXPECT_EQ(TomlValue::parse("values = " + list, "e").require("values").size(), 500001);
}

TEST_F(LargeFile, AMessageQuotesLittleOfALongText) {
    const auto formula = [&](const std::string& text) {
        return refusal("params.a = '" + text + "'\nwork.flops = 'a'");
    };
    EXPECT_THAT(formula(repeated("(", 200000)), HasSubstr("at most 19999 characters"));
    EXPECT_EQ(formula(repeated("(", 9999) + "1" + repeated(")", 9999)), "accepted");
    EXPECT_THAT(formula(repeated("(", 9999) + "1"), HasSubstr("arenthes"));
    EXPECT_THAT(formula(repeated("1+", 5000) + "b"), HasSubstr("unknown name 'b'"));
    EXPECT_THAT(refusal(repeated("k", 200000) + " = 1"), HasSubstr("choose from title"));
    EXPECT_THAT(refusal("work.flops = 'unheard_of'\n" + numbered("params.p{0} = {1}\n", 3000)),
                HasSubstr("unknown name 'unheard_of'"));
    EXPECT_EQ(shortened("ääääää", 6), "ä...ää");
}

TEST_F(LargeFile, ALongChainOfParametersIsWorkedOutInAnyOrder) {
    const std::string chain = "[params]\n" + numbered("p{0} = 'p{1} + 1'\n", 3000);
    const Experiment experiment = load(chain + "p3000 = 7");
    EXPECT_EQ(Problem(experiment, {{"p3000", 7}}).variables(ElementType::f32).at("p0"), 3007);
    EXPECT_THAT(refusal(chain + "p3000 = 'p0'"), HasSubstr("round in a circle"));
}

TEST_F(LargeFile, ParametersAndPointsHaveLimits) {
    EXPECT_THAT(refusal("[params]\n" + numbered("p{0} = {1}\n", 10001)),
                HasSubstr("more than 10000 parameters"));
    EXPECT_THAT(refusal("params.n = [" + numbered("{0},", 50001) + "]"),
                HasSubstr("more than 100000 points"));
    EXPECT_THAT(refusal("[params]\nn = [" + numbered("{0},", 2000) + "]\n" +
                        numbered("p{0} = {1}\n", 2000)),
                HasSubstr("points times its parameters"));
}

} // namespace
} // namespace ulpbench
