// One small kernel, run through the real program.
#pragma once

#include "core/results/finding_weight.h"
#include "tests/support/run_json.h"

#include <fmt/format.h>

namespace ulpbench {

/// It is `k(x, y)`, and has the index `i`. The body starts on line 2.
struct TrialKernel {
    std::string ending; ///< "cl", "cu", "cpp" or "c".
    std::string body;
    std::string x = "shape = [128], fill = 'uniform(1, 2)'";
    std::string y = "shape = [128]";
    std::string keys = "global = [128]\nlocal = [64]";
    std::string precision = "f32";

    std::vector<std::string> write_to(const Workspace& folder) const {
        const std::string head =
            ending == "cl"   ? "__kernel void k(__global const float* x, __global float* y) {"
                               "const int t = get_local_id(0), i = get_global_id(0);"
            : ending == "cu" ? "__global__ void k(const float* x, float* y) {"
                               "const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;"
                             : "void k(const float* x, float* y) {";
        const bool is_whole = body.find("void k(") != std::string::npos;
        folder.write("k." + ending, is_whole ? body : head + "\n" + body + "\n}\n");
        folder.write("experiment.toml",
                     fmt::format("budget = 0.001\ndata.x = {{ {} }}\n"
                                 "data.y = {{ {}, output = true }}\n"
                                 "[[kernel]]\nsource = 'k.{}'\nentry = 'k'\nargs = ['x', 'y']\n{}",
                                 x, y, ending, ending == "cl" || ending == "cu" ? keys : ""));
        return {"run",         ".",
                "--precision", precision,
                "--device",    ending == "cl" ? pocl_device : ending == "cu" ? "emulator" : "cpu"};
    }

    ProcessResult give_to(const std::vector<std::string>& command,
                          const Workspace& folder = {}) const {
        std::vector<std::string> words = write_to(folder);
        words[0] = command[0];
        words.insert(words.end(), command.begin() + 1, command.end());
        return folder.cli(words);
    }

    /// What another command than `run` says of it.
    Json answer(std::vector<std::string> command, const Workspace& folder = {}) const {
        command.emplace_back("--json");
        const ProcessResult result = give_to(command, folder);
        Json json = Json::parse(result.output);
        json["exit"] = result.exit.code;
        return json;
    }

    Json point() const {
        const Workspace folder;
        std::vector<std::string> words = write_to(folder);
        words.emplace_back("--json");
        return Json::parse(folder.cli(words, {{"OMP_NUM_THREADS", "2"}}).output)["points"].at(0);
    }

    std::string printed() const { return give_to({"run"}).output; }
};

/// It writes 128 floats into a heap block of so many, on line 3.
inline TrialKernel keeping_on_heap(int floats) {
    return {"cpp", fmt::format("#include <vector>\nvoid k(const float* x, float* y) {{"
                               "std::vector<float> kept({});\n"
                               "for (int i = 0; i < 128; ++i) kept[i] = x[i] / 3;\n"
                               "for (int i = 0; i < 128; ++i) y[i] = kept[i % 25]; }}",
                               floats)};
}

inline void expect_clean(const TrialKernel& kernel) {
    const Json point = kernel.point();
    EXPECT_EQ(point["status"], "ok") << kernel.body << point;
    for (const Json& finding : point.value("findings", Json::array())) {
        const FindingCode code =
            from_name<FindingCode>(finding["code"].get<std::string>()).value_or(FindingCode::race);
        EXPECT_NE(weight_of(code), Weight::alarm) << kernel.body << finding;
        EXPECT_NE(code, FindingCode::faults_unchecked) << kernel.body << finding;
    }
}

/// Each as "code:line".
inline std::vector<std::string> findings_of(const Json& point) {
    std::vector<std::string> findings;
    for (const Json& finding : point.value("findings", Json::array())) {
        findings.push_back(
            fmt::format("{}:{}", finding["code"].get<std::string>(), finding.value("line", 0)));
    }
    return findings;
}

} // namespace ulpbench
