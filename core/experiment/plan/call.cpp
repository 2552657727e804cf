#include "core/experiment/plan/call.h"

#include "core/base/text.h"
#include "core/experiment/plan/buffer_layout.h"
#include "core/experiment/plan/geometry.h"
#include "core/experiment/plan/tuning_space.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

constexpr std::size_t max_steps = 200000;
constexpr std::size_t max_ranks = 4096;

class CallPlanner {
public:
    CallPlanner(const Problem& problem, const KernelForm& form, const DeviceInfo& device,
                Call& call)
        : problem_(problem), form_(form), call_(call),
          variables_(kernel_variables(problem, device, call.real)),
          local_real_bytes_(contains(device.storage_only, static_cast<Precision>(call.real))
                                ? sizeof(float)
                                : size_of(call.real)) {}

    void plan(const Params& tuning) {
        for (const std::string& name : form_.column_major) {
            named_data(name, form_.place);
        }
        add_tuning(tuning);
        add_defines();
        for (const auto& [symbol, name] : form_.constants) {
            call_.constants.emplace_back(symbol, buffer_of(named_data(name, form_.place)));
        }
        add_ranks();
        add_steps(form_.steps);
        if (call_.language->traits().is_interpreted() && !call_.launches.empty()) {
            add_results(call_.launches.back());
        }
        collect_outputs();
        collect_limits();
        const ElementType real = call_.real;
        call_.flops = form_.flops ? evaluate(*form_.flops, variables_) : problem_.flops(real);
        call_.bytes = form_.bytes ? evaluate(*form_.bytes, variables_) : problem_.bytes(real);
    }

private:
    void add_tuning(const Params& tuning) {
        if (form_.tune.empty()) {
            return;
        }
        const Params chosen = tuning.empty() ? TuningSpace(form_, variables_).untuned() : tuning;
        for (const auto& [name, value] : chosen) {
            variables_.emplace(name, value);
            if (!only_shapes_launches(form_, name)) {
                call_.source.defines.emplace_back(name, format_number(value));
            }
        }
    }

    void add_defines() {
        for (const auto& [name, define] : form_.defines) {
            if (find_named(form_.tune, name) != nullptr) {
                continue;
            }
            std::optional<double> number = parse_number(define.value.text);
            std::string text = define.value.text;
            if (!define.is_text) {
                number = evaluate(define.value, variables_);
                text = format_number(*number);
            }
            if (number && is_identifier(name)) {
                variables_.emplace(name, *number);
            }
            call_.source.defines.emplace_back(name, text);
        }
    }

    void add_ranks() {
        if (!form_.ranks) {
            return;
        }
        call_.ranks = evaluate_size(*form_.ranks, variables_, 1);
        if (call_.ranks > max_ranks) {
            throw form_.ranks->place.error(
                fmt::format("a kernel can have at most {} ranks", max_ranks));
        }
        for (const Token& token : tokenize(form_.ranks->text)) {
            if (variables_.contains(token.text)) {
                names_of_ranks_.insert(token.text);
            }
        }
        for (const auto& [name, define] : form_.defines) {
            notice_ranks_in(define.is_text ? name : name + " " + define.value.text);
        }
    }

    void notice_ranks_in(const std::string& formula) {
        for (const Token& token : names_of_ranks_.empty() ? Tokens() : tokenize(formula)) {
            if (names_of_ranks_.contains(token.text) && variables_.at(token.text) == call_.ranks) {
                call_.tells_ranks = token.text;
            }
        }
    }

    const Data& named_data(const std::string& name, const Place& place) const {
        if (const Data* data = problem_.experiment().find_data(name)) {
            return *data;
        }
        throw place.error(fmt::format("there is no data '{}'{}", name, suggestion(name, names())));
    }

    std::vector<std::string> names() const {
        std::vector<std::string> known;
        for (const Data& data : problem_.experiment().data) {
            known.push_back(data.name);
        }
        return known;
    }

    /// The buffer that the name holds at this step.
    std::size_t buffer_of(const Data& data) {
        const auto [held, is_new] = call_.final.try_emplace(data.name, call_.buffers.size());
        if (is_new) {
            call_.buffers.push_back(plan_buffer(problem_, call_, data, form_.column_major));
        }
        return held->second;
    }

