// One kernel in a folder of its own, run by the real program.
#pragma once

#include "tests/support/run_json.h"

#include <fmt/format.h>

namespace ulpbench {

/// `x` is 100 numbers from 1 to 2, and `y` is as long.
constexpr const char* usual_data = R"(x = { shape = ["n"], fill = 'uniform(1, 2)' }
y = { shape = ["n"], output = true })";

struct OneKernel {
    std::string file;
    std::string text;
    std::string keys; ///< Of the kernel, and any tables after it.
    std::string data = usual_data;
    std::string n = "100";

    void write(const Workspace& folder) const {
        folder.write(file, text);
        folder.write(
            "experiment.toml",
            fmt::format(
                "budget = 0.01\n[params]\nn = {}\n[data]\n{}\n[[kernel]]\nsource = '{}'\n{}\n", n,
                data, file, keys));
    }

    /// The f64 points come first.
    Json points(std::vector<std::string> flags) const {
        const Workspace folder;
        write(folder);
        flags.insert(flags.begin(), ".");
        const Json run = run_json(folder, flags);
        return run.contains("points") ? run["points"] : Json::array({run});
    }

    Json f32_point(std::vector<std::string> flags) const {
        flags.insert(flags.end(), {"--precision", "f32"});
        return points(flags).at(0);
    }
};

/// "LINE: message" of the first finding of that code; empty if there is none.
inline std::string finding_of(const Json& point, std::string_view code) {
    for (const Json& finding : point.value("findings", Json::array())) {
        if (finding["code"] == code) {
            return fmt::format("{}: {}", finding.value("line", 0),
                               finding["message"].get<std::string>());
        }
    }
    return {};
}

inline void expect_clean(const Json& points, std::size_t count) {
    EXPECT_EQ(points.size(), count);
    for (const Json& point : points) {
        ASSERT_EQ(point.value("status", ""), "ok") << point;
        for (const char* code : {"race", "inactive_lane", "unwritten_read", "out_of_bounds",
                                 "integer_overflow", "bad_shift", "undefined_operand",
                                 "faults_unchecked", "not_widened", "depends_on_lanes"}) {
            EXPECT_EQ(finding_of(point, code), "");
        }
    }
}

} // namespace ulpbench
