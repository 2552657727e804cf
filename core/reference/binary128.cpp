#include "core/reference/binary128.h"

#include "core/reference/reference_cache.h"

namespace ulpbench {
namespace {

using engine::Arithmetic;

Error too_costly() {
    return {ErrorCode::unsupported,
            "at this size it costs too much in binary128, and cannot be sampled. Use a smaller "
            "size, or a [reference] with element = true"};
}

Computed compute(const Problem& problem, const Emulation& emulation, Arithmetic arithmetic,
                 const Budget& budget) {
    const Call& call = emulation.call;
    if (call.language->traits().is_host_code && !emulation.by_element &&
        problem.flops(element_type(call.precision)) > 1.5 * budget.most) {
        throw too_costly();
    }
    try {
        HostCall host(problem, emulation, arithmetic, budget.most);
        TrueOutputs outputs = emulation.by_element ? compute_by_element(host, budget)
                                                   : compute_by_launches(host, budget);
        return {std::move(outputs), host.program().narrowed_lines()};
    } catch (const engine::TooCostly&) {
        throw too_costly();
    }
}

} // namespace

Computed compute_in_binary128(const Problem& problem, const Emulation& emulation,
                              const Attempts& attempts, const Budget& budget) {
    const CachedReference cached(problem, emulation, budget);
    if (auto computed = cached.load()) {
        return std::move(*computed);
    }
    attempts.begin(attempt_name(problem, emulation, "in binary128"), "in binary128");
    try {
        Computed computed = compute(problem, emulation, Arithmetic::wide, budget);
        cached.store(computed);
        return computed;
    } catch (const Error& failure) {
        if (failure.code() == ErrorCode::unsupported) {
            cached.store_refusal(failure);
        }
        throw;
    }
}

TrueOutputs compute_as_written(const Problem& problem, const Emulation& emulation,
                               const Attempts& attempts) {
    attempts.begin(attempt_name(problem, emulation, "on the emulator"), "on the emulator");
    return compute(problem, emulation, Arithmetic::written, reference_budget).outputs;
}

Arrays run_set_up_widened(const Problem& problem, const Kernel& kernel) {
    const Place& place = kernel.form(DeviceKind::cpu, Precision::f64).place;
    const Precision form =
        kernel.runs_at(Precision::f64) ? Precision::f64 : std::ranges::max(kernel.precisions);
    try {
        HostCall host(problem, plan_emulation(problem, kernel, Precision::f64, form, {}),
                      Arithmetic::wide, reference_budget.most);
        host.program().run(host.launches(), 1);
        Arrays written;
        for (const BufferPlan& buffer : host.call().buffers) {
            for (const Member& member : buffer.members) {
                if (member.data->set_up) {
                    written[member.data->name] = host.download(*member.data);
                }
            }
        }
        return written;
    } catch (const engine::TooCostly&) {
        throw place.error("this set-up step costs too much in binary128; write it in C++");
    } catch (const Error& failure) {
        if (failure.code() != ErrorCode::unsupported) {
            throw;
        }
        throw place.error("this set-up step cannot run on the host (" + failure.describe() +
                          "); write it in C++");
    }
}

} // namespace ulpbench
