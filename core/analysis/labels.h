// What a run's devices and verdicts are called for people, and how its points relate.
#pragma once

#include "core/results/run.h"

namespace ulpbench {

/// Such as "CPU", "OpenCL" or "CUDA".
std::string_view backend_label(Backend backend);

/// Short enough for a legend: "H100 CUDA", "EPYC 9R14 CPU", "PoCL".
std::string device_label(const DeviceInfo& device);
/// The same, with the id added where two of the run's devices would read alike.
std::string device_label(const Run& run, const std::string& id);

/// Null if the run has no such point.
const Point* find_point(const Run& run, const PointKey& key);

/// The point of `other` with this kernel, precision and parameters, on a device of the same back
/// end and name. Null if there is none.
const Point* find_matching_point(const Run& run, const Point& point, const Run& other);

/// "tuned f32 n=1000 on H100 CUDA".
std::string point_label(const Run& run, const PointKey& key);

/// Only as much of that as tells it from the run's other series: "f32", or "tuned in f32".
std::string short_label(const Run& run, const PointKey& key);

/// " at n=1000", for the parameters that the run sweeps; else empty.
std::string at_swept_params(const Run& run, const PointKey& key);

/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& parts);

/// How a verdict or a sentence should strike the reader.
enum class Tone { problem, warning, good, lesson, neutral };

/// "ok", "ok, with warnings", "build error", "inaccurate, as expected".
std::string status_label(const Point& point);
std::string_view status_meaning(Status status);
Tone status_tone(const Point& point);

/// " (f32 arithmetic)" for a point whose type is only stored, to stand beside its digits; else
/// empty.
std::string arithmetic_label(const Point& point);

/// "the written reference", "the widened source of tuned".
std::string reference_label(const OutputErrors& output);

/// The first line of a message, cut to a length that suits a sentence or a tooltip.
std::string first_line(std::string_view message);

/// Whether a point's time may be quoted as a result: it has one, and did not fail.
bool has_usable_time(const Point& point);

} // namespace ulpbench
