// What every entry in the lists of languages and back ends must satisfy.
#include "core/backends/list/backends.h"
#include "core/base/text.h"
#include "core/engine/engine.h"
#include "core/languages/languages.h"

#include <gmock/gmock.h>

namespace ulpbench {
namespace {

TEST(Languages, EachEndingHasOneLanguage) {
    for (const Language* language : all_languages()) {
        for (const std::string_view ending : language->traits().endings) {
            EXPECT_EQ(language_of("kernel" + std::string(ending)), language) << ending;
        }
    }
    EXPECT_EQ(language_of("KERNEL.CU"), language_of("kernel.cu"));
    EXPECT_EQ(language_of("experiment.toml"), nullptr);
}

TEST(Languages, EachReadsItsOwnSelfTest) {
    for (const Language* language : all_languages()) {
        const std::string text(language->traits().self_test);
        const auto kernels = language->kernels(language->source("add", {{"add", text}}, {}),
                                               engine::source_reader());
        ASSERT_EQ(kernels.size(), 1U) << language->traits().label;
        EXPECT_EQ(kernels[0].name, "add");
        EXPECT_EQ(kernels[0].parameters.size(), 3U);
    }
}

TEST(Languages, EachHasABackEnd) {
    for (const Language* language : all_languages()) {
        const auto takes_it = [&](const BackendTraits& traits) {
            return contains(traits.languages, language);
        };
        EXPECT_TRUE(std::ranges::any_of(all_backends(), takes_it)) << language->traits().label;
    }
}

TEST(Languages, NoneLetsAnOptionThatRunsOrWritesThroughUnasked) {
    for (const Language* language : all_languages()) {
        const HarmlessOptions allowed =
            language->traits().unasked_options.value_or(HarmlessOptions());
        for (const char* line : {"-wrapper ./mark.sh",
                                 "-MD -MF notes.txt",
                                 "@more",
                                 "-B/tmp",
                                 "-specs=s",
                                 "-o out",
                                 "-fplugin=p.so",
                                 "-Wl,-Map=m",
                                 "-Wp,-MD,d",
                                 "-Wa,-al=l",
                                 "-Xclang -load",
                                 "-time=t",
                                 "-U @more",
                                 "-U@more",
                                 "-isystem @more",
                                 "-isystem-after",
                                 "-include-pch p",
                                 "-save-temps",
                                 "-fopt-info-vec=f",
                                 "-fdump-tree-all=f",
                                 "-fmodule-mapper=|p",
                                 "-flto",
                                 "-fuse-ld=l",
                                 "-mllvm",
                                 "-ccbin=p",
                                 "-Xptxas=-o",
                                 "--include-path=/$(p)",
                                 "other.cpp",
                                 "-cl-std=CL1.2\t-load"}) {
            EXPECT_THAT(sort_options(split(line, ' '), allowed).harmless, testing::IsEmpty())
                << language->traits().label;
        }
    }
}

TEST(Languages, TheUsualOptionsNeedNoAsking) {
    for (const auto& [file, line] : Named<std::string>{
             {"k.cpp", "-O2 -Wall -std=c++17 -fno-math-errno -mavx2 -U A -isystem /opt/include"},
             {"k.cl", "-cl-std=CL2.0 -cl-fast-relaxed-math"},
             {"k.cu", "--use_fast_math --maxrregcount=64 -arch=sm_80"}}) {
        const auto allowed = language_of(file)->traits().unasked_options;
        EXPECT_EQ(sort_options(split(line, ' '), allowed.value()).harmless, split(line, ' '));
    }
}

TEST(Backends, AreListedInTheOrderOfTheirNames) {
    ASSERT_EQ(all_backends().size(), names_of(Backend{}).size());
    for (const BackendTraits& traits : all_backends()) {
        EXPECT_EQ(&traits_of(traits.backend), &traits);
        EXPECT_FALSE(traits.languages.empty()) << traits.label;
    }
}

} // namespace
} // namespace ulpbench
