#include "core/base/paths.h"
#include "core/experiment/authoring/editing.h"
#include "core/experiment/authoring/form.h"
#include "core/experiment/file/load.h"
#include "tests/support/workspace.h"

#include <gmock/gmock.h>

namespace ulpbench {
namespace {

std::string with_value(const std::string& text, const std::vector<std::string>& path,
                       const std::string& key, const std::string& typed) {
    return set_form_value(text, "e.toml", path, key, typed);
}

TEST(Form, ReplacesOneValueAndKeepsTheRest) {
    EXPECT_EQ(with_value("title = 'µ' # é\nseed = 1", {}, "seed", "7"),
              "title = 'µ' # é\nseed = 7");
    EXPECT_EQ(with_value("title = 'µ' # é\n", {}, "title", R"(a "b" \)"),
              "title = \"a \\\"b\\\" \\\\\" # é\n");
    EXPECT_EQ(with_value("title = 'x'", {}, "title", "12"), "title = \"12\"");
    EXPECT_EQ(with_value("[data]\nx = { fill = 'µµ', shape = [4] }", {"data", "x"}, "shape",
                         "min(n, 3), 2"),
              "[data]\nx = { fill = 'µµ', shape = [\"min(n, 3)\", 2] }");
    EXPECT_EQ(with_value("[[kernel]]\nlocal = [1]\n[[kernel]]\nlocal = [2, 3]\n", {"kernel", "1"},
                         "local", "[64]"),
              "[[kernel]]\nlocal = [1]\n[[kernel]]\nlocal = [64]\n");
    EXPECT_EQ(with_value("[params]\nn = [\n  1, # one\n  2, # two\n]", {"params"}, "n", "3, 4, 5"),
              "[params]\nn = [\n  3, # one\n  4, 5, # two\n]");
    EXPECT_EQ(with_value("[params]\nn = 4\n", {"params"}, "n", "4, 8"), "[params]\nn = [4, 8]\n");
    EXPECT_EQ(with_value("[params]\nm = 4\n", {"params"}, "m", "2 * n"),
              "[params]\nm = \"2 * n\"\n");
}

TEST(Form, AddsAndRemovesKeysInEveryKindOfTable) {
    const std::vector<std::string> x{"data", "x"};
    EXPECT_EQ(with_value("[data.x]\nshape = [4] # four\n\n[work]\n", x, "output", "true"),
              "[data.x]\nshape = [4] # four\noutput = true\n\n[work]\n");
    EXPECT_EQ(with_value("[data]\nx = { shape = [4] }\n", x, "fill", "i"),
              "[data]\nx = { shape = [4], fill = \"i\" }\n");
    EXPECT_EQ(with_value("[data]\nx.shape = [4]", x, "fill", "i"),
              "[data]\nx.shape = [4]\nx.fill = \"i\"");
    EXPECT_EQ(with_value("[work]\n", {"work"}, "flops", "2"), "[work]\nflops = 2\n");
    EXPECT_EQ(with_value("[work]\n", {}, "seed", "2"), "seed = 2\n[work]\n");
    EXPECT_EQ(with_value("[data.x]\nfill = 'i'\ntype = 'f32' # why\n", x, "fill", ""),
              "[data.x]\ntype = 'f32' # why\n");
    EXPECT_EQ(with_value("[data.x]\ntype = 'f32' # why\n", x, "type", " "), "[data.x]\n# why\n");
}

TEST(Form, RemovesAKeyOfAnInlineTable) {
    const std::string text = "x = { a = [1, 2], b = 'c, d', e = 3 }";
    EXPECT_EQ(with_value(text, {"x"}, "a", ""), "x = { b = 'c, d', e = 3 }");
    EXPECT_EQ(with_value(text, {"x"}, "b", ""), "x = { a = [1, 2], e = 3 }");
    EXPECT_THAT(with_value(text, {"x"}, "e", ""), testing::ContainsRegex("'c, d' ?}$"));
}

TEST(Form, RefusesWhatItCannotWrite) {
    EXPECT_THROW(with_value("[params]\nn = [1]", {"params"}, "n", "1,000"), Error);
    EXPECT_THROW(with_value("[[kernel]]\na = 1", {"kernel", "1"}, "a", "2"), Error);
    EXPECT_THROW(read_form("a = ", "e.toml"), Error);
}

TEST(Form, RetypingEveryFieldOfEveryExampleChangesNoValue) {
    const auto values_in = [](const std::string& text) {
        std::vector<std::string> values;
        for (const FormSection& section : read_form(text, "e.toml")) {
            for (const FormField& field : section.fields) {
                values.push_back(section.title + " " + field.key + " " + field.value);
            }
        }
        return values;
    };
    for (const Example& example : bundled_examples()) {
        const std::string before = read_editable(example.file);
        std::string text = before;
        for (const FormSection& section : read_form(before, "e.toml")) {
            for (const FormField& field : section.fields) {
                text = with_value(text, section.path, field.key,
                                  field.value.empty() ? "" : field.value + " ");
            }
        }
        EXPECT_EQ(values_in(text), values_in(before)) << example.name;
        EXPECT_EQ(std::ranges::count(text, '#'), std::ranges::count(before, '#')) << example.name;
        EXPECT_NO_THROW(load_experiment(example.file, {{"experiment.toml", text}})) << example.name;
    }
}

TEST(Editing, KeepsUnsavedTextApartForEachExperiment) {
    const SourceFiles edits{{"a.cl", ""}, {"../b/c.h", "\xE9\n"}};
    keep_edits("/one/experiment.toml", edits);
    EXPECT_EQ(kept_edits("/one/experiment.toml"), edits);
    EXPECT_TRUE(kept_edits("/two/experiment.toml").empty());
    keep_edits("/one/experiment.toml", {{"a.cl", "x"}});
    EXPECT_EQ(kept_edits("/one/experiment.toml"), (SourceFiles{{"a.cl", "x"}}));
}

TEST(Editing, KeptTextIsPrivateAndKnowsWhenItsFileHasChanged) {
    namespace fs = std::filesystem;
    const Workspace workspace;
    const Path file = workspace.write("experiment.toml", "");
    const Path source = workspace.write("a.cl", "saved");
    keep_edits(file, {{"a.cl", "mine"}, {"gone.cl", "mine"}});
    EXPECT_EQ(fs::status(data_folder()).permissions(), fs::perms::owner_all);
    EXPECT_TRUE(outdated_edits(file).empty());
    fs::last_write_time(source, fs::last_write_time(source) + std::chrono::hours(1));
    EXPECT_EQ(outdated_edits(file), std::vector<std::string>{"a.cl"});
}

TEST(Editing, CopiesAnExampleWithItsEditsAndReplacesNothing) {
    const Workspace workspace;
    const Path original = locate_experiment("matmul");
    const Path copy =
        copy_experiment(original, {{"naive.cl", "// mine"}}, workspace.path() / "mine");
    EXPECT_TRUE(is_bundled_example(original));
    EXPECT_FALSE(is_bundled_example(copy));
    EXPECT_EQ(load_experiment(copy)->snapshot.files.at("naive.cl"), "// mine");
    EXPECT_THROW(copy_experiment(original, {}, workspace.path() / "mine"), Error);
    EXPECT_THROW(copy_experiment(copy, {}, workspace.path() / "mine" / "inner"), Error);
    EXPECT_THROW(copy_experiment(copy, {{"../x.h", ""}}, workspace.path() / "other"), Error);
}

} // namespace
} // namespace ulpbench
