#include "core/reference/providers/common.h"
#include "core/reference/providers/providers.h"
#include "core/reference/providers/python.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// Gives the call of a reference by element its index, and the output that it describes.
void add_element_index(const Problem& problem, Call& call) {
    call.outputs.clear();
    for (const Data& data : problem.experiment().data) {
        if (data.is_output() && !data.expected) {
            call.outputs.push_back(&data);
        }
    }
    Launch& launch = call.launches.front();
    if (call.launches.size() != 1 || call.outputs.size() != 1) {
        throw launch.place.error(
            "element = true needs one entry, and one output with no 'expected'");
    }
    const Shape shape = problem.shape(*call.outputs[0], element_type(call.precision));
    launch.arguments.insert(
        launch.arguments.begin(),
        {Argument::Kind::scalar, "the index", 0, static_cast<Wide>(element_count(shape) - 1)});
}

} // namespace

Emulation plan_written(const Problem& problem, Precision precision) {
    const Experiment& experiment = problem.experiment();
    Emulation emulation = plan_emulation(problem, experiment.written_reference.value(), precision,
                                         Precision::f64, {});
    emulation.takes_any_floats = emulation.may_rely_on_zeros = true;
    emulation.by_element = experiment.reference_by_element;
    if (emulation.by_element) {
        add_element_index(problem, emulation.call);
    }
    return emulation;
}

void provide_written(const ReferenceRequest& request, Reference& reference) {
    const Experiment& experiment = request.problem.experiment();
    const std::optional<Kernel>& written = experiment.written_reference;
    if (!written || reference.has_wide) {
        return;
    }
    if (written->is_interpreted()) {
        offer_python(request, *written, reference);
        return;
    }
    try {
        Emulation emulation = plan_written(request.problem, request.precision);
        emulation.disputed = request.retrial.disputed;
        offer_wide(
            compute_wide(request.problem, emulation, request.attempts, request.budget, request.gpu),
            {.kind = ReferenceKind::written, .independent = is_other_code(request, *written)},
            reference);
    } catch (const BuildError& failure) {
        const std::vector<Diagnostic>& all = failure.report().diagnostics;
        if (std::ranges::any_of(all, [](const Diagnostic& one) { return one.line > 0; })) {
            throw;
        }
        throw written->form(DeviceKind::cpu, Precision::f64)
            .place.error(fmt::format("the reference cannot be built: {}", failure.what()));
    } catch (const Error& failure) {
        if (failure.code() == ErrorCode::experiment) {
            throw;
        }
        reference.findings.push_back(
            gave_way(FindingCode::no_reference, "The written reference is not used", failure));
    }
}

} // namespace ulpbench