    Argument plan_argument(const Formula& formula) {
        const std::string& text = formula.text;
        if (const Data* data = problem_.experiment().find_data(text)) {
            return {Argument::Kind::buffer, text, buffer_of(*data)};
        }
        if (text == null_argument && !variables_.contains(text)) {
            return {Argument::Kind::scalar, text};
        }
        if (text.starts_with("local(") && text.ends_with(")")) {
            const Formula count{text.substr(6, text.size() - 7), formula.place};
            return {Argument::Kind::local, text, 0, 0,
                    evaluate_size(count, variables_, 1) * local_real_bytes_};
        }
        if (is_identifier(text) && !variables_.contains(text) && !parse_number(text) &&
            text != "pi") {
            std::vector<std::string> known = names();
            for (const auto& [name, value] : problem_.params()) {
                known.push_back(name);
            }
            throw formula.place.error(fmt::format("the argument '{}' is neither data nor a "
                                                  "parameter{}",
                                                  text, suggestion(text, known)));
        }
        notice_ranks_in(text);
        return {Argument::Kind::scalar, text, 0, evaluate(formula, variables_)};
    }

    void add_launch(const Step& step) {
        std::vector<std::string>& entries = call_.source.entries;
        if (!contains(entries, step.entry)) {
            entries.push_back(step.entry);
        }
        Launch launch;
        launch.entry = std::ranges::find(entries, step.entry) - entries.begin();
        launch.place = step.place;
        for (const Formula& argument : step.args) {
            launch.arguments.push_back(plan_argument(argument));
        }
        if (!call_.routine) {
            launch.geometry = plan_geometry(step, *call_.language, variables_);
            launch.geometry.ranks = call_.ranks;
        }
        if (call_.language->traits().is_shader) {
            ask_for_group(launch);
        }
        call_.launches.push_back(std::move(launch));
    }

    /// A shader may leave its group's size to a specialisation constant.
    void ask_for_group(const Launch& launch) {
        const std::string group = launch.geometry.local_given
                                      ? fmt::format("{}", fmt::join(launch.geometry.local, " "))
                                      : "";
        std::vector<std::string>& groups = call_.source.groups;
        if (launch.entry == groups.size()) {
            groups.push_back(group);
        } else if (groups[launch.entry] != group) {
            throw launch.place.error(
                "all launches of one entry of a shader must have the same 'local'");
        }
    }

    void add_swap(const Step& step) {
        const std::size_t one = buffer_of(named_data(step.names[0], step.place));
        const std::size_t other = buffer_of(named_data(step.names[1], step.place));
        BufferPlan& first = call_.buffers[one];
        BufferPlan& second = call_.buffers[other];
        if (first.count != second.count || first.stride != second.stride ||
            !std::ranges::equal(first.members, second.members, {}, &Member::type, &Member::type)) {
            throw step.place.error(fmt::format("'{}' and '{}' differ in size or type, so they "
                                               "cannot be swapped",
                                               step.names[0], step.names[1]));
        }
        first.writable = second.writable = true;
        std::swap(call_.final.at(step.names[0]), call_.final.at(step.names[1]));
    }

    void add_sum(const Step& step) {
        const Data& parts = named_data(step.names[0], step.place);
        const Data& total = named_data(step.names[1], step.place);
        const std::size_t count = call_.buffers[buffer_of(parts)].count;
        if (!total.is_output() || !parts.fields.empty() || parts.type != total.type ||
            count % element_count(problem_.shape(total, call_.real)) != 0) {
            throw step.place.error(fmt::format("'{}' must be an output of the same type as '{}', "
                                               "with a size that divides its size",
                                               total.name, parts.name));
        }
        call_.sums.emplace_back(total.name, parts.name);
    }

    void add_round_trip(const Step& step) {
        if (call_.launches.empty()) {
            throw step.place.error("'round_trip' must follow a launch");
        }
        const std::size_t buffer = buffer_of(named_data(step.names[0], step.place));
        call_.launches.back().round_trips.push_back(buffer);
    }

