// Catches kernels that write too little, too much or in the wrong place.
#pragma once

#include "core/backends/device_call.h"

namespace ulpbench {

/// The two calls whose outputs are checked: one before the timing and one after it.
enum class CheckedCall { first, last };

/// What an output with no contents holds before that call.
Array marked(ElementType type, const Shape& shape, CheckedCall call);

/// Whether some element may not have been written. It may also be a true value.
bool holds_marker(const Array& output, CheckedCall call);

/// `unwritten`, from an output as each of the two calls left it.
std::optional<Finding> find_unwritten(const std::string& name, const Array& first,
                                      const Array& last);

/// `varies_between_runs`, for an output that differs between the two calls.
Finding describe_variation(const Data& data, const Array& first, const Array& last);

/// How many elements have the same bits in both.
std::size_t count_equal(const Array& one, const Array& other);

void fill_guard_zones(DeviceCall& bound);
std::vector<Finding> find_overruns(DeviceCall& bound);

/// `input_modified`, for each input in that buffer that no longer is as in `initial`.
std::vector<Finding> find_modified_inputs(DeviceCall& bound, std::size_t buffer,
                                          const Array& initial);

} // namespace ulpbench
