// All that the statements of `ptx_body` call.
#pragma once

#include "ptx_bits.h"
#include "ptx_convert.h"
#include "ptx_float.h"
#include "ptx_integer.h"
#include "ptx_matrix.h"
#include "ptx_memory.h"
#include "ptx_threads.h"
