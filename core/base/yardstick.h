// Whether the core is shared just now. A neighbour on the same core, which a virtual machine cannot
// see, slows a kernel so evenly that its own samples show nothing.
#pragma once

namespace ulpbench {

/// The seconds that a fixed loop of a few microseconds takes. It touches no memory.
double time_yardstick();

} // namespace ulpbench
