#include "core/backends/binding.h"

#include "core/backends/library.h"
#include "core/base/text.h"
#include "core/experiment/plan/buffer_layout.h"
#include "core/source/number_types.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::string type_text(const Parameter& parameter) {
    const bool points = parameter.kind == Parameter::Kind::pointer;
    return (parameter.kind == Parameter::Kind::local ? "__local " : "") + parameter.type +
           (points || parameter.kind == Parameter::Kind::local ? "*" : "");
}

/// Signs may differ, and floats of 8 or 16 bits often travel as integers of their size.
bool is_compatible(ElementType data, ElementType parameter) {
    return data == parameter || (size_of(data) == size_of(parameter) && !is_floating(parameter) &&
                                 (!is_floating(data) || size_of(data) <= 2));
}

class ArgumentBinder {
public:
    ArgumentBinder(const Problem& problem, const Call& call, const Launch& launch,
                   std::size_t position, const Parameter& parameter)
        : problem_(problem), call_(call), launch_(launch), position_(position),
          argument_(launch.arguments[position]), parameter_(parameter) {}

    BoundArgument bind(const BufferAccess& buffers) const {
        const bool is_local = argument_.kind == Argument::Kind::local;
        if (is_local != (parameter_.kind == Parameter::Kind::local)) {
            throw mismatch(is_local ? "is local memory" : "is not local(COUNT)");
        }
        if (is_local) {
            return {nullptr, {}, argument_.local_bytes};
        }
        if (argument_.kind == Argument::Kind::scalar) {
            if (parameter_.kind == Parameter::Kind::pointer && argument_.text == null_argument) {
                return {nullptr, std::vector<std::byte>(sizeof(void*))};
            }
            if (parameter_.kind != Parameter::Kind::value) {
                throw mismatch("is a number");
            }
            const bool is_real = parameter_.element && is_floating(*parameter_.element);
            return by_value({is_real ? rounded_to(element_type(call_.precision), argument_.value)
                                     : argument_.value});
        }
        const BufferPlan& plan = call_.buffers[argument_.buffer];
        if (parameter_.kind == Parameter::Kind::value) {
            return data_by_value(plan, buffers);
        }
        const bool is_image = parameter_.kind == Parameter::Kind::image;
        is_image ? check_image(plan) : check_pointer(plan);
        return {buffers.memory ? &buffers.memory(argument_.buffer, is_image) : nullptr};
    }

private:
    Error mismatch(const std::string& what, const std::string& advice = {}) const {
        return launch_.place.error(
            fmt::format("argument {} of '{}', '{}', {}, but the kernel takes {}{}{}", position_ + 1,
                        call_.source.entries[launch_.entry], argument_.text, what,
                        type_text(parameter_), advice.empty() ? "" : "; ", advice));
    }

    void check_struct(const BufferPlan& plan) const {
        if (parameter_.bytes != 0 && parameter_.bytes != plan.stride) {
            throw mismatch(fmt::format("is a struct of {} bytes", plan.stride),
                           fmt::format("that has {} bytes, so check the fields' types and order",
                                       parameter_.bytes));
        }
    }

    void check_pointer(const BufferPlan& plan) const {
        if (plan.bytes() > parameter_.most_bytes) {
            throw Error(ErrorCode::unsupported,
                        fmt::format("'{}' has {}, and the device allows {} of __constant memory; "
                                    "make the parameter __global const",
                                    argument_.text, format_bytes(static_cast<double>(plan.bytes())),
                                    format_bytes(static_cast<double>(parameter_.most_bytes))));
        }
        const ElementType type = plan.members[0].type;
        // Like void*, it stands for any memory. Data with no type may only have been given none
        // yet.
        const bool takes_bytes =
            parameter_.bytes == 1 && parameter_.type.find("char") != std::string::npos;
        // Short floats are often passed as the words that they are packed in.
        const bool takes_words = plan.data->type && is_floating(type) && size_of(type) <= 2 &&
                                 parameter_.element && !is_floating(*parameter_.element) &&
                                 size_of(*parameter_.element) > size_of(type) && !plan.is_struct();
        if (takes_words || (takes_bytes && (plan.is_struct() || plan.data->type))) {
            return;
        }
        if (plan.is_struct()) {
            check_struct(plan);
        } else if (parameter_.element && !is_compatible(type, *parameter_.element)) {
            throw mismatch(fmt::format("holds {}", name_of(type)),
                           fmt::format("give the data type = \"{}\", or {}",
                                       name_of(*parameter_.element),
                                       takes_bytes ? "the type that the kernel casts it to"
                                                   : "change the parameter"));
        } else if (!parameter_.element && parameter_.bytes != 0 &&
                   plan.bytes() % parameter_.bytes != 0) {
            throw mismatch(fmt::format("holds {} bytes of {}", plan.bytes(), name_of(type)),
                           "describe the struct with 'fields'");
        } else {
            check_triples(plan);
        }
    }

