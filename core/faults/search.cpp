#include "core/faults/search.h"

#include "core/faults/report_cache.h"
#include "core/faults/wording.h"
#include "core/reference/providers/common.h"
#include "core/results/finding_weight.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

using engine::FaultKind;

Operations budget_for(SearchDepth depth) {
    return depth == SearchDepth::routine ? 1e7 : depth == SearchDepth::thorough ? 3e7 : 1e8;
}

/// Sound kernels do the others all the time, and throw the result away.
bool is_always_a_fault(const engine::Fault& fault, const Coverage& coverage) {
    const FaultKind kind = fault.place.kind;
    return fault.is_proven || (is_race(kind) && !coverage.gives_outputs) ||
           contains(std::array{FaultKind::write_outside, FaultKind::read_outside,
                               FaultKind::divergent_barrier, FaultKind::integer_overflow,
                               FaultKind::input_write},
                    kind);
}

Harm harm_of(FaultKind kind, bool reaches_output) {
    switch (kind) {
    case FaultKind::write_outside:
        return Harm::certain;
    case FaultKind::read_outside:
        return reaches_output ? Harm::certain : Harm::possible;
    case FaultKind::unwritten_read:
        return reaches_output ? Harm::certain : Harm::undefined;
    case FaultKind::race:
    case FaultKind::race_between_groups:
    case FaultKind::divergent_barrier:
    case FaultKind::inactive_lane:
    case FaultKind::undefined_operand:
        return Harm::undefined;
    case FaultKind::overflow:
    case FaultKind::pole:
    case FaultKind::underflow:
    case FaultKind::nan_made:
        return Harm::by_output;
    default:
        return Harm::possible;
    }
}

std::vector<std::string> names_in(const Reach& reach) {
    std::vector<std::string> names;
    std::ranges::transform(reach, std::back_inserter(names), &Reached::name);
    return names;
}

Finding unchecked(const Error& reason) {
    return gave_way(FindingCode::faults_unchecked,
                    "The kernel could not be checked for races and bad accesses", reason);
}

class FaultSearcher {
public:
    FaultSearcher(const Problem& problem, const Emulation& emulation, SearchDepth depth)
        : problem_(problem),
          call_(problem, emulation, engine::Arithmetic::written,
                depth == SearchDepth::thorough ? engine::Watch::everything
                                               : engine::Watch::memory_and_integers,
                budget_for(depth)) {}

    FaultReport run(const std::optional<Suspect>& suspect, const std::function<void()>& show_life) {
        const std::optional<Error> refusal =
            call_.run_first(suspect, budget_for(SearchDepth::memory));
        faults_ = call_.program().monitor().faults();
        report_.coverage = call_.coverage();
        report_.has_atomics = call_.program().groups_interact();
        report_.has_unguarded_write = std::ranges::any_of(faults_, &engine::Fault::is_unguarded);
        if (refusal && first_of(FaultKind::divergent_barrier) == nullptr) {
            report_.refusal = unchecked(*refusal);
        } else if (const engine::Fault* const gap = first_of(FaultKind::unfollowed)) {
            report_.refusal =
                finding_at(FindingCode::faults_unchecked, gap->place.source, gap->first);
        }
        const auto scratch = look_at_unwritten_buffers();
        if (faults_.empty() && scratch.empty()) {
            return std::move(report_);
        }
        ReachFinder finder(call_, show_life);
        add_faults(finder.follow(faults_));
        if (!scratch.empty()) {
            add_never_written(finder.follow_scratch(scratch));
        }
        return std::move(report_);
    }

private:
    const engine::Fault* first_of(FaultKind kind) const {
        const auto found = std::ranges::find_if(
            faults_, [&](const engine::Fault& fault) { return fault.place.kind == kind; });
        return found == faults_.end() ? nullptr : &*found;
    }

    /// Notes the outputs that have holes, and returns those of the scratch buffers.
    std::map<std::size_t, std::vector<bool>> look_at_unwritten_buffers() {
        const Call& call = call_.call();
        std::map<std::size_t, std::vector<bool>> scratch;
        for (std::size_t index = 0; report_.coverage.is_whole && index < call.buffers.size();
             ++index) {
            const BufferPlan& buffer = call.buffers[index];
            const Data& data = *buffer.data;
            if (buffer.is_struct() || (data.role != Role::scratch && data.role != Role::output)) {
                continue;
            }
            std::vector<bool> marks = call_.program().monitor().never_written(index);
            if (!contains(marks, true)) {
                continue;
            }
            if (data.role == Role::scratch) {
                scratch[index] = std::move(marks);
            } else if (call.final.at(data.name) == index &&
                       buffer.stride == size_of(buffer.members[0].type)) {
                report_.causes.push_back(
                    {{FindingCode::unwritten,
                      fmt::format("It leaves part of '{}' unwritten.", data.name)},
                     {data.name},
                     Harm::undefined});
            }
        }
        return scratch;
    }

