// Makes each read and write of a watched kernel, and checks its bounds, that the memory has been
// written, and that it does not race.
#pragma once

#include "core/engine/monitor/async_copies.h"
#include "core/engine/monitor/fault_log.h"
#include "core/engine/monitor/races.h"
#include "core/engine/monitor/racy_reads.h"
#include "core/engine/monitor/use_log.h"

#include <set>

namespace ulpbench::engine {

/// What the code says of one access.
struct Access {
    int site = 0;
    /// Set where the access is into a variable of known size, which then starts at the base.
    std::optional<Region> variable;
    bool is_private = false;
    bool must_stay_in_base = false; ///< Otherwise the base may itself have strayed.
    bool is_volatile = false;
    bool polls = false;        ///< It is volatile, and decides whether a loop goes on.
    bool is_tentative = false; ///< An atomic on the same address follows, and settles the matter.
};

class MemoryWatch {
public:
    MemoryWatch(FaultLog& log, Dialect dialect) : log_(log), dialect_(dialect) {}

    /// Keeps it for as long as the code lives.
    Access* keep(Access access) { return &accesses_.emplace_back(std::move(access)); }
    /// A variable that lives in registers. Returns its number, which is never 0.
    unsigned add_variable(std::string name);

    void start(const std::vector<WatchedBuffer>& buffers);
    Regions& regions() { return regions_; }
    AccessOrder& order() { return races_.order(); }
    std::vector<bool> never_written(std::size_t buffer) const;

    /// Returns where to read instead. `base` is the pointer from which the address was worked out.
    const std::byte* read(Access& access, const std::byte* address, const void* base,
                          std::size_t bytes);
    void write(Access& access, std::byte* address, const void* base, const std::byte* value,
               std::size_t bytes);
    void fill(Access& access, std::byte* address, const void* base, int value, std::size_t bytes);
    /// Before a `memcpy`. Clang also assigns a struct to itself with one.
    void check_overlap(const Access& access, const void* to, const void* from, std::size_t bytes);

    /// The accesses that follow, at this address, are one atomic operation.
    void begin_atomic(const void* address, bool result_is_used);
    void narrow_next_atomic() { is_next_atomic_narrow_ = true; }
    void synchronise();
    void read_cached(const std::byte* address, int site);

    /// These bytes have just been copied, but a device would have them only after `await_copies`.
    void start_copy(AsyncCopies::Copy copy);
    void commit_copies() { copies_.commit(); }
    void await_copies(long kept);

    /// Memory that holds nothing yet.
    void make_fresh(void* address, std::size_t bytes);
    void allocated(void* address, std::size_t bytes);
    void discard(const void* address, std::size_t bytes);
    /// Returns what to free instead: null if the block is kept for now, and `release` ends it.
    void* freed(void* address, void (*release)(void*));
    /// What was asked for, where the allocator would tell what it gave.
    std::size_t size_of_block(void* address);

    /// What the bytes of a variable are before it is given a value, and a use of them.
    std::uint8_t first_value(unsigned variable) const;
    void use_unwritten(unsigned variable, int site);

    std::optional<UseLog> uses;

private:
    enum class State : std::uint8_t {
        written,
        unwritten,
        unwritten_output,
        in_flight,
        zero,
        zero_and_read
    };

    struct Variable {
        std::string name;
        std::set<int> uses; ///< The sites at which earlier runs used it unwritten.
    };

    struct Target {
        Located place;
        bool is_inside = true;
    };

    Target locate(Access& access, std::uintptr_t address, const void* base, std::size_t bytes);
    State* state_of(const std::byte* address) const;
    void set_states(const void* address, std::size_t bytes, State state);
    std::byte* stand_in(std::size_t bytes, std::uint8_t filler);
    const std::byte* read_unwritten(const Access& access, const Located& place,
                                    const std::byte* address, std::size_t bytes);
    bool add_early_read(const Access& access, const Located& place, const std::byte* address,
                        std::size_t bytes);
    void add_early_write(const Access& access, const Located& place, const std::byte* address,
                         std::size_t bytes, int copy_site);
    void look_for_race(const Access& access, const Located& place, const std::byte* address,
                       std::size_t bytes, Mark mark);
    void add_race(const Located& place, const std::byte* address, std::size_t bytes, Mark mark,
                  Mark rival);
    bool varies_race(const RacyReads::Identity& access, std::size_t bytes) const;

    FaultLog& log_;
    Dialect dialect_;
    std::deque<Access> accesses_;
    std::vector<Variable> variables_{1};
    Regions regions_;
    ShadowMemory states_{sizeof(State)};
    RaceFinder races_;
    RacyReads racy_;
    AsyncCopies copies_;
    std::vector<std::byte> stand_in_;
    struct {
        std::uintptr_t first = 0;
        std::uintptr_t last = 0;
        const WorkItem* item = nullptr;
        unsigned rank = 0;
        bool is_narrow = false; ///< Its scope is the group.
    } atomic_;
    bool is_next_atomic_narrow_ = false;
};

} // namespace ulpbench::engine
