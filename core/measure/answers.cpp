#include "core/measure/answers.h"

#include "core/accuracy/compare.h"
#include "core/base/text.h"
#include "core/measure/limits.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::size_t kept_f64_runs = 2;
constexpr std::size_t most_witnesses_tried = 3;

/// Two kernels that launch the same functions of the same file share their logic.
bool is_other_code(const Problem& problem, const std::string& one, const std::string& other) {
    const auto code_of = [&](const std::string& name) {
        const KernelSource source = plan_call(problem, *problem.experiment().find_kernel(name), {},
                                              Precision::f64, ElementType::f64)
                                        .source;
        return std::pair(source.path, source.entries);
    };
    try {
        return one != other && code_of(one) != code_of(other);
    } catch (const Error&) {
        return true; // One of them cannot be planned without its own device or precision.
    }
}

bool passes_sample(const Array& output, const Answer& answer) {
    return compare_output({.output = &output,
                           .reference = answer.values.get(),
                           .indices = answer.indices ? &*answer.indices : nullptr,
                           .with_plots = false})
        .passed;
}

Finding describe_sample(const std::string& name, const Answer& answer, std::size_t elements) {
    const std::string rest =
        answer.witness ? fmt::format("The others are held to the f64 result of '{}', which passed "
                                     "that sample.",
                                     answer.witness_kernel)
                       : "The others were not checked: add a second kernel, or use a smaller size.";
    return {FindingCode::sampled,
            fmt::format("The true reference covers {} of the {} in '{}'. {}", answer.values->size(),
                        format_count(elements, "element"), name, rest)};
}

} // namespace

void AnswerFinder::turn_to(const Problem& problem) {
    if (std::string key = workshop_.experiment_key() + format_params(problem.params());
        key != problem_key_) {
        problem_key_ = std::move(key);
        set_up_.reset();
        f64_runs_.clear();
    }
}

void AnswerFinder::set_up(Problem& problem, const MeasureJob& job) {
    turn_to(problem);
    if (set_up_) {
        for (const auto& [name, values] : *set_up_) {
            problem.provide(name, values);
        }
        return;
    }
    Arrays all;
    for (const Kernel& step : problem.experiment().set_up) {
        const KernelForm& form = step.form(DeviceKind::cpu, Precision::f64);
        const std::string attempt = "the set-up step in " + form.source;
        if (const auto failed = job.failed_attempts.find(attempt);
            failed != job.failed_attempts.end()) {
            throw form.place.error(attempt + " " + failed->second);
        }
        reporter_.enter(Phase::reference, attempt);
        Arrays written;
        if (step.backend == Backend::cpu) {
            Device& host = workshop_.host();
            const Call call =
                plan_call(problem, step, host.info(), Precision::f64, ElementType::f64);
            const BuiltKernel built = workshop_.build(host, call);
            written = run_set_up(problem, call, host, *built.program);
        } else {
            written = run_set_up_widened(problem, step);
        }
        for (auto& [name, values] : written) {
            // Data is defined in f64, whatever computed it.
            all[name] = values.type() == ElementType::f128 ? values.converted(ElementType::f64)
                                                           : std::move(values);
            problem.provide(name, all[name]);
        }
    }
    set_up_ = std::move(all);
}

AnswerFinder::SharedArrays AnswerFinder::run_in_f64(const Problem& problem, const Witness& kernel,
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
    SharedArrays outputs;
    try {
        Device& device = kernel.on_host ? workshop_.host() : workshop_.device(job.device_index);
        require_precision(device.info(), Precision::f64);
        const Call call =
            plan_call(problem, *found, device.info(), job.key.precision, ElementType::f64);
        require_room(device.info(), call);
        const BuiltKernel built = workshop_.build(device, call);
        for (auto& [name, values] : compute_outputs(problem, call, device, *built.program)) {
            outputs[name] = std::make_shared<const Array>(std::move(values));
        }
    } catch (const Error& failure) {
        // Its own points report its faults. Only a spoiled driver is this point's concern.
        if (failure.code() == ErrorCode::driver) {
            throw;
        }
        return {};
    }
    f64_runs_.emplace_back(key, outputs);
    if (f64_runs_.size() > kept_f64_runs) {
        f64_runs_.pop_front();
    }
    return outputs;
}