    /// OpenCL gives a vector of three the room of four, so packed triples are a quarter too short.
    void check_triples(const BufferPlan& plan) const {
        const Member& member = plan.members[0];
        const bool is_padded =
            (parameter_.type.ends_with('3') || parameter_.type.ends_with("3)")) &&
            parameter_.element && parameter_.bytes == 4 * size_of(member.type);
        const bool is_packed = (member.shape.size() > 1 && member.shape.back() == 3) ||
                               (plan.count % 3 == 0 && plan.count % 4 != 0);
        if (is_padded && is_packed) {
            throw mismatch("holds packed triples",
                           "each of those has the room of four numbers, so give the data a last "
                           "axis of 4, or make it the one field of a struct, with vector = true");
        }
    }

    void check_image(const BufferPlan& plan) const {
        if (parameter_.type.starts_with("image") && parameter_.type != "image2d_t") {
            throw Error(ErrorCode::unsupported,
                        "an " + parameter_.type +
                            " cannot be an argument; use an image2d_t or a pointer");
        }
        const Member& member = plan.members[0];
        const std::size_t channels = member.shape.size() == 3 ? member.shape[2] : 1;
        if (plan.is_struct() || member.data->type != ElementType::f32 || member.shape.size() < 2 ||
            member.shape.size() > 3 || channels == 3 || channels > 4) {
            throw mismatch("is no image",
                           "that needs f32 data of rows x columns, with 1, 2 or 4 channels");
        }
    }

    BoundArgument data_by_value(const BufferPlan& plan, const BufferAccess& buffers) const {
        if (plan.writable) {
            throw mismatch("is written to", "a parameter for it must be a pointer");
        }
        if (plan.is_struct() && plan.count == 1) {
            check_struct(plan);
            const Array bytes = buffers.initial_bytes(argument_.buffer);
            return {nullptr, {bytes.bytes().begin(), bytes.bytes().end()}};
        }
        const Data& data = *plan.data;
        if (plan.is_struct() || !parameter_.element ||
            plan.count > std::max<std::size_t>(16, parameter_.bytes)) {
            throw mismatch(plan.count > 1 ? "is an array" : "is a number");
        }
        // A count or a seed must not be rounded on its way to an integer parameter.
        const bool is_real = is_floating(*parameter_.element);
        const Array values =
            !is_real && data.stored
                ? *data.stored
                : problem_.contents(data, is_real ? call_.precision : Precision::f64);
        std::vector<Wide> lanes;
        for (std::size_t lane = 0; lane < values.size(); ++lane) {
            lanes.push_back(values.at(lane));
        }
        return by_value(lanes);
    }

    BoundArgument by_value(const std::vector<Wide>& lanes) const {
        if (!parameter_.element) {
            throw mismatch("is a number", "describe a struct with 'fields'");
        }
        const ElementType type = *parameter_.element;
        const std::size_t room = parameter_.bytes / size_of(type);
        if (lanes.size() != room && !(lanes.size() == 3 && room == 4)) {
            throw mismatch("has " + format_count(lanes.size(), "element"));
        }
        BoundArgument bound{nullptr, std::vector<std::byte>(parameter_.bytes)};
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            if (!can_hold(type, lanes[lane])) {
                throw mismatch("is " + format_number(static_cast<double>(lanes[lane])),
                               "that type cannot hold it");
            }
            store_element(type, lanes[lane], &bound.value[lane * size_of(type)]);
        }
        return bound;
    }

    const Problem& problem_;
    const Call& call_;
    const Launch& launch_;
    std::size_t position_;
    const Argument& argument_;
    const Parameter& parameter_;
};

