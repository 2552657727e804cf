// Headers are inlined, and errors keep the user's file, line and column.
#include "core/base/error.h"
#include "core/source/diagnostics.h"
#include "core/source/includes.h"
#include "tests/core/source/sources.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::string first_error_place(const KernelSource& source, Precision precision) {
    std::string log = compiler_log(source, precision);
    for (const Diagnostic& found : parse_diagnostics(log, source.files)) {
        if (found.severity == Severity::error) {
            return found.file + ":" + std::to_string(found.line) + ":" +
                   std::to_string(found.column);
        }
    }
    return log;
}

TEST(Includes, AreFoundBesideTheFileAndThenInFolders) {
    const SourceFiles disk{
        {"src/k.cu",
         "#include \"a.h\"\n# include <lib/b.h>\n#include <stdio.h>\n// #include \"no.h\""},
        {"src/a.h", "#include \"../src/a.h\"\n#include \"..\\top.h\""},
        {"top.h", ""},
        {"inc/a.h", ""},
        {"inc/lib/b.h", ""},
        {"src/no.h", ""}};
    const SourceFiles found = collect_sources("src/k.cu", {"inc"}, [&](const std::string& path) {
        return disk.contains(path) ? std::optional(disk.at(path)) : std::nullopt;
    });
    using testing::Key;
    EXPECT_THAT(found, testing::ElementsAre(Key("inc/lib/b.h"), Key("src/a.h"), Key("src/k.cu"),
                                            Key("top.h")));
}

TEST(Macros, ThatNeverEndAreRefused) {
    std::string text = "#define M40 +1\n";
    for (int level = 0; level < 40; ++level) {
        text += fmt::format("#define M{0} M{1} M{1}\n", level, level + 1);
    }
    const KernelSource source = source_of("k.cpp", text + "void k(float* y) { *y = M0; }");
    EXPECT_THAT([&] { prepared_at(source, Precision::f32); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("more than a million times")));
}

TEST(Includes, GuardsAndBranchesKeepTheirMeaning) {
    KernelSource source = source_of("k.cl", R"(#ifdef NEVER
#include "once.h"
#endif
#include "once.h"
#include "once.h"
#define NAME first
#include "table.h"
#undef NAME
#define NAME second
#include "table.h"
kernel void k(global real* x) { x[0] = one() + two() + first() + second() + oops; })");
    source.files["once.h"] = "#pragma once\n#include \"guard.h\"\nint one(void) { return 1; }";
    source.files["guard.h"] =
        "#ifndef G\n#define G\n#include \"once.h\"\nint two(void) { return 2; }\n#endif";
    source.files["table.h"] = "int NAME(void) { return 3; }";
    EXPECT_EQ(first_error_place(source, Precision::f32), "k.cl:11:77");
}

TEST(Includes, NamedByAMacroOrOnlyTestedForAreCollected) {
    const SourceFiles disk{{"k.cpp", "#define H \"a.h\"\n#include H\n#include QUOTED(b.h)\n"
                                     "#include GIVEN\n#if __has_include(<d.h>)\n#endif"},
                           {"a.h", ""},
                           {"b.h", ""},
                           {"c.h", ""},
                           {"d.h", ""},
                           {"e.h", ""}};
    const auto read = [&](const std::string& path) {
        return disk.contains(path) ? std::optional(disk.at(path)) : std::nullopt;
    };
    using testing::Key;
    EXPECT_THAT(collect_sources("k.cpp", {}, read, {"\"c.h\""}),
                testing::ElementsAre(Key("a.h"), Key("b.h"), Key("c.h"), Key("d.h"), Key("k.cpp")));
}

TEST(Includes, NamedByAMacroAreInlinedAndRewritten) {
    KernelSource source = source_of("k.cpp", R"(#define QUOTED(name) #name
#include QUOTED(a.h)
#if !__has_include("b.h") || __has_include("none.h")
#error wrong branch
#endif
void k(float* x) { static_assert(sizeof(Number) == 8); })");
    source.files["a.h"] = "#include NEXT";
    source.files["b.h"] = "typedef float Number;";
    source.defines = {{"NEXT", "\"b.h\""}};
    EXPECT_EQ(compiler_log(source, Precision::f64), "");
}

TEST(Places, SurviveRewritingTabsAndComments) {
    const std::string body =
        "/* caf\xE9\n */ void k(float* x) {\n\tfloat a = 1.0f, b = (float)oops;\n}";
    for (const Precision precision : {Precision::f32, Precision::f64}) {
        EXPECT_EQ(first_error_place(source_of("my k.cpp", "\n" + body), precision),
                  "my k.cpp:4:29");
        if (has_nvrtc()) {
            EXPECT_EQ(first_error_place(source_of("k (2).cu", "__global__\n" + body), precision),
                      "k (2).cu:4:29");
        }
    }
}

TEST(Diagnostics, ReadsEachCompilersLayout) {
    const auto found = parse_diagnostics("error: a.cl:3:6 <Spelling=a.cl:1:9>: bad: worse\n"
                                         "a.cl:4:1: warning: unused\n"
                                         "a.cpp:2:10: fatal error: x.h: No such file\n"
                                         "    2 | puts(\"a.c:1:1: error: no\");\n"
                                         "a.cu(2): warning #177-D: idle\n"
                                         "collect2: error: ld returned 1\n",
                                         {{"a.cu", "\n   int x;"}});
    std::vector<std::string> lines;
    lines.reserve(found.size());
    for (const Diagnostic& diagnostic : found) {
        lines.push_back(diagnostic.describe());
    }
    EXPECT_THAT(lines, testing::ElementsAre("a.cl:3:6: bad: worse", "a.cl:4:1: unused",
                                            "a.cpp:2:10: x.h: No such file", "a.cu:2:4: idle",
                                            "ld returned 1"));
}

TEST(Places, ALogThatIgnoresLineDirectivesGetsTheirPlaces) {
    EXPECT_EQ(with_directed_places("<kernel>:4:8: error: x\n", "prelude\n#line 7 \"a b.cl\"\n;\nx"),
              "a b.cl:8:8: error: x\n");
}

TEST(Limits, MacrosThatMultiplyAreRefused) {
    std::string text = "#define M0 x x\n";
    for (int level = 1; level < 40; ++level) {
        const std::string inner = " M" + std::to_string(level - 1);
        text += "#define M" + std::to_string(level) + inner + inner + "\n";
    }
    EXPECT_THROW(prepared_at(source_of("k.cl", text + "M39"), Precision::f32), Error);
}

TEST(Limits, EveryTruncationOfASourceIsLeftToTheCompiler) {
    const std::string text = R"x(#define CAT(a, ...) a##__VA_ARGS__ #a
#if defined(A) || (2 > 1 ? 1 / 0 : -1)
#endif
namespace n { template <class T, int N = (1 > 2)> struct S : B<T> { S() : x{1} {} T operator()(); }; }
using namespace std; union U { float f; }; enum { a = 1, }; const char* s = R"(")" "\"";
extern "C" __global__ void k(float* x) { x[0] = CAT(1, .1f) * (float)0.1 + *(float*)x; })x";
    for (std::size_t length = 0; length <= text.size(); length += 3) {
        for (const Precision precision : {Precision::f32, Precision::f64}) {
            EXPECT_THAT(prepared_at(source_of("k.cu", text.substr(0, length)), precision).text,
                        testing::HasSubstr("REAL_BYTES"));
        }
    }
}

} // namespace
} // namespace ulpbench
