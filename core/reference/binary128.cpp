#include "core/reference/binary128.h"

#include "core/base/machine.h"
#include "core/base/text.h"
#include "core/reference/reference_cache.h"
#include "core/reference/wide_device.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// The f64 form, or the widest that the kernel has.
Call plan_widened(const Problem& problem, Kernel kernel, Precision precision) {
    if (!kernel.runs_at(Precision::f64)) {
        kernel.forms.at({true, Precision::f64}) =
            kernel.form(DeviceKind::cpu, std::ranges::max(kernel.precisions));
    }
    return plan_call(problem, kernel, wide_device_info(), precision, ElementType::f128);
}

WidenedSource widen_call(const Call& call) {
    std::vector<std::string> symbols;
    for (const auto& constant : call.constants) {
        symbols.push_back(constant.first);
    }
    return widen_source(call.source, call.precision, symbols);
}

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

void require_memory(const Call& call) {
    double total = 0;
    double largest = 0;
    for (const BufferPlan& buffer : call.buffers) {
        total += static_cast<double>(buffer.bytes());
        largest = std::max(largest, static_cast<double>(buffer.bytes()));
    }
    const auto available = static_cast<double>(available_memory_bytes());
    if (total + 2 * largest > available) {
        throw Error(ErrorCode::system,
                    fmt::format("in binary128 it needs {} of memory, and {} is free",
                                format_bytes(total + 2 * largest), format_bytes(available)));
    }
}

Error too_costly() {
    return {ErrorCode::unsupported,
            "at this size it costs too much in binary128, and cannot be sampled. Use a smaller "
            "size, or a [reference] with element = true"};
}

TrueOutputs compute_outputs_widened(const Problem& problem, const Call& call,
                                    const WidenedSource& source, bool by_element) {
    const auto flops = problem.flops(element_type(call.precision));
    if (call.language->traits().is_host_code && !by_element && flops > 1.5 * most_operations) {
        throw too_costly();
    }
    WideProgram program(call, source);
    require_memory(call);
    WideDevice device;
    DeviceCall bound(problem, call, device, program);
    bound.upload();
    try {
        return by_element ? compute_by_element(problem, bound, program)
                          : compute_by_launches(problem, bound, program, source);
    } catch (const wide::TooCostly&) {
        throw too_costly();
    }
}

} // namespace

TrueOutputs compute_in_binary128(const Problem& problem, const Kernel& kernel, Precision precision,
                                 const Attempts& attempts, bool by_element) {
    const std::string attempt =
        fmt::format("'{}' in binary128 at {}", kernel.name, format_params(problem.params()));
    if (const auto failed = attempts.failed.find(attempt); failed != attempts.failed.end()) {
        throw Error(ErrorCode::unsupported, "in binary128 it " + failed->second);
    }
    Call call = plan_widened(problem, kernel, precision);
    if (by_element) {
        add_element_index(problem, call);
    }
    const WidenedSource source = widen_call(call);
    const CachedReference cached(problem, call, source);
    if (auto outputs = cached.load()) {
        return std::move(*outputs);
    }
    compiler_version(HostBuild().compiler); // A missing compiler is no refusal to remember.
    attempts.announce(attempt);
    try {
        TrueOutputs outputs = compute_outputs_widened(problem, call, source, by_element);
        cached.store(outputs);
        return outputs;
    } catch (const Error& failure) {
        if (failure.code() == ErrorCode::unsupported) {
            cached.store_refusal(failure);
        }
        throw;
    }
}

Arrays run_set_up_widened(const Problem& problem, const Kernel& kernel) {
    const Place& place = kernel.form(DeviceKind::cpu, Precision::f64).place;
    const Call call = plan_widened(problem, kernel, Precision::f64);
    try {
        const WidenedSource source = widen_call(call);
        WideProgram program(call, source);
        require_memory(call);
        WideDevice device;
        return run_set_up(problem, call, device, program);
    } catch (const wide::TooCostly&) {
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
