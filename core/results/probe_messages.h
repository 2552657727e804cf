// What the doctor and a worker that probes one library say to each other.
#pragma once

#include <string_view>

namespace ulpbench::doctor {

/// As the worker's first argument. The probe's name follows: "library NAME", "toolkit STEM",
/// "opencl", "cuda" or "nvrtc".
constexpr std::string_view probe_flag = "--probe";

/// Begins each line "KEY VALUE" of the answer, since drivers print lines of their own.
constexpr std::string_view probe_mark = "ulpbench-probe ";

} // namespace ulpbench::doctor
