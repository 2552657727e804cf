// Repeats every case that a release recorded, and holds this build to the release's answers.
#include "tests/release/home.h"
#include "tests/release/pattern.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

namespace ulpbench::release {
namespace {

/// Its first line says what the case needs, and each further one is a step.
struct KeptCase {
    std::filesystem::path file;

    std::filesystem::path release() const { return file.parent_path().parent_path(); }
};

std::ostream& operator<<(std::ostream& stream, const KeptCase& kept) {
    return stream << kept.file.string();
}

std::vector<KeptCase> kept_cases() {
    std::vector<KeptCase> cases;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(ULPBENCH_RELEASE_TESTS "/kept")) {
        if (entry.path().extension() == ".jsonl") {
            cases.push_back({entry.path()});
        }
    }
    std::ranges::sort(cases, {}, &KeptCase::file);
    return cases;
}

std::string case_name(const testing::TestParamInfo<KeptCase>& info) {
    std::string name =
        info.param.release().filename().string() + "_" + info.param.file.stem().string();
    std::ranges::replace(name, '.', '_');
    return name;
}

/// The lines of `text`, cut again at each of `separators`.
std::set<std::string> pieces_of(std::string text, std::string_view separators) {
    std::ranges::replace_if(
        text, [&](char letter) { return separators.find(letter) != std::string_view::npos; }, '\n');
    std::istringstream stream(text);
    std::set<std::string> pieces;
    for (std::string piece; std::getline(stream, piece);) {
        pieces.insert(piece);
    }
    return pieces;
}

void expect_pieces(const nlohmann::json& wanted, const Reply& reply, std::string_view separators) {
    const std::set<std::string> found = pieces_of(reply.output, separators);
    for (const std::string& piece : wanted.get<std::vector<std::string>>()) {
        EXPECT_TRUE(found.contains(piece)) << piece << " is not in:\n" << reply.output;
    }
}

void expect_output(const nlohmann::json& step, const Reply& reply) {
    if (step.contains("json")) {
        ASSERT_TRUE(nlohmann::json::accept(reply.output)) << "not one document:\n" << reply.output;
        for (const std::string& line :
             mismatches(step["json"], nlohmann::json::parse(reply.output))) {
            ADD_FAILURE() << line;
        }
    } else if (step.contains("text")) {
        EXPECT_EQ(reply.output, step["text"].get<std::string>());
    } else if (step.contains("lines")) {
        expect_pieces(step["lines"], reply, "");
    } else if (step.contains("words")) {
        expect_pieces(step["words"], reply, " ,{\r");
    }
}

class Release : public testing::TestWithParam<KeptCase> {};

TEST_P(Release, StillHolds) {
    std::ifstream file(GetParam().file);
    std::string line;
    ASSERT_TRUE(std::getline(file, line));
    const auto head = nlohmann::json::parse(line);
    const Home home(GetParam().release(), head.at("machine").get<std::string>());
    ASSERT_EQ(Home(GetParam().release(), "here").run("command -v ulpbench-cli").exit_code, 0);
    if (const Reply probe = home.run(head.at("needs").get<std::string>()); probe.exit_code != 0) {
        GTEST_SKIP() << "This machine does not meet " << head << ". " << probe.errors;
    }
    int steps = 0;
    for (; std::getline(file, line); ++steps) {
        const auto step = nlohmann::json::parse(line);
        const auto command = step.at("command").get<std::string>();
        SCOPED_TRACE(command);
        const Reply reply = home.run(command);
        ASSERT_EQ(reply.exit_code, step.at("exit").get<int>()) << reply.errors << reply.output;
        expect_output(step, reply);
    }
    EXPECT_GT(steps, 0);
}

INSTANTIATE_TEST_SUITE_P(Kept, Release, testing::ValuesIn(kept_cases()), case_name);

} // namespace
} // namespace ulpbench::release
