// What a client and a worker say to each other: jobs one way, events the other.
#pragma once

#include "core/base/error.h"
#include "core/results/math_switches.h"
#include "core/results/run.h"

#include <variant>

namespace ulpbench {

/// Both ends must have the same. Stored data has versions of its own.
constexpr int protocol_version = 1;

/// A worker ends with this code when a kernel prints more than `most_printed_bytes` in one call.
constexpr int flooded_exit_code = 86;
constexpr std::size_t most_printed_bytes = std::size_t{16} << 20;

/// Asks which drivers are registered, without loading any.
struct ListDriversJob {};

/// Loads a driver, which the worker then keeps for life, and asks for its devices.
struct OpenDriverJob {
    Driver driver;
};

struct SaveRequest {
    std::string folder;  ///< Empty: save nothing.
    std::string stem;    ///< Set by the runner: the file names up to the data's name.
    bool all = false;    ///< The inputs and the reference as well as the outputs.
    bool as_csv = false; ///< In place of .npy.
};

/// A kernel whose f64 result can stand in where the true reference was only sampled.
struct Witness {
    std::string kernel;
    bool on_host = false; ///< It runs on the worker's CPU, not on the point's device.
};

struct MeasureJob {
    /// `prepare` does all the compiling that a measurement would, and leaves the program ready.
    enum class Extent { whole, compile, one_call, prepare, assembly };

    Snapshot snapshot;
    PointKey key;
    double timeout_s = 30; ///< For one call.
    bool cold = false;
    std::optional<double> budget_s;   ///< For sampling, in place of the experiment's.
    std::optional<double> hopeless_s; ///< A call that is seen to take longer is sampled no further.
    MathSwitches switches;
    Extent extent = Extent::whole; ///< `one_call` neither times nor checks.
    SaveRequest save;
    Params tuning; ///< Empty: the untuned values.

    // The runner fills these in.
    std::size_t device_index = 0;
    std::optional<DeviceKind> as_kind; ///< A simulator takes the kernel's form for this kind.
    bool with_twin = false; ///< An f64 point keeps its outputs, and a narrower one uses them.
    std::vector<Witness> witnesses;                     ///< The best first.
    std::map<std::string, std::string> failed_attempts; ///< See `Attempts`.
};

constexpr auto names_of(MeasureJob::Extent /*tag*/) {
    return name_table("whole", "compile", "one_call", "prepare", "assembly");
}

using Job = std::variant<ListDriversJob, OpenDriverJob, MeasureJob>;

enum class Phase { waiting, building, preparing, calling, reference, checking, timing, queued };

constexpr auto names_of(Phase /*tag*/) {
    return name_table("waiting", "building", "preparing", "calling", "reference", "checking",
                      "timing", "waiting in the queue");
}

/// The worker's first message.
struct Hello {
    int protocol = protocol_version;
    std::string version;
};

/// Starts a phase, or shows that it is alive: each one restarts the client's time limit.
struct PhaseEvent {
    Phase phase = Phase::waiting;
    std::string attempt; ///< In the reference phase, the code that is about to run.
};

struct DriverList {
    std::vector<Driver> drivers;
};

struct PointEvent {
    Point point;
    bool worker_spoiled = false; ///< Its memory or its driver can no longer be trusted.
};

struct ErrorEvent {
    ErrorCode code = ErrorCode::system;
    std::string message;
};

using Event = std::variant<Hello, PhaseEvent, DriverList, Discovery, PointEvent, ErrorEvent>;

/// A message with its length in front.
std::string frame(const Job& job);
std::string frame(const Event& event);

/// Removes the first message from `received`, if all of it is there. `Message` is a variant.
/// Throws `protocol` for one that is damaged or over 256 MiB.
template <class Message>
std::optional<Message> take_message(std::string& received);

} // namespace ulpbench
