// What the engine tells of a kernel that it runs under watch, and how such a run can be varied.
#pragma once

#include "core/results/inspection.h"

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace ulpbench::engine {

struct SourceLine {
    std::string file;
    int line = 0;

    auto operator<=>(const SourceLine&) const = default;
};

enum class Watch {
    nothing,
    memory_and_integers,
    everything, ///< Also each floating-point result.
    /// Only comparisons, and roundings to integers. A wide run records their outcomes, and a run as
    /// written is made to follow them.
    decisions,
};

enum class FaultKind {
    write_outside,
    read_outside,
    unwritten_read,
    race,
    race_between_groups,
    divergent_barrier,
    inactive_lane,
    overflow,
    pole, ///< A division by zero, or the like.
    underflow,
    nan_made,
    bad_conversion, ///< From a float to an integer type that cannot hold it.
    integer_overflow,
    bad_shift,
    undefined_operand, ///< The language defines no result of a built-in for it.
    unfollowed,        ///< No fault, but something among whose parts none would be seen.
    tie,               ///< A decision went the other way, and was within rounding of doing so.
    other_decision,    ///< It went the other way, and was not close.
    input_write,       ///< No fault in itself: the line for one that the host can see.
    scratch_read,      ///< Likewise: a read of scratch that still holds its zeros.
};

struct FaultPlace {
    FaultKind kind = FaultKind::race;
    SourceLine source;

    auto operator<=>(const FaultPlace&) const = default;
};

/// All that happened of one kind on one line.
struct Fault {
    FaultPlace place;
    std::string first; ///< "-inf - (-inf) made NaN in work-item 3 of group 0".
    std::size_t count = 0;
    bool is_proven = false; ///< No varied run can show it harmless, as with a race of two writes.
    /// A rounding to an integer misses by more than one, or its operand is too coarse for integers.
    bool is_far = false;
    bool is_unguarded = false; ///< A write misses an array of the kernel's own, which is no buffer.
    std::string_view advice{}; ///< A literal, where the usual advice for its kind would mislead.
};

/// Gives another result where a fault happens, to learn whether an output depends on it. A read or
/// a shuffle gives `filler` bytes, a NaN or a value out of range becomes
/// finite and not zero, and a shift wraps its distance.
struct Variation {
    std::function<bool(const FaultPlace&)> applies;
    std::uint8_t filler = 0;
};

struct WatchedBuffer {
    enum class Contents { given, none, zeros };

    std::string name;
    std::span<const std::byte> memory;
    std::size_t element_bytes = 1;
    Contents contents = Contents::given;
    bool writable = false;
};

struct Decision {
    std::uint64_t outcome = 0;
    int line = 0;
};

/// Under watch a kernel runs on one core, and an access out of bounds never happens: a read gives
/// zeros.
class Monitor {
public:
    virtual ~Monitor() = default;

    /// Forgets the faults and all that was written. A varied run looks for no races.
    virtual void start(const std::vector<WatchedBuffer>& buffers, Variation variation) = 0;
    virtual void end_launch() = 0;

    /// In the order in which they first happened.
    virtual std::vector<Fault> faults() const = 0;

    /// For a buffer with no given contents, the bytes that nothing wrote. Empty if the kernel
    /// counts on its first zeros, as it does when it adds to them.
    virtual std::vector<bool> never_written(std::size_t buffer) const = 0;

    virtual std::vector<Decision>& decisions() = 0;

    /// From now on, keeps account of how each buffer and local array is used.
    virtual void log_uses() = 0;
    /// With only its lists of arrays filled in.
    virtual Accesses uses() const = 0;
};

} // namespace ulpbench::engine
