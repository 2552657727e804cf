#include "core/reference/host_call.h"

#include "core/backends/host/host_code.h"
#include "core/base/machine.h"
#include "core/base/pages.h"
#include "core/base/text.h"
#include "core/engine/make_room.h"
#include "core/experiment/plan/buffer_layout.h"
#include "core/experiment/plan/column_major.h"

#include <fmt/format.h>

#include <random>

namespace ulpbench {
namespace {

void require_memory(const Call& call) {
    double needed = 0;
    for (const BufferPlan& buffer : call.buffers) {
        needed += static_cast<double>(buffer.bytes());
        for (const Member& member : buffer.members) {
            // What is written has a shadow, and then a copy that is returned.
            const std::size_t wide_bytes = sizeof(Wide) * element_count(member.shape);
            needed += buffer.writable && is_floating(member.type)
                          ? 2 * static_cast<double>(wide_bytes)
                          : 0;
        }
    }
    require_free_memory(needed);
}

void take_types_from_parameters(Call& call, Program& program) {
    for (const Launch& launch : call.launches) {
        const std::vector<Parameter> parameters = program.parameters(launch.entry);
        for (std::size_t index = 0; index < std::min(parameters.size(), launch.arguments.size());
             ++index) {
            const std::optional<ElementType> type = parameters[index].element;
            if (launch.arguments[index].kind != Argument::Kind::buffer || !type ||
                !is_floating(*type)) {
                continue;
            }
            BufferPlan& buffer = call.buffers[launch.arguments[index].buffer];
            if (!buffer.is_struct() && is_floating(buffer.members[0].type)) {
                buffer.members[0].type = *type;
                buffer.stride = size_of(*type);
            }
        }
    }
}

/// Calls `visit(offset, values)` for each element that a member has in one struct.
template <class Visit>
void for_each_lane(const BufferPlan& buffer, const Member& member, Array& values,
                   const Visit& visit) {
    const std::size_t lanes = values.size() / buffer.count;
    if (lanes == 1) {
        visit(member.offset, values.as<Wide>());
        return;
    }
    const std::span<Wide> all = values.as<Wide>();
    std::vector<Wide> column(buffer.count);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        for (std::size_t index = 0; index < buffer.count; ++index) {
            column[index] = all[index * lanes + lane];
        }
        visit(offset_of(buffer, member, lane), std::span(column));
        for (std::size_t index = 0; index < buffer.count; ++index) {
            all[index * lanes + lane] = column[index];
        }
    }
}

} // namespace

void require_free_memory(double bytes) {
    const auto available = static_cast<double>(available_memory_bytes());
    if (bytes > available) {
        throw Error(ErrorCode::system,
                    fmt::format("in binary128 it needs {} of memory, and {} is free",
                                format_bytes(bytes), format_bytes(available)));
    }
}

HostCall::HostCall(const Problem& problem, const Emulation& emulation,
                   engine::Arithmetic arithmetic, double allowance, engine::Watch watch)
    : problem_(problem), call_(emulation.call), disputed_(emulation.disputed),
      is_wide_(arithmetic != engine::Arithmetic::written) {
    engine::make_room_for(call_);
    program_ = emulation.build(arithmetic, allowance, watch);
    engine::make_room_for(call_);
    if (emulation.takes_any_floats) {
        take_types_from_parameters(call_, *program_);
    }
    require_memory(call_);
    bound_.emplace(problem, call_, engine::emulator(), *program_);
    reload();
    if (has_wider_inputs()) {
        unround_arguments();
    }
}

std::span<std::byte> HostCall::memory(std::size_t buffer) {
    const auto& host = static_cast<HostBuffer&>(bound_->buffer(buffer));
    return {host.data(), host.size()};
}

/// A kernel that has no form as wide as the point still gets the point's very inputs.
bool HostCall::has_wider_inputs() const {
    const FloatFormat given = float_format(element_type(call_.precision));
    const FloatFormat held = float_format(call_.real);
    return is_wide_ && (held.bits < given.bits || held.max_exponent < given.max_exponent);
}

void HostCall::upload(std::size_t index, std::optional<std::byte> marker) {
    const BufferPlan& buffer = call_.buffers[index];
    Array bytes = bound_->initial_bytes(index);
    for (const Member& member : buffer.members) {
        if (marker && member.data->role == Role::output) {
            Array marked(member.type, member.shape);
            std::ranges::fill(marked.bytes(), *marker);
            scatter_member(buffer, member, marked, bytes.bytes());
        }
    }
    const std::span<std::byte> held = memory(index);
    bound_->buffer(index).write(0, bytes.bytes());
    program_->forget(held);
    if (has_wider_inputs()) {
        write_unrounded(buffer, held.data());
    }
    for (const auto& [symbol, source] : call_.constants) {
        if (source == index) {
            program_->set_constant(symbol, held);
        }
    }
}