    void add_repeat(const Step& step) {
        const std::size_t count = evaluate_size(step.count, variables_, 0);
        if (count > max_steps) {
            throw step.place.error(fmt::format("a call can have at most {} steps", max_steps));
        }
        const Variables outside = variables_;
        for (std::size_t round = 0; round < count; ++round) {
            variables_["outer_step"] = outside.contains("step") ? outside.at("step") : 0;
            variables_["step"] = static_cast<double>(round);
            add_steps(step.steps);
        }
        variables_ = outside;
    }

    void add_steps(const std::vector<Step>& steps) {
        for (const Step& step : steps) {
            if (++steps_taken_ > max_steps) {
                throw step.place.error(fmt::format("the call has more than {} steps", max_steps));
            }
            if (!call_.sums.empty() && step.kind != Step::Kind::sum) {
                throw step.place.error("'sum' is done on the host, so it must come last");
            }
            switch (step.kind) {
            case Step::Kind::launch:
                add_launch(step);
                break;
            case Step::Kind::swap:
                add_swap(step);
                break;
            case Step::Kind::sum:
                add_sum(step);
                break;
            case Step::Kind::round_trip:
                add_round_trip(step);
                break;
            case Step::Kind::repeat:
                add_repeat(step);
                break;
            }
        }
    }

    bool is_held(const Data& data) const {
        return find_named(call_.sums, data.name) != nullptr ||
               std::ranges::any_of(call_.buffers, [&](const BufferPlan& buffer) {
                   return buffer.data == &data || contains(buffer.data->fields, data.name);
               });
    }

    void add_results(Launch& launch) {
        if (!form_.returns) {
            for (const Data& data : problem_.experiment().data) {
                if (data.is_output() && !is_held(data)) {
                    launch.results.push_back(buffer_of(data));
                }
            }
            return;
        }
        for (const std::string& name : *form_.returns) {
            const Data& data = named_data(name, form_.place);
            if (!data.is_output()) {
                throw form_.place.error(
                    fmt::format("'returns' names '{}', which lacks output = true", name));
            }
            launch.results.push_back(buffer_of(data));
        }
    }

    void collect_outputs() {
        for (const Data& data : problem_.experiment().data) {
            if (data.is_output() && is_held(data)) {
                call_.outputs.push_back(&data);
            }
        }
    }

    void collect_limits() {
        // An output's own limits are the same for every kernel and device.
        const Variables variables = problem_.variables(element_type(call_.precision));
        for (const Data* output : call_.outputs) {
            call_.limits[output->name] = output->limits.at(call_.precision, variables);
        }
        for (const auto& [name, limits] : form_.limits) {
            if (!call_.limits.contains(named_data(name, form_.place).name)) {
                throw form_.place.error(
                    fmt::format("'limits' names '{}', which is no output of this kernel", name));
            }
            // NaN is in the nature of the output, whatever error a kernel is allowed.
            Limits& held = call_.limits[name];
            held = limits.at(call_.precision, variables_, held.allow_nan);
        }
    }

    const Problem& problem_;
    const KernelForm& form_;
    Call& call_;
    Variables variables_;
    std::size_t local_real_bytes_; ///< Only buffers are narrow where a device computes in f32.
    std::size_t steps_taken_ = 0;
    std::set<std::string> names_of_ranks_;
};

} // namespace

Variables kernel_variables(const Problem& problem, const DeviceInfo& device, ElementType real) {
    Variables variables = problem.variables(real);
    variables.emplace("cuda_arch", device.cuda_arch);
    variables.emplace("device_units", device.units);
    variables.emplace("device_local_bytes", device.local_bytes);
    variables.emplace("device_max_group", device.max_group);
    return variables;
}

Call plan_call(const Problem& problem, const Kernel& kernel, const DeviceInfo& device,
               Precision precision, ElementType real, const Params& tuning) {
    const KernelForm& form = kernel.form(device, static_cast<Precision>(real));
    Call call{kernel.name, precision, real};
    call.language = kernel.is_library() ? traits_of(device).languages.front() : kernel.language;
    call.source = call.language->source(form.source, form.files, form.include_folders);
    call.source.forced_headers = form.forced_headers;
    call.source.precision_by = form.precision_by;
    call.routine = form.routine;
    call.source.options = call.options = form.options;
    CallPlanner(problem, form, device, call).plan(tuning);
    if (call.launches.empty()) {
        throw form.place.error(fmt::format("'{}' launches nothing", kernel.name));
    }
    return call;
}

} // namespace ulpbench
