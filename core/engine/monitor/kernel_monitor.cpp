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

void watch_fence(unsigned spaces, int /*site*/) {
    running_monitor().memory.order().fence(spaces);
}

void watch_release(int /*site*/) {
    running_monitor().memory.order().release();
}

void watch_copy(std::byte* to, std::size_t bytes, int site) {
    running_monitor().memory.start_copy({to, bytes, site});
}

void watch_copy_from(std::byte* from, std::size_t bytes, int site) {
    running_monitor().memory.start_copy({from, bytes, site, true});
}

void watch_group_scope(int /*site*/) {
    running_monitor().memory.narrow_next_atomic();
}

void watch_cached_read(const std::byte* address, int site) {
    running_monitor().memory.read_cached(address, site);
}

void watch_commit(int /*site*/) {
    running_monitor().memory.commit_copies();
}

void watch_wait(long kept, int /*site*/) {
    running_monitor().memory.await_copies(kept);
}

void watch_discard(const void* first, std::size_t bytes, int /*site*/) {
    running_monitor().memory.discard(first, bytes);
}

int watch_operand(const char* deed, long value, int site) {
    FaultLog& log = running_monitor().log;
    const bool is_varied = log.add(FaultKind::undefined_operand, site, [&] {
        return log.who() + " " + fmt::format(fmt::runtime(deed), value);
    });
    return is_varied ? 1 : 0;
}

void watch_dangling(int dangles, int site) {
    FaultLog& log = running_monitor().log;
    if (dangles != 0) {
        log.add(
            FaultKind::undefined_operand, site,
            [&] {
                return log.who() +
                       " keeps a reference to a temporary, which ends with this statement";
            },
            "Keep the value itself.");
        log.prove(FaultKind::undefined_operand, site);
    }
}

void watch_unfollowed(const char* sentence, int site) {
    running_monitor().log.add(FaultKind::unfollowed, site, [&] { return sentence; });
}

void watch_packed_sum(int wraps, int site) {
    if (wraps != 0) {
        watch_unfollowed("A packed sum overflows if its lanes are signed. Whether that is meant, "
                         "as in a hash, cannot be told.",
                         site);
    }
}

} // namespace

std::map<std::string, void*> watch_primitives() {
    return {{"ulpbench_watch_integer", reinterpret_cast<void*>(watch_integer)},
            {"ulpbench_watch_shift", reinterpret_cast<void*>(watch_shift)},
            {"ulpbench_watch_conversion", reinterpret_cast<void*>(watch_conversion)},
            {"ulpbench_watch_absent_lane", reinterpret_cast<void*>(watch_absent_lane)},
            {"ulpbench_watch_fence", reinterpret_cast<void*>(watch_fence)},
            {"ulpbench_watch_release", reinterpret_cast<void*>(watch_release)},
            {"ulpbench_watch_copy", reinterpret_cast<void*>(watch_copy)},
            {"ulpbench_watch_copy_from", reinterpret_cast<void*>(watch_copy_from)},
            {"ulpbench_watch_group_scope", reinterpret_cast<void*>(watch_group_scope)},
            {"ulpbench_watch_cached_read", reinterpret_cast<void*>(watch_cached_read)},
            {"ulpbench_watch_commit", reinterpret_cast<void*>(watch_commit)},
            {"ulpbench_watch_wait", reinterpret_cast<void*>(watch_wait)},
            {"ulpbench_watch_discard", reinterpret_cast<void*>(watch_discard)},
            {"ulpbench_watch_packed_sum", reinterpret_cast<void*>(watch_packed_sum)},
            {"ulpbench_watch_dangling", reinterpret_cast<void*>(watch_dangling)},
            {"ulpbench_watch_operand", reinterpret_cast<void*>(watch_operand)},
            {"ulpbench_watch_unfollowed", reinterpret_cast<void*>(watch_unfollowed)},
            {"ulpbench_watch_synchronisation", reinterpret_cast<void*>(watch_synchronisation)}};
}

} // namespace ulpbench::engine