void AnswerFinder::add_witness(const Problem& problem, const MeasureJob& job, Answers& answers) {
    const auto lacks_witness = [](const auto& entry) {
        return entry.second.indices && !entry.second.witness;
    };
    std::size_t tried = 0;
    for (const Witness& candidate : job.witnesses) {
        if (tried == most_witnesses_tried || std::ranges::none_of(answers.outputs, lacks_witness)) {
            return;
        }
        const SharedArrays outputs = run_in_f64(problem, candidate, job);
        tried += outputs.empty() ? 0 : 1;
        for (auto& entry : answers.outputs) {
            const auto output = outputs.find(entry.first);
            if (lacks_witness(entry) && output != outputs.end() &&
                passes_sample(*output->second, entry.second)) {
                entry.second.witness = output->second;
                entry.second.witness_kernel = candidate.kernel;
            }
        }
    }
}

void AnswerFinder::add_f64_answers(const Problem& problem, const MeasureJob& job,
                                   Answers& answers) {
    const Experiment& experiment = problem.experiment();
    const Backend here = workshop_.device(job.device_index).info().driver.backend;
    for (const Kernel& kernel : experiment.kernels) {
        const bool is_wanted =
            experiment.reference_kernel.empty() || experiment.reference_kernel == kernel.name;
        const bool is_lacking = std::ranges::any_of(
            answers.outputs, [](const auto& entry) { return !entry.second.values; });
        if (!is_wanted || !is_lacking || !kernel.runs_at(Precision::f64) ||
            !(kernel.runs_on(here) || kernel.runs_on(Backend::cpu))) {
            continue;
        }
        for (const auto& [name, values] :
             run_in_f64(problem, {kernel.name, !kernel.runs_on(here)}, job)) {
            const auto answer = answers.outputs.find(name);
            if (answer != answers.outputs.end() && !answer->second.values) {
                answer->second = {ReferenceKind::f64, kernel.name,
                                  is_other_code(problem, kernel.name, job.key.kernel), values};
            }
        }
    }
}

Answers AnswerFinder::find(const Problem& problem, const Call& call, const MeasureJob& job) {
    turn_to(problem);
    Answers answers;
    bool all_expected = true;
    for (const Data* data : call.outputs) {
        answers.outputs[data->name] =
            data->expected ? Answer{ReferenceKind::expected, {}, true, data->expected} : Answer{};
        all_expected = all_expected && data->expected;
    }
    if (all_expected) {
        return answers;
    }

    const FileLock machine = take_machine(reporter_);
    reporter_.enter(Phase::checking);
    Reference reference = true_reference(
        problem, call.precision,
        {[&](const std::string& attempt) { reporter_.enter(Phase::reference, attempt); },
         job.failed_attempts});
    answers.findings = std::move(reference.findings);
    const bool independent = reference.kind != ReferenceKind::widened ||
                             is_other_code(problem, reference.kernel, call.kernel);
    for (auto& [name, answer] : answers.outputs) {
        const auto found = reference.outputs.find(name);
        if (!answer.values && found != reference.outputs.end()) {
            answer = {reference.kind, reference.kernel, independent,
                      std::make_shared<const Array>(std::move(found->second.values)),
                      std::move(found->second.indices)};
        }
    }
    add_witness(problem, job, answers);
    if (call.precision < Precision::f64) {
        add_f64_answers(problem, job, answers);
    }
    for (const Data* data : call.outputs) {
        if (const Answer& answer = answers.outputs[data->name]; answer.indices) {
            answers.findings.push_back(describe_sample(
                data->name, answer, element_count(problem.shape(*data, call.real))));
        }
    }
    return answers;
}

} // namespace ulpbench
