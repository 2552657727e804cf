#include "core/engine/read_call.h"

#include "core/engine/overloads.h"
#include "core/experiment/plan/buffer_layout.h"
#include "core/experiment/plan/shader_launch.h"

namespace ulpbench::engine {
namespace {

SourceReader reader_for(const DeviceInfo& device, const Call& call) {
    return source_reader(target_for(device, {.language = call.language}));
}

} // namespace

Call plan_read_call(const Problem& problem, const Kernel& kernel, const DeviceInfo& device,
                    Precision precision, ElementType real, const Params& tuning) {
    Call call = plan_call(problem, kernel, device, precision, real, tuning);
    const bool is_shader = call.language->traits().is_shader;
    if (call.routine || kernel.is_interpreted() ||
        (!is_shader && std::ranges::none_of(call.buffers, &BufferPlan::is_struct)) ||
        !contains(device.precisions, static_cast<Precision>(real))) {
        return call;
    }
    // Only the final text has the sizes of every precision.
    const std::vector<DeclaredKernel> entries = call.language->entries_of(
        prepare_for(device, call), call.options, reader_for(device, call));
    for (Launch& launch : call.launches) {
        const std::vector<DeclaredParameter>& parameters = entries[launch.entry].parameters;
        if (is_shader) {
            fit_to_shader(launch, entries[launch.entry], call.buffers);
        }
        for (std::size_t at = 0; at < std::min(parameters.size(), launch.arguments.size()); ++at) {
            if (launch.arguments[at].kind != Argument::Kind::buffer) {
                continue;
            }
            BufferPlan& buffer = call.buffers[launch.arguments[at].buffer];
            adopt_layout(buffer, parameters[at]);
            if (is_shader && parameters[at].is_pointer) {
                adopt_padding(buffer, parameters[at]);
            }
        }
    }
    return call;
}

PreparedSource prepare_for(const DeviceInfo& device, const Call& call) {
    const auto precision = static_cast<Precision>(call.real);
    const bool storage_only = contains(device.storage_only, precision);
    if (call.language->traits().is_interpreted()) {
        return call.language->prepare(call.source, precision, storage_only, {});
    }
    const SourceReader reader = reader_for(device, call);
    // The first reading that has the overloads shows them as written.
    std::vector<std::shared_ptr<const Reading>> readings;
    PreparedSource prepared =
        call.language->prepare(call.source, precision, storage_only, [&](const auto& request) {
            return readings.emplace_back(reader(request));
        });
    for (const auto& reading : readings) {
        auto entries = entries_with_overloads_chosen(call, *reading);
        if (entries != call.source.entries) {
            KernelSource source = call.source;
            source.entries = std::move(entries);
            return call.language->prepare(source, precision, storage_only, reader);
        }
    }
    return prepared;
}

} // namespace ulpbench::engine
