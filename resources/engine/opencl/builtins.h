// All that the bodies of OpenCL's built-ins call. See core/engine/support/opencl_bodies.cpp.
#pragma once

#include "atomics.h"
#include "collectives.h"
#include "geometry.h"
#include "images.h"
#include "integers.h"
#include "maths.h"
#include "work_items.h"
