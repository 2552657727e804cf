#include "core/engine/monitor/kernel_monitor.h"

#include "core/engine/runtime/group.h"

#include <fmt/format.h>

namespace ulpbench::engine {
namespace {

KernelMonitor& running_monitor() {
    return *this_thread().group->context().monitor;
}

void watch_integer(int sign, int bits, std::int64_t left, std::int64_t right, int site) {
    running_monitor().arithmetic.check_integer(static_cast<char>(sign), bits, left, right, site);
}

int watch_shift(int bits, std::int64_t value, std::int64_t distance, int site) {
    return running_monitor().arithmetic.check_shift(bits, value, distance, site) ? 1 : 0;
}

int watch_conversion(int format, std::uint64_t float_bits, int bits, int is_signed, int site) {
    const double value = static_cast<Format>(format) == Format::f32
                             ? std::bit_cast<float>(static_cast<std::uint32_t>(float_bits))
                         : static_cast<Format>(format) == Format::f64
                             ? std::bit_cast<double>(float_bits)
                             : static_cast<double>(extended<Format::f16>(float_bits));
    return running_monitor().arithmetic.check_conversion(value, bits, is_signed != 0, site) ? 1 : 0;
}

int watch_absent_lane(unsigned lane, int site) {
    FaultLog& log = running_monitor().log;
    const bool is_varied = log.add(FaultKind::inactive_lane, site, [&] {
        return fmt::format("{} takes a value from lane {}, which has no part in this shuffle",
                           log.who(), lane);
    });
    return is_varied ? log.filler() : 0;
}

void watch_synchronisation(int /*site*/) {
    running_monitor().memory.synchronise();
}

} // namespace

std::map<std::string, void*> watch_primitives() {
    return {{"ulpbench_watch_integer", reinterpret_cast<void*>(watch_integer)},
            {"ulpbench_watch_shift", reinterpret_cast<void*>(watch_shift)},
            {"ulpbench_watch_conversion", reinterpret_cast<void*>(watch_conversion)},
            {"ulpbench_watch_absent_lane", reinterpret_cast<void*>(watch_absent_lane)},
            {"ulpbench_watch_synchronisation", reinterpret_cast<void*>(watch_synchronisation)}};
}

} // namespace ulpbench::engine
