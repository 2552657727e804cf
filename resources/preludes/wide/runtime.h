// What a widened kernel and the worker that runs it both know. Like the other preludes, it avoids
// standard headers, which cost compile time and could collide with a kernel's own names.
#pragma once

namespace ulpbench::wide {

using Wide = __float128;

constexpr unsigned warp_size = 32;

/// A place in the user's source. As a default argument it is that of the caller.
struct Site {
    const char* file;
    int line;

    static constexpr Site here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
        return {file, line};
    }
};

/// Room for one value that a thread shows to its warp.
struct alignas(16) Offer {
    unsigned char bytes[64];
};

struct Meeting {
    unsigned present; ///< A bit for each lane that took part.
    Offer offers[warp_size];
};

/// The waits of one work-group. Each lets the group's other work-items run.
class Group {
public:
    virtual ~Group() = default;

    /// Returns how many work-items came with a true `vote`.
    virtual int barrier(Site site, bool vote) = 0;
    /// Waits for the lanes of `mask`. With no mask, it waits as lockstep would: until no lane of
    /// the warp is at an earlier `position` in the source.
    virtual const Meeting& meet(unsigned mask, int position, const Offer& offer) = 0;
};

/// Thrown when a thread passes its allowance.
struct TooCostly {};

/// The work-item that a thread of the host is running.
struct Thread {
    unsigned local_id[3];
    unsigned group_id[3];
    unsigned local_size[3];
    unsigned groups[3];
    unsigned dimensions;
    unsigned rank; ///< Within the group, x fastest.
    bool returned; ///< By a `return` of the kernel, after which CUDA's barriers do not wait for it.
    Group* group;
    /// Cost is counted in binary128 additions, never by the clock, so that the same experiment
    /// gets the same reference on every machine.
    unsigned long operations;
    unsigned long allowance;
};

/// A `__constant__` variable of CUDA.
struct Symbol {
    const void* address;
    unsigned long bytes;
};

struct Image {
    const Wide* values;
    int width;
    int height;
    int channels;
};

} // namespace ulpbench::wide
