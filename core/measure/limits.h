// Refuses what a device cannot do before anything is built or allocated.
#pragma once

#include "core/experiment/plan/call.h"

namespace ulpbench {

/// Each throws `unsupported`, naming the limit.
void require_precision(const DeviceInfo& device, Precision precision);
void require_room(const DeviceInfo& device, const Call& call);

/// Whether a buffer must get its contents back before every call.
bool needs_restoring(const BufferPlan& buffer);

} // namespace ulpbench
