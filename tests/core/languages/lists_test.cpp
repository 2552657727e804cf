// What every entry in the lists of languages and back ends must satisfy.
#include "core/backends/list/backends.h"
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

TEST(Backends, AreListedInTheOrderOfTheirNames) {
    ASSERT_EQ(all_backends().size(), names_of(Backend{}).size());
    for (const BackendTraits& traits : all_backends()) {
        EXPECT_EQ(&traits_of(traits.backend), &traits);
        EXPECT_FALSE(traits.languages.empty()) << traits.label;
    }
}

} // namespace
} // namespace ulpbench
