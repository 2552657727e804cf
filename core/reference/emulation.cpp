#include "core/reference/emulation.h"

#include "core/engine/read_call.h"
#include "core/reference/device_macros.h"

namespace ulpbench {

Emulation plan_emulation(const Problem& problem, const Kernel& kernel, Precision precision,
                         Precision form, const Surroundings& surroundings, const Params& tuning) {
    const Language& language = *kernel.language;
    Device* const device = surroundings.device_for ? surroundings.device_for(language) : nullptr;
    DeviceInfo info = device != nullptr && contains(device->info().precisions, form)
                          ? device->info()
                          : engine::emulator_info();
    info.kind = language.traits().is_host_code ? DeviceKind::cpu : info.kind;

    Emulation emulation{
        engine::plan_read_call(problem, kernel, info, precision, element_type(form), tuning)};
    const Call& call = emulation.call;
    emulation.source = engine::prepare_for(info, call);
    emulation.request = {emulation.source.text, emulation.source.entries, call.options,
                         surroundings.switches, call.source.files,        &language};
    emulation.target = engine::target_for(info, emulation.request);
    if (device != nullptr) {
        emulation.target.macros =
            ask_for_macros(*device, emulation.request, tested_macros(call.source));
    }
    return emulation;
}

std::unique_ptr<engine::EmulatedProgram> Emulation::build(engine::Arithmetic arithmetic,
                                                          double allowance) const {
    engine::Settings settings{arithmetic, target, sizeof(double), allowance};
    for (const BufferPlan& buffer : call.buffers) {
        for (const Member& member : buffer.members) {
            if (is_floating(member.type)) {
                settings.smallest_float_bytes =
                    std::min(settings.smallest_float_bytes, size_of(member.type));
            }
        }
    }
    // A macro that neither compiler has may come from a system header, and must be left to that.
    std::vector<std::string> names;
    std::ranges::transform(target.macros, std::back_inserter(names),
                           [](auto& one) { return one.first; });
    const engine::Macros own = ask_for_macros(engine::emulator(), request, names);
    std::erase_if(settings.target.macros, [&](const auto& one) { return contains(own, one); });
    return engine::emulator().emulate(request, settings);
}

} // namespace ulpbench