BoundArgument untyped_number(Wide value, ElementType type) {
    BoundArgument bound{.value = std::vector<std::byte>(size_of(type)), .type = type};
    store_element(type, value, bound.value.data());
    return bound;
}

/// An interpreted kernel declares no types, so the experiment decides what each argument is.
BoundLaunch bind_untyped(const Problem& problem, const Call& call, const Launch& launch,
                         const BufferAccess& buffers) {
    const auto array = [&](std::size_t index) {
        const BufferPlan& plan = call.buffers[index];
        if (plan.is_struct()) {
            throw launch.place.error(fmt::format("{} takes no structs; pass the fields of '{}'",
                                                 call.language->traits().label, plan.data->name));
        }
        return BoundArgument{.buffer = buffers.memory ? &buffers.memory(index, false) : nullptr,
                             .plan = &plan};
    };
    const auto bind = [&](const Argument& argument) {
        if (argument.kind == Argument::Kind::local) {
            throw launch.place.error("local(COUNT) is for OpenCL kernels");
        }
        if (argument.text == null_argument) {
            return BoundArgument{};
        }
        if (argument.kind == Argument::Kind::scalar) {
            const bool is_whole = can_hold(ElementType::i64, argument.value);
            return untyped_number(argument.value,
                                  is_whole ? ElementType::i64 : element_type(call.precision));
        }
        const BufferPlan& plan = call.buffers[argument.buffer];
        if (plan.writable || plan.is_struct() || plan.data->set_up ||
            !plan.members[0].shape.empty()) {
            return array(argument.buffer);
        }
        const Array value = problem.contents(*plan.data, call.precision);
        return untyped_number(value.at(0), value.type());
    };
    BoundLaunch bound{launch.entry};
    std::ranges::transform(launch.arguments, std::back_inserter(bound.arguments), bind);
    std::ranges::transform(launch.results, std::back_inserter(bound.results), array);
    return bound;
}

} // namespace

BoundLaunch bind_launch(const Problem& problem, const Call& call, const Launch& launch,
                        const std::vector<Parameter>& parameters, const BufferAccess& buffers) {
    if (call.language->traits().is_interpreted()) {
        return bind_untyped(problem, call, launch, buffers);
    }
    if (launch.arguments.size() != parameters.size()) {
        std::vector<std::string> given;
        std::vector<std::string> taken;
        std::ranges::transform(launch.arguments, std::back_inserter(given), &Argument::text);
        std::ranges::transform(parameters, std::back_inserter(taken), type_text);
        throw launch.place.error(
            fmt::format("'args' gives {} ({}), but '{}' takes {} ({})",
                        format_count(given.size(), "argument"), fmt::join(given, ", "),
                        call.source.entries[launch.entry], taken.size(), fmt::join(taken, ", ")));
    }
    BoundLaunch bound{launch.entry, {}, launch.geometry};
    for (std::size_t position = 0; position < parameters.size(); ++position) {
        bound.arguments.push_back(
            ArgumentBinder(problem, call, launch, position, parameters[position]).bind(buffers));
    }
    if (call.routine) {
        check_routine_sizes(call, launch, bound);
    }
    return bound;
}

void check_arguments(const Problem& problem, const Call& call, Program& program) {
    const BufferAccess no_memory{
        {}, [&](std::size_t index) { return make_storage(call.buffers[index]); }};
    for (const Launch& launch : call.launches) {
        bind_launch(problem, call, launch, program.parameters(launch.entry), no_memory);
    }
}

Parameter builtin_parameter(Parameter::Kind kind, const std::string& type) {
    const auto number = number_type(type);
    if (!number) {
        return {kind, type};
    }
    const std::size_t room = number->lanes == 3 ? 4 : number->lanes;
    return {kind, type, number->element, size_of(number->element) * room};
}

} // namespace ulpbench
