// All that NVRTC has built in, for Clang to read before a kernel's text.
//
// Overloads have NVRTC's very signatures, so that a call picks the same one and a kernel can add
// its own. Some are templates of nothing (`template <class = void>`) only so that Clang does not
// instantiate what they call for a kernel that never uses them.
#pragma once
#pragma clang system_header

// NVRTC's -default-device. It is left open, so it holds for the kernel too.
#pragma clang force_cuda_host_device begin

#include "../primitives.h"

#include "dialect.h"

#include "atomics.h"
#include "integers.h"
#include "intrinsics.h"
#include "library.h"
#include "maths.h"
#include "memory.h"
#include "runtime.h"
#include "simd.h"
#include "threads.h"
#include "vectors.h"
#include "warp.h"

// The Toolkit's headers use NV_IF_TARGET without including it.
#if __has_include(<nv/target>)
#include <nv/target>
#endif
