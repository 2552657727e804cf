// The worker's side of a probe: it loads one library, asks it a question, and prints the answers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ulpbench::doctor {

/// As the worker's first argument. The probe's name follows: "library NAME", "toolkit STEM",
/// "opencl", "cuda" or "nvrtc".
constexpr std::string_view probe_flag = "--probe";

/// Begins each line "KEY VALUE" of the answer, since drivers print lines of their own.
constexpr std::string_view probe_mark = "ulpbench-probe ";

/// Ends the process without running a driver's exit handlers.
[[noreturn]] void answer_probe(const std::vector<std::string>& words);

} // namespace ulpbench::doctor
