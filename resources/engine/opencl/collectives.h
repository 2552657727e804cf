// The functions that a work-group or a sub-group performs together.
#pragma once

#include "../vector.h"
#include "integers.h"
#include "maths.h"
#include "work_items.h"

namespace ulpbench::opencl {

inline LaneMask whole_sub_group() {
    return low_bits(sub_group_size());
}

/// The mask with which a lane meets just those that took the same path.
constexpr LaneMask active_lanes = 0;

// A team is those who take part in one call. Constructing it waits for them.

struct WorkGroup {
    Exchange* slots = item().exchange;
    unsigned size = item().items;
    unsigned own = item().rank;
    unsigned leader = 0;

    WorkGroup() { wait(); }
    bool has(unsigned) const { return true; }
    void wait() const { ulpbench_barrier(); }
};

struct ActiveLanes {
    Exchange* slots = item().exchange + (item().rank - item().lane);
    unsigned size = sub_group_size();
    unsigned own = item().lane;
    LaneMask present;
    unsigned leader = __builtin_ctzll(present);

    explicit ActiveLanes(LaneMask mask = active_lanes) : present(ulpbench_meet(mask)) {}
    bool has(unsigned lane) const { return (present >> lane & 1) != 0; }
    void wait() const { ulpbench_meet(present); }
};

struct SubGroup : ActiveLanes {
    SubGroup() : ActiveLanes(whole_sub_group()) {}
};

template <class T>
T read_slot(const Exchange& slot) {
    T value;
    __builtin_memcpy(&value, &slot, sizeof(T));
    return value;
}

template <class T>
void write_slot(Exchange& slot, T value) {
    __builtin_memcpy(&slot, &value, sizeof(T));
}

enum class Fold { add, mul, min, max, and_, or_, xor_ };

template <Fold fold, class T>
T identity() {
    if constexpr (fold == Fold::min || fold == Fold::max) {
        if constexpr (__is_integral(T)) {
            return fold == Fold::min ? highest<T> : lowest<T>;
        } else {
            return fold == Fold::min ? infinity<T> : -infinity<T>;
        }
    } else {
        return T(fold == Fold::mul ? 1 : fold == Fold::and_ ? -1 : 0);
    }
}

template <Fold fold, class T>
T combined(T x, T y) {
    if constexpr (fold == Fold::min) {
        return smaller(x, y);
    } else if constexpr (fold == Fold::max) {
        return larger(x, y);
    } else if constexpr (!__is_integral(T)) {
        return fold == Fold::add ? T(x + y) : T(x * y);
    } else if constexpr (fold == Fold::add || fold == Fold::mul) {
        return T(fold == Fold::add ? bits_of(x) + bits_of(y) : bits_of(x) * bits_of(y));
    } else {
        return T(fold == Fold::and_ ? x & y : fold == Fold::or_ ? x | y : x ^ y);
    }
}

/// Combines values in pairs, then pairs of pairs. The order is the device's choice, and devices
/// use trees, whose error is far smaller than that of a running sum.
template <Fold fold, class T>
class Tree {
public:
    void add(T value) {
        for (unsigned carry = _count++; carry % 2 != 0; carry /= 2) {
            value = combined<fold>(_subtrees[--_depth], value);
        }
        _subtrees[_depth++] = value;
    }

    T total() const {
        if (_depth == 0) {
            return identity<fold, T>();
        }
        T value = _subtrees[_depth - 1];
        for (unsigned level = _depth - 1; level-- > 0;) {
            value = combined<fold>(_subtrees[level], value);
        }
        return value;
    }

private:
    T _subtrees[32];
    unsigned _depth = 0;
    unsigned _count = 0;
};

enum class Shape { reduce, scan_inclusive, scan_exclusive };

/// Replaces the values of the members from `first` up to `end` by their results.
template <Shape shape, Fold fold, class T, class Team>
void fold_slots(const Team& team, unsigned first, unsigned end) {
    Tree<fold, T> tree;
    for (unsigned member = first; member < end; ++member) {
        if (team.has(member)) {
            const T value = read_slot<T>(team.slots[member]);
            if constexpr (shape == Shape::scan_exclusive) {
                write_slot(team.slots[member], tree.total());
            }
            tree.add(value);
            if constexpr (shape == Shape::scan_inclusive) {
                write_slot(team.slots[member], tree.total());
            }
        }
    }
    if constexpr (shape == Shape::reduce) {
        const T total = tree.total();
        for (unsigned member = first; member < end; ++member) {
            if (team.has(member)) {
                write_slot(team.slots[member], total);
            }
        }
    }
}

/// The leader works for all, so that the cost does not grow with the square of the team's size.
template <class Team, Shape shape, Fold fold, class T>
T collective(T value, unsigned cluster = 0) {
    write_slot(item().exchange[item().rank], value);
    const Team team;
    if (team.own == team.leader) {
        const unsigned step = cluster == 0 || cluster > team.size ? team.size : cluster;
        for (unsigned first = 0; first < team.size; first += step) {
            fold_slots<shape, fold, T>(team, first, smaller(first + step, team.size));
        }
    }
    team.wait();
    return read_slot<T>(team.slots[team.own]);
}

template <class T>
T from_work_item(T value, Size x, Size y = 0, Size z = 0) {
    write_slot(item().exchange[item().rank], value);
    const WorkGroup team;
    const Size rank = (z * local_size(1) + y) * local_size(0) + x;
    if (rank >= team.size) {
        ulpbench_refuse("it broadcasts from a work-item that the group does not have");
    }
    value = read_slot<T>(team.slots[rank]);
    team.wait();
    return value;
}

template <class T>
T from_first_lane(T value) {
    const ActiveLanes team;
    return from_lane(team.present, value, team.leader);
}

template <class T>
bool all_equal(T value) {
    const bool is_equal = value == from_first_lane(value);
    return collective<ActiveLanes, Shape::reduce, Fold::and_>(is_equal);
}

template <class T>
T rotated_among(T value, int delta, unsigned cluster) {
    // A small work-group makes a sub-group whose size is no power of two.
    const long size = larger(cluster, 1U);
    const long own = item().lane % size;
    return from_lane(active_lanes, value, item().lane - own + (own + delta % size + size) % size);
}

/// Intel's shuffles see two values in each lane, as one row of twice the sub-group's size.
template <class T>
T from_double_row(T low, T high, unsigned index) {
    const unsigned size = max_sub_group_size();
    const LaneMask present = ulpbench_meet(active_lanes);
    const T from_low = from_lane(present, low, index % size);
    const T from_high = from_lane(present, high, index % size);
    return index < size ? from_low : from_high;
}

using Ballot = Vector<unsigned, 4>;

inline Ballot as_ballot(LaneMask lanes) {
    lanes &= whole_sub_group();
    return Ballot{unsigned(lanes), unsigned(lanes >> 32), 0, 0};
}

inline LaneMask lanes_of(Ballot ballot) {
    return (LaneMask(ballot[1]) << 32 | ballot[0]) & whole_sub_group();
}

} // namespace ulpbench::opencl
