#include "core/reference/wide.h"

#include "core/reference/reference_cache.h"

namespace ulpbench {
namespace {

using engine::Arithmetic;

/// Up to this, binary128 is done before the code for double-double is compiled and has its data.
Operations quick_cost(const HostCall& host) {
    return std::max(2e7, 4 * static_cast<double>(count_output_elements(host)));
}

Error too_costly() {
    return {ErrorCode::unsupported,
            "at this size it costs too much, and cannot be sampled. Use a smaller size, a "
            "[reference] with element = true, or ask for a whole reference"};
}

/// The call is as it was, unless this gives its outputs.
std::optional<Computed> compute_sooner(HostCall& host, bool by_element, Operations forecast,
                                       const Budget& budget, const GpuSource& gpu) {
    try {
        if (const Operations quick = quick_cost(host); forecast <= quick) {
            return Computed{compute_outputs(host, by_element, {quick, 0})};
        }
    } catch (const engine::TooCostly& costly) {
        forecast = costly.forecast;
        host.restore();
    }
    if (Device* const device = gpu && forecast <= budget.on_gpu ? gpu() : nullptr) {
        if (auto outputs = compute_in_pairs(host, by_element, 1.5 * budget.on_gpu, device)) {
            return Computed{std::move(*outputs), {}, std::string(in_pairs_on_gpu)};
        }
    }
    // Where a sample can be had in a second, the whole is worth only a few.
    const Operations most = (can_sample(host, by_element) ? 0.4 : 1) * budget.in_pairs;
    if (forecast <= most) {
        if (auto outputs = compute_in_pairs(host, by_element, 1.5 * most, nullptr)) {
            return Computed{std::move(*outputs), {}, std::string(in_pairs)};
        }
    }
    return std::nullopt;
}

Computed compute(const Problem& problem, const Emulation& emulation, Arithmetic arithmetic,
                 const Budget& budget, const GpuSource& gpu) {
    const Call& call = emulation.call;
    // One call of a function cannot be tried in part, so only the experiment can say what it costs.
    const Operations stated = call.language->traits().is_host_code && !emulation.by_element
                                  ? problem.flops(element_type(call.precision)).value_or(0)
                                  : 0;
    if (stated > 1.5 * std::max(budget.most, budget.in_pairs)) {
        throw too_costly();
    }
    try {
        HostCall host(problem, emulation, arithmetic, budget.most);
        std::optional<Computed> computed;
        if (budget.in_pairs > 0 && host.program().may_run_in_pairs() &&
            has_room_for_whole(host, emulation.by_element)) {
            computed = compute_sooner(host, emulation.by_element, stated, budget, gpu);
        }
        if (!computed && stated > 1.5 * budget.most) {
            throw too_costly();
        }
        if (!computed) {
            computed = {compute_outputs(host, emulation.by_element, budget)};
        }
        computed->narrowed = host.program().narrowed_lines();
        return std::move(*computed);
    } catch (const engine::TooCostly&) {
        throw too_costly();
    }
}

} // namespace

Computed compute_wide(const Problem& problem, const Emulation& emulation, const Attempts& attempts,
                      const Budget& budget, const GpuSource& gpu) {
    const CachedReference cached(problem, emulation,
                                 budget.most + budget.in_pairs + (gpu ? budget.on_gpu : 0));
    if (auto computed = cached.load()) {
        return std::move(*computed);
    }
    attempts.begin(attempt_name(problem, emulation, "in binary128"), "in binary128");
    try {
        Computed computed = compute(problem, emulation, Arithmetic::wide, budget, gpu);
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
    return compute(problem, emulation, Arithmetic::written, reference_budget, {}).outputs;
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
