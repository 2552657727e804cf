// The vectors of OpenCL C and of the host's SIMD instructions.
#pragma once

namespace ulpbench {

template <class T, int lanes>
using Vector = T __attribute__((ext_vector_type(lanes)));

} // namespace ulpbench
