#include "core/backends/cpu/line_sampler.h"

#include "core/base/clock.h"
#include "core/base/process.h"
#include "core/base/text.h"
#include "core/source/named_lines.h"

#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <dlfcn.h>
#include <execinfo.h>
#include <sys/time.h>

namespace ulpbench::cpu {
namespace {

constexpr std::size_t enough_samples = 1000;
constexpr std::size_t most_samples = 8192;
constexpr double longest_s = 4;
constexpr suseconds_t interval_us = 997; // A prime, so that no loop keeps step with it.
/// The handler's own frame, and that of its return.
constexpr std::size_t handler_frames = 2;

using Stack = std::array<void*, 16>;

std::atomic<bool> is_counting = false;
std::atomic<Stack*> stacks = nullptr;
std::atomic<std::size_t> taken = 0;

void take_sample(int /*signal*/) {
    if (const std::size_t index = is_counting && stacks != nullptr ? taken++ : most_samples;
        index < most_samples) {
        Stack& stack = stacks.load()[index];
        // NOLINTNEXTLINE(bugprone-signal-handler): its library has been loaded by an earlier call.
        backtrace(stack.data(), static_cast<int>(stack.size()));
        // A last call would be made a jump, and this frame would be missing.
        std::atomic_signal_fence(std::memory_order_seq_cst);
    }
}

class SampleTimer {
public:
    explicit SampleTimer(std::vector<Stack>& into) {
        Stack first;
        backtrace(first.data(), 1);
        taken = 0;
        stacks = into.data();
        struct sigaction action {};
        action.sa_handler = take_sample;
        action.sa_flags = SA_RESTART;
        sigaction(SIGPROF, &action, nullptr);
        const itimerval every{{0, interval_us}, {0, interval_us}};
        setitimer(ITIMER_PROF, &every, nullptr);
    }
    SampleTimer(const SampleTimer&) = delete;
    SampleTimer& operator=(const SampleTimer&) = delete;

    /// The handler stays, for a signal that is still on its way.
    ~SampleTimer() {
        const itimerval never{};
        setitimer(ITIMER_PROF, &never, nullptr);
        stacks = nullptr;
    }
};

/// The frames that lie in the object, as offsets in it, the innermost first.
std::vector<std::uintptr_t> frames_in(const Stack& stack, const Path& object) {
    std::vector<std::uintptr_t> offsets;
    for (std::size_t frame = handler_frames; frame < stack.size(); ++frame) {
        // All but the interrupted one are addresses after a call.
        const char* const address =
            static_cast<const char*>(stack.at(frame)) - (frame > handler_frames ? 1 : 0);
        if (Dl_info owner; stack.at(frame) != nullptr && dladdr(address, &owner) != 0 &&
                           owner.dli_fname == object) {
            offsets.push_back(address - static_cast<const char*>(owner.dli_fbase));
        }
    }
    return offsets;
}

using Places = std::map<std::uintptr_t, std::pair<std::string, int>>;

/// Of the functions that are inlined at each offset, takes the innermost that the user wrote.
void find_lines(Places& places, const Path& object, const SourceFiles& files) {
    Command command{{"addr2line", "--addresses", "--inlines", "--exe", object}};
    for (const auto& [offset, place] : places) {
        command.arguments.push_back(fmt::format("{:#x}", offset));
    }
    std::pair<std::string, int>* place = nullptr;
    for (const std::string& line : split(run_process(command, Seconds(60)).output, '\n')) {
        const std::size_t colon = line.rfind(':');
        if (line.starts_with("0x")) {
            place = &places[std::stoull(line, nullptr, 16)];
        } else if (const std::string file = known_name(line.substr(0, colon), files);
                   place != nullptr && place->second == 0 && files.contains(file)) {
            const int number = static_cast<int>(std::strtol(&line[colon + 1], nullptr, 10));
            *place = {number > 0 ? file : "", number};
        }
    }
}

} // namespace

Sampled::Sampled() {
    is_counting = true;
}

Sampled::~Sampled() {
    is_counting = false;
}

Profile sample_lines(const HostCode& code, const SourceFiles& files,
                     const std::function<void()>& work) {
    if (!find_program("addr2line")) {
        return {.remark = "Install binutils for the time by line: it needs addr2line."};
    }
    std::vector<Stack> samples(most_samples);
    {
        const SampleTimer timer(samples);
        for (const Stopwatch watch; taken < enough_samples && watch.seconds() < longest_s;) {
            work();
        }
    }
    std::vector<std::vector<std::uintptr_t>> frames;
    Places places;
    for (const Stack& stack : std::span(samples).first(std::min(taken.load(), most_samples))) {
        for (const std::uintptr_t offset : frames.emplace_back(frames_in(stack, code.file()))) {
            places[offset];
        }
    }
    if (places.empty()) {
        return {.remark = "The call is too short beside restoring its data: no sample fell in it. "
                          "Profile a larger size."};
    }
    find_lines(places, code.file(), files);
    LineWeights weights;
    for (const std::vector<std::uintptr_t>& offsets : frames) {
        const auto known = std::ranges::find_if(
            offsets, [&](std::uintptr_t offset) { return places[offset].second > 0; });
        ++weights[known != offsets.end() ? places[*known] : Places::mapped_type()];
    }
    return {format_count(frames.size(), "sample"), as_shares(weights)};
}

} // namespace ulpbench::cpu
