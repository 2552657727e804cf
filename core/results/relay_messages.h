// What a client says to the relay on another machine, which runs that machine's workers.
#pragma once

#include "core/base/clock.h"
#include "core/results/messages.h"

namespace ulpbench {

/// The relay prints this before its first message. What a login script printed lies before it.
constexpr std::string_view relay_mark = "\n<ulpbench-relay>\n";

/// Asks for all devices.
struct SurveyJob {};

/// The job's snapshot has hashes in place of its texts.
struct RelayedJob {
    PointJob job;
    DeviceInfo device; ///< The relay uses the device of this name.
};

struct FilePiece {
    std::string name;
    std::vector<std::uint8_t> bytes;
    bool last = false;
};

/// To the relay, files named by their hashes; from it, saved outputs. Empty: there are no more.
struct Delivery {
    std::vector<FilePiece> pieces;
};

/// Asks for the next `Delivery` of the last point's saved outputs.
struct FetchJob {};

/// Asks for the set-up checks.
struct ExamineJob {};

/// Has no answer. Slurm sends a long message in pieces, and TCP holds all but the first until that
/// is acknowledged, which takes 40 ms unless data goes back. So when a message stalls for
/// `nudge_after`, the client sends this, and the relay a `PhaseEvent`.
struct Nudge {};
inline constexpr Seconds nudge_after{0.002};

using RelayJob = std::variant<SurveyJob, RelayedJob, Delivery, FetchJob, ExamineJob, Nudge>;

/// What a `RelayedJob` still needs. Empty, it also acknowledges a `Delivery`.
struct MissingFiles {
    std::vector<std::string> hashes;
};

struct RelayedPoint {
    Point point;
    std::map<std::string, std::string> failed_attempts;
};

struct Examined {
    std::string json; ///< As `ulpbench-cli doctor` prints it.
};

/// `Hello` stays first, so that any two versions can tell each other apart.
using RelayEvent = std::variant<Hello, PhaseEvent, ErrorEvent, Discovery, MissingFiles,
                                RelayedPoint, Delivery, Examined>;

std::string frame(const RelayJob& job);
std::string frame(const RelayEvent& event);

} // namespace ulpbench
