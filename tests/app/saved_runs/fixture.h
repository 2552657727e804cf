// A small experiment with a data file, and the real command line to measure it with.
#pragma once

#include "tests/support/workspace.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace ulpbench {

using nlohmann::json;
using testing::HasSubstr;

class SavedRuns : public testing::Test {
protected:
    SavedRuns() { write_experiment("y[i] = x[i] / 3;"); }

    /// `body` is that of a loop over i; `kernel_keys` are further lines of the kernel's table.
    void write_experiment(const std::string& body, const std::string& kernel_keys = "") const {
        space.write("thirds/x.csv", "1\n2\n3\n4\n");
        space.write("thirds/third.cpp", "void third(int n, const real* x, real* y) {\n"
                                        "for (int i = 0; i < 4; ++i) {\n" +
                                            body + "\n}}\n");
        space.write("thirds/experiment.toml", R"(title = "Thirds"
budget = 0.005
precisions = ["f32"]
params.n = [1, 2]
data.x = { file = "x.csv" }
data.y = { shape = [4], output = true, expected = [0.333333333333, 0.666666666667, 1, 1.333333333333] }
work = { flops = 4, bytes = 32 }
[[kernel]]
name = "plain"
source = "third.cpp"
entry = "third"
args = ["n", "x", "y"]
)" + kernel_keys);
    }

    json ask(std::vector<std::string> words, int exit_code = 0) const {
        words.emplace_back("--json");
        const ProcessResult result = space.cli(words);
        EXPECT_EQ(result.exit.code, exit_code) << result.errors;
        return json::parse(result.output);
    }

    std::string refusal(const std::vector<std::string>& words, int exit_code = 2) const {
        return ask(words, exit_code).at("error").at("message");
    }

    static json column(const json& rows, const std::string& key) {
        json values = json::array();
        for (const json& row : rows) {
            values.push_back(row.value(key, json()));
        }
        return values;
    }

    Workspace space;
};

} // namespace ulpbench
