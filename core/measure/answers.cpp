#include "core/measure/answers.h"

#include "core/accuracy/compare.h"
#include "core/base/or_nothing.h"
#include "core/base/text.h"
#include "core/engine/read_call.h"
#include "core/measure/limits.h"
#include "core/measure/on_engine.h"
#include "core/reference/checks.h"
#include "core/reference/fixed_point.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::size_t kept_f64_runs = 2;
constexpr std::size_t most_witnesses_tried = 3;

bool passes_sample(const Array& output, const Answer& answer) {
    return compare_output({.output = &output,
                           .reference = answer.values.get(),
                           .indices = answer.indices ? &*answer.indices : nullptr,
                           .with_plots = false})
        .passed;
}

Finding describe_sample(const std::string& name, const Answer& answer, std::size_t elements) {
    const std::string rest =
        answer.witness
            ? fmt::format("The others are checked against the f64 result of '{}', which passed "
                          "that sample.",
                          answer.witness_kernel)
            : "The others were not checked: add a second kernel, use a smaller size, or ask for a "
              "whole reference.";
    return {FindingCode::sampled,
            fmt::format("The true reference covers {} of the {} in '{}'. {}", answer.values->size(),
                        format_count(elements, "element"), name, rest)};
}

} // namespace

SharedArrays AnswerFinder::run_in_f64(const Problem& problem, const Witness& kernel,
                                      const MeasureJob& job) {
    const std::string attempt =
        fmt::format("'{}' in f64{}", kernel.kernel, kernel.on_host ? " on the CPU" : "");
    const std::string key = attempt + std::string(name_of(job.key.precision));
    if (const SharedArrays* kept = find_named(f64_runs_, key)) {
        return *kept;
    }
    const Kernel* found = problem.experiment().find_kernel(kernel.kernel);
    if (found == nullptr || job.failed_attempts.contains(attempt)) {
        return {};
    }
    reporter_.enter(Phase::reference, attempt);
    // Its own points report its faults.
    SharedArrays outputs = or_nothing([&] {
        Device& device = kernel.on_host ? context_.host() : context_.device(job.device_index);
        require_precision(device.info(), Precision::f64);
        const Call call = engine::plan_read_call(problem, *found, device.info(), job.key.precision,
                                                 ElementType::f64);
        require_room(device.info(), call);
        const BuiltKernel built = context_.build(device, call);
        SharedArrays shared;
        for (auto& [name, values] : compute_outputs(problem, call, device, *built.program)) {
            shared[name] = std::make_shared<const Array>(std::move(values));
        }
        return shared;
    });
    if (outputs.empty()) {
        return {};
    }
    f64_runs_.emplace_back(key, outputs);
    if (f64_runs_.size() > kept_f64_runs) {
        f64_runs_.pop_front();
    }
    return outputs;
}

void AnswerFinder::add_witness(const Problem& problem, const MeasureJob& job,
                               Reference& reference) {
    const auto lacks_witness = [](const auto& entry) {
        return entry.second.indices && !entry.second.witness;
    };
    std::size_t tried = 0;
    for (const Witness& candidate : job.witnesses) {
        if (tried == most_witnesses_tried ||
            std::ranges::none_of(reference.outputs, lacks_witness)) {
            return;
        }
        const SharedArrays outputs = run_in_f64(problem, candidate, job);
        tried += outputs.empty() ? 0 : 1;
        for (auto& entry : reference.outputs) {
            const auto output = outputs.find(entry.first);
            if (lacks_witness(entry) && output != outputs.end() &&
                passes_sample(*output->second, entry.second)) {
                entry.second.witness = output->second;
                entry.second.witness_kernel = candidate.kernel;
            }
        }
    }
}

std::map<std::string, Limits> AnswerFinder::find_fixed_point(const Problem& problem,
                                                             const Call& call,
                                                             const Reference& reference,
                                                             const MeasureJob& job) {
    const auto may_be = [&](const auto& entry) {
        return may_be_fixed_point(entry.second, call.limits.at(entry.first));
    };
    if (call.routine || call.language->traits().is_interpreted() ||
        std::ranges::none_of(reference.outputs, may_be)) {
        return {};
    }
    const FileLock machine = take_machine(reporter_);
    return fixed_point_limits(problem, plan_own_emulation(problem, job, context_), reference,
                              attempts_of(job, reporter_));
}

std::optional<Finding> AnswerFinder::find_mismatch(const Problem& problem, const Arrays& outputs,
                                                   const Reference& reference,
                                                   const MeasureJob& job) {
    const auto is_its_own = [](const auto& entry) {
        return entry.second.kind == ReferenceKind::widened && !entry.second.independent;
    };
    const Kernel& kernel = *problem.experiment().find_kernel(job.key.kernel);
    if (kernel.is_library() || kernel.is_interpreted() ||
        std::ranges::none_of(reference.outputs, is_its_own)) {
        return std::nullopt;
    }
    const FileLock machine = take_machine(reporter_);
    return find_reference_mismatch(problem, plan_own_emulation(problem, job, context_), outputs,
                                   reference, attempts_of(job, reporter_));
}

Reference AnswerFinder::find(const Problem& problem, const Call& call, const MeasureJob& job,
                             const Objections& objections, const Retrial& retrial) {
    if (std::string key = context_.problem_key(problem); key != problem_key_) {
        problem_key_ = std::move(key);
        f64_runs_.clear();
    }
    const Backend here = context_.device(job.device_index).info().driver.backend;
    const auto run_here_or_on_host = [&](const Kernel& kernel) {
        return kernel.runs_on(here) || kernel.runs_on(host_backend)
                   ? run_in_f64(problem, {kernel.name, !kernel.runs_on(here)}, job)
                   : SharedArrays();
    };
    const ReferenceRequest request{problem,
                                   call.precision,
                                   call.outputs,
                                   call.kernel,
                                   attempts_of(job, reporter_),
                                   run_here_or_on_host,
                                   surroundings_of(job, context_),
                                   objections,
                                   job.whole_reference ? unlimited_budget : reference_budget,
                                   context_.gpu_for_references(job.device_index),
                                   retrial};
    // Given values cost nothing, so they need not wait for the machine.
    if (std::ranges::all_of(call.outputs,
                            [](const Data* data) { return data->expected != nullptr; })) {
        return find_reference(request);
    }

    const FileLock machine = take_machine(reporter_);
    reporter_.enter(Phase::checking);
    Reference reference = find_reference(request);
    add_witness(problem, job, reference);
    for (const Data* data : call.outputs) {
        if (const Answer& answer = reference.outputs[data->name]; answer.indices) {
            reference.findings.push_back(describe_sample(
                data->name, answer, element_count(problem.shape(*data, call.real))));
        }
    }
    return reference;
}

} // namespace ulpbench
