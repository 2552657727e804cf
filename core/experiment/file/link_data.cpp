#include "core/experiment/file/link_data.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <functional>

namespace ulpbench {
namespace {

void each_launch(auto& steps, const auto& action) {
    for (auto& step : steps) {
        if (step.kind == Step::Kind::launch) {
            action(step);
        }
        each_launch(step.steps, action);
    }
}

Data* find_mutable(Experiment& experiment, std::string_view name) {
    const auto found = std::ranges::find(experiment.data, name, &Data::name);
    return found == experiment.data.end() ? nullptr : &*found;
}

bool has_own_contents(const Data& data) {
    return data.value || data.fill || data.stored || !data.fields.empty();
}

void check_fields(const Experiment& experiment, const Data& data) {
    if (data.fields.empty()) {
        return;
    }
    std::vector<std::string> names;
    for (const Data& other : experiment.data) {
        if (other.fields.empty()) {
            names.push_back(other.name);
        }
    }
    for (const std::string& field : data.fields) {
        if (!contains(names, field)) {
            throw data.place.error(fmt::format("the field '{}' of '{}' must be plain data{}", field,
                                               data.name, suggestion(field, names)));
        }
    }
}

void mark_set_up(Experiment& experiment, const std::string& name) {
    Data* data = find_mutable(experiment, name);
    if (data == nullptr) {
        return;
    }
    for (const std::string& field : data->fields) {
        mark_set_up(experiment, field);
    }
    if (!has_own_contents(*data) && data->role != Role::scratch) {
        data->set_up = true;
        data->role = data->is_output() ? Role::in_place : Role::input;
    }
}

std::vector<DeclaredKernel> kernels_of(const KernelForm& form, const ListKernels& list) {
    return list({form.source, form.files, form.include_folders});
}

/// Devices have no f64 images, so such data is f32 for every kernel and for the reference.
void mark_images(Experiment& experiment, const Language& language, const KernelForm& form,
                 const ListKernels& list) {
    const std::string_view image_type = language.traits().image_type;
    const auto mentions_images = [&](const auto& file) {
        return file.second.find(image_type) != std::string::npos;
    };
    if (image_type.empty() || std::ranges::none_of(form.files, mentions_images)) {
        return;
    }
    const std::vector<DeclaredKernel> declared = kernels_of(form, list);
    each_launch(form.steps, [&](const Step& step) {
        const auto kernel = std::ranges::find(declared, step.entry, &DeclaredKernel::name);
        if (kernel == declared.end()) {
            return;
        }
        for (std::size_t at = 0; at < std::min(step.args.size(), kernel->parameters.size()); ++at) {
            Data* data = find_mutable(experiment, step.args[at].text);
            if (data != nullptr && !data->type && kernel->parameters[at].type == image_type) {
                data->type = ElementType::f32;
            }
        }
    });
}

void mark_group_users(Kernel& kernel, const ListKernels& list) {
    std::map<std::string, std::vector<DeclaredKernel>> by_source;
    for (auto& keyed : kernel.forms) {
        KernelForm& form = keyed.second;
        each_launch(form.steps, [&](Step& step) {
            if (!step.local.empty()) {
                return;
            }
            const auto [found, is_new] = by_source.try_emplace(form.source);
            if (is_new) {
                found->second = kernels_of(form, list);
            }
            const auto entry = std::ranges::find(found->second, step.entry, &DeclaredKernel::name);
            step.uses_groups = entry != found->second.end() && entry->uses_groups;
        });
    }
}

} // namespace

void link_data(Experiment& experiment, const ListKernels& list) {
    for (const Data& data : experiment.data) {
        check_fields(experiment, data);
    }
    for (const Kernel& kernel : experiment.set_up) {
        each_launch(kernel.form(DeviceKind::cpu, Precision::f64).steps, [&](const Step& step) {
            for (const Formula& argument : step.args) {
                mark_set_up(experiment, argument.text);
            }
        });
    }
    for (Kernel& kernel : experiment.kernels) {
        if (kernel.is_library() || !list) {
            continue;
        }
        if (kernel.language->traits().driver_chooses_groups) {
            mark_group_users(kernel, list);
        }
        for (const DeviceKind kind : {DeviceKind::cpu, DeviceKind::gpu}) {
            mark_images(experiment, *kernel.language, kernel.form(kind, Precision::f32), list);
        }
    }
    for (const Data& data : experiment.data) {
        if (data.role == Role::input && !has_own_contents(data) && !data.set_up) {
            throw data.place.error(fmt::format("'{}' has no contents; give it value, values, fill "
                                               "or file, or mark it output or scratch",
                                               data.name));
        }
    }
}

} // namespace ulpbench