void HostCall::write_unrounded(const BufferPlan& buffer, std::byte* bytes) {
    for (const Member& member : buffer.members) {
        const Data& data = *member.data;
        if (data.type || (data.role != Role::input && data.role != Role::in_place)) {
            continue;
        }
        Array values = problem_.contents(data, call_.precision).converted(ElementType::f128);
        values = reordered(member, std::move(values));
        for_each_lane(buffer, member, values, [&](std::size_t offset, std::span<Wide> lane) {
            program_->write(bytes + offset, buffer.stride, member.type, lane);
        });
    }
}

void HostCall::unround_arguments() {
    for (std::size_t step = 0; step < call_.launches.size(); ++step) {
        const Launch& launch = call_.launches[step];
        const std::vector<Parameter> parameters = program_->parameters(launch.entry);
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            const Argument& argument = launch.arguments[index];
            std::vector<std::byte>& bytes = bound_->launches()[step].arguments[index].value;
            const bool is_real = parameters[index].element == call_.real;
            if (argument.kind == Argument::Kind::scalar && is_real) {
                const Wide value = rounded_to(element_type(call_.precision), argument.value);
                program_->write(bytes.data(), 0, call_.real, {&value, 1});
            } else if (argument.kind == Argument::Kind::buffer && !bytes.empty() &&
                       (is_real || call_.buffers[argument.buffer].is_struct())) {
                write_unrounded(call_.buffers[argument.buffer], bytes.data());
            }
        }
    }
}

void HostCall::restore(std::optional<std::byte> marker) {
    for (std::size_t index = 0; index < call_.buffers.size(); ++index) {
        if (call_.buffers[index].writable) {
            upload(index, marker);
        }
    }
}

void HostCall::reload() {
    for (std::size_t index = 0; index < call_.buffers.size(); ++index) {
        upload(index, {});
    }
}

void HostCall::release_inputs() {
    for (std::size_t index = 0; index < call_.buffers.size(); ++index) {
        if (!call_.buffers[index].writable) {
            program_->forget(memory(index));
            zero_sparse(memory(index));
        }
    }
}

void HostCall::jitter_inputs(std::uint64_t seed) {
    std::mt19937_64 random(seed);
    for (std::size_t index = 0; index < call_.buffers.size(); ++index) {
        const BufferPlan& buffer = call_.buffers[index];
        for (const Member& member : buffer.members) {
            const Role role = member.data->role;
            if (!is_floating(member.type) || (role != Role::input && role != Role::in_place)) {
                continue;
            }
            const FloatFormat format = float_format(member.type);
            for (std::size_t at = 0; at < element_count(member.shape); ++at) {
                std::byte* const address = memory(index).data() + offset_of(buffer, member, at);
                Wide value = load_element(member.type, address);
                if (const auto near = static_cast<double>(value);
                    near != 0 && std::isfinite(near)) {
                    const int exponent = std::max(std::ilogb(near), format.min_exponent);
                    const Wide ulp =
                        Wide(std::ldexp(1.0, exponent)) * std::ldexp(2.0, -format.bits);
                    value += random() % 2 == 0 ? ulp * 0.249 : ulp * -0.249;
                    program_->write(address, 0, member.type, {&value, 1});
                }
            }
        }
    }
}

std::vector<Wide> HostCall::parts_of(const Data& data, std::size_t index) {
    const auto [buffer, member] = bound_->locate(data);
    std::vector<Wide> parts(member->data == &data ? 1
                                                  : element_count(member->shape) /
                                                        element_count(problem_.shape(
                                                            data, element_type(call_.precision))));
    for (std::size_t at = index * parts.size(); Wide & part : parts) {
        const std::byte* const address =
            memory(buffer).data() + offset_of(call_.buffers[buffer], *member, at++);
        if (is_floating(member->type)) {
            program_->read(address, 0, member->type, {&part, 1});
        } else {
            part = load_element(member->type, address);
        }
    }
    return parts;
}

Array HostCall::download(const Data& data) {
    const auto [index, member] = bound_->locate(data);
    if (!is_floating(member->type) || !is_wide_) {
        Array values = bound_->download(data);
        return is_floating(values.type()) ? values.converted(ElementType::f128) : std::move(values);
    }
    const BufferPlan& buffer = call_.buffers[index];
    const std::byte* const bytes = memory(index).data();
    Array values(ElementType::f128, stored_shape(*member));
    const ElementType type = member->type;
    for_each_lane(buffer, *member, values, [&](std::size_t offset, std::span<Wide> lane) {
        program_->read(bytes + offset, buffer.stride, type, lane);
    });
    values = reordered(*member, std::move(values));
    return member->data == &data
               ? std::move(values)
               : sum_parts(values, problem_.shape(data, element_type(call_.precision)));
}

} // namespace ulpbench