    void add_faults(std::map<engine::FaultPlace, Reach> reaches) {
        const bool is_host_code = call_.call().language->traits().is_host_code;
        std::map<FaultKind, std::size_t> lines;
        for (const engine::Fault& fault : faults_) {
            const FaultKind kind = fault.place.kind;
            const Reach& reach = reaches[fault.place];
            if ((is_always_a_fault(fault, report_.coverage) || !reach.empty()) &&
                lines[kind]++ < most_lines_of_a_kind) {
                const auto outputs = names_in(report_.coverage.gives_outputs ? reach : Reach());
                report_.causes.push_back(
                    {describe_fault(fault, reach, report_.coverage, is_host_code), outputs,
                     harm_of(kind, !outputs.empty())});
            }
        }
    }

    /// A grid whose border is 0 from the start loses nothing by a swap with scratch.
    bool had_as_many_zeros(const Reached& reached) const {
        const Call& call = call_.call();
        const Data& data = **std::ranges::find(call.outputs, reached.name, &Data::name);
        if (data.role != Role::in_place) {
            return false;
        }
        const Array contents = problem_.contents(data, call.precision);
        std::size_t zeros = 0;
        for (std::size_t index = 0; index < contents.size(); ++index) {
            zeros += std::abs(static_cast<double>(contents.at(index))) < 1e-12 ? 1 : 0;
        }
        return zeros >= reached.count;
    }

    void add_never_written(Reach reach) {
        std::erase_if(reach, [&](const Reached& one) { return had_as_many_zeros(one); });
        if (!reach.empty()) {
            const engine::Fault* const read = first_of(FaultKind::scratch_read);
            report_.causes.push_back(
                {describe_never_written(reach, read != nullptr ? std::optional(read->place.source)
                                                               : std::nullopt),
                 names_in(reach), Harm::undefined});
        }
    }

    const Problem& problem_;
    WatchedCall call_;
    std::vector<engine::Fault> faults_;
    FaultReport report_;
};

FaultReport search_once(const Problem& problem, const Emulation& emulation,
                        const Attempts& attempts, SearchDepth depth,
                        const std::optional<Suspect>& suspect) {
    const std::string attempt = attempt_name(problem, emulation, "under watch");
    const CachedReport cached(problem, emulation,
                              fmt::format("{} {} {}", static_cast<int>(depth),
                                          suspect ? suspect->index : 0,
                                          emulation.may_rely_on_zeros));
    if (auto report = cached.load()) {
        return std::move(*report);
    }
    FaultReport report;
    try {
        attempts.begin(attempt, "on the emulator");
        report = FaultSearcher(problem, emulation, depth).run(suspect, [&] {
            attempts.announce(attempt);
        });
    } catch (const BuildError& failure) {
        report.refusal = unchecked(explain_build(failure, emulation.request.files));
    } catch (const Error& failure) {
        // A crash, or too little memory, may not happen next time.
        if (failure.code() != ErrorCode::unsupported || attempts.failed.contains(attempt)) {
            throw;
        }
        report.refusal = unchecked(failure);
    }
    cached.store(report);
    return report;
}

} // namespace

bool FaultReport::is_certainly_wrong() const {
    return std::ranges::count(causes, Harm::certain, &Cause::harm) > 0;
}

FaultReport search_for_faults(const Problem& problem, const std::function<Emulation()>& plan,
                              const Attempts& attempts, SearchDepth depth,
                              const std::optional<Suspect>& suspect) {
    try {
        return search_once(problem, plan(), attempts, depth, suspect);
    } catch (const Error& failure) {
        if (failure.code() == ErrorCode::driver) {
            throw;
        }
        return {.refusal = unchecked(failure)};
    }
}

std::vector<Finding> findings_of(std::vector<Cause> causes) {
    std::ranges::stable_partition(causes,
                                  [](const Cause& cause) { return cause.harm == Harm::certain; });
    std::vector<Finding> findings;
    std::ranges::transform(causes, std::back_inserter(findings), &Cause::finding);
    return worst_first(std::move(findings));
}

std::optional<Finding> find_objection(const FaultReport& report) {
    const auto found = std::ranges::find_if(
        report.causes, [](const Cause& cause) { return cause.harm >= Harm::undefined; });
    return found == report.causes.end() ? std::nullopt : std::optional(found->finding);
}

} // namespace ulpbench
