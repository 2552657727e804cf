#include "core/faults/decisions.h"

#include "core/base/or_nothing.h"
#include "core/faults/wording.h"

namespace ulpbench {
namespace {

constexpr Operations decisions_budget = 5e7;

std::optional<OtherDecisions> replay_decisions(const Problem& problem, const Emulation& emulation,
                                               Arrays outputs,
                                               const std::optional<Suspect>& suspect) {
    using engine::Arithmetic;
    WatchedCall wide(problem, emulation, Arithmetic::wide, engine::Watch::decisions,
                     decisions_budget);
    if (wide.run_first(suspect) || !wide.coverage().gives_outputs ||
        wide.program().monitor().decisions().empty()) {
        return std::nullopt;
    }
    WatchedCall written(problem, emulation, Arithmetic::written, engine::Watch::decisions,
                        decisions_budget);
    written.follow(wide);
    const bool has_ended = written.run_again();
    const Arrays free = written.results();
    engine::Monitor& monitor = written.program().monitor();
    monitor.decisions() = std::move(wide.program().monitor().decisions());
    if (!has_ended || !written.run_again()) {
        return std::nullopt;
    }

    OtherDecisions other{{}, std::move(outputs)};
    for (const engine::Fault& fault : monitor.faults()) {
        other.are_narrow = other.are_narrow && !fault.is_far;
        if (other.findings.size() < most_lines_of_a_kind) {
            other.findings.push_back(describe_fault(fault, {}, wide.coverage(), false));
        }
    }
    for (const auto& [name, led] : written.results()) {
        for (std::size_t index = 0; index < led.size(); ++index) {
            if (led.at(index) != free.at(name).at(index)) {
                other.outputs.at(name).set(index, led.at(index));
            }
        }
    }
    return other.findings.empty() ? std::nullopt : std::optional(std::move(other));
}

} // namespace

std::optional<OtherDecisions> find_other_decisions(const Problem& problem,
                                                   const Emulation& emulation,
                                                   const Attempts& attempts, Arrays outputs,
                                                   const std::optional<Suspect>& suspect) {
    return or_nothing([&] {
        attempts.begin(attempt_name(problem, emulation, "for its decisions"), "on the emulator");
        return replay_decisions(problem, emulation, std::move(outputs), suspect);
    });
}

} // namespace ulpbench
