#include "core/reference/reference.h"

#include "core/reference/providers/providers.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::array<ReferenceProvider, 4> reference_providers{
    provide_expected,
    provide_written,
    provide_widened,
    provide_f64_run,
};

} // namespace

std::string attempt_name(const Problem& problem, const Emulation& emulation, std::string_view how) {
    return fmt::format("'{}' for {} {} at {}", emulation.call.kernel, name_of(emulation.call.real),
                       how, format_params(problem.params()));
}

void Attempts::begin(const std::string& attempt, std::string_view how) const {
    if (const auto earlier = failed.find(attempt); earlier != failed.end()) {
        throw Error(ErrorCode::unsupported, fmt::format("{} it {}", how, earlier->second));
    }
    announce(attempt);
}

bool Reference::is_complete() const {
    return std::ranges::all_of(outputs,
                               [](const auto& entry) { return entry.second.values != nullptr; });
}

void Reference::offer(const std::string& output, Answer answer) {
    if (const auto found = outputs.find(output); found != outputs.end() && !found->second.values) {
        found->second = std::move(answer);
    }
}

Reference find_reference(const ReferenceRequest& request) {
    Reference reference;
    for (const Data* data : request.outputs) {
        reference.outputs[data->name] = {};
    }
    for (const ReferenceProvider provide : reference_providers) {
        if (!reference.is_complete()) {
            provide(request, reference);
        }
    }
    return reference;
}

} // namespace ulpbench
