// Runs the real program, and reads its points.
#pragma once

#include "core/results/json.h"
#include "tests/support/workspace.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace ulpbench {

constexpr const char* pocl_device = "opencl:portable";

inline Json run_json(const Workspace& folder, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"run", "--json"});
    return Json::parse(folder.cli(arguments).output);
}

inline bool has_cuda_device() {
    static const bool found =
        Workspace().cli({"devices", "--json"}).output.find("\"cuda:0\"") != std::string::npos;
    return found;
}

/// Each point passed, and every element of it was held to a widened reference.
inline void expect_all_ok(const Json& run, std::size_t least_points) {
    ASSERT_TRUE(run.contains("points")) << run;
    EXPECT_GE(run["points"].size(), least_points);
    for (const Json& point : run["points"]) {
        ASSERT_EQ(point["status"], "ok") << point;
        for (const Json& output : point["outputs"]) {
            EXPECT_EQ(output["reference"], "widened") << point;
            EXPECT_EQ(output["checked"], output["elements"]) << point;
        }
    }
}

} // namespace ulpbench
