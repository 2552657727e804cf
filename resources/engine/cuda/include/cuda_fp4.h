// The Toolkit's 4-bit floats, which would otherwise find the Toolkit's wider ones first.
#pragma once

#include <cuda_fp6.h>

#include_next <cuda_fp4.h>
