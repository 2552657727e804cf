#include "core/measure/worker_context.h"

#include "core/backends/list/emulation.h"
#include "core/backends/python/program.h"
#include "core/base/clock.h"
#include "core/base/hash.h"
#include "core/base/or_nothing.h"
#include "core/base/text.h"
#include "core/engine/read_call.h"
#include "core/results/json.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::size_t kept_programs = 128;

std::string program_key(const Device& device, const Call& call, const MathSwitches& switches) {
    const KernelSource& source = call.source;
    Hasher hash;
    hash.add(call.language->traits().arrays).add(call.ranks > 0 ? "MPI" : "");
    hash.add(fmt::format("{} {} {} {}", fmt::ptr(&device), name_of(call.real),
                         switches_key(switches),
                         source.precision_by ? name_of(*source.precision_by) : ""));
    for (const auto* list : {&source.entries, &source.groups, &source.include_folders,
                             &source.forced_headers, &call.options}) {
        hash.add(fmt::format("{}", fmt::join(*list, "\n")));
    }
    for (const auto& [name, text] : source.defines) {
        hash.add(name).add(text);
    }
    for (const auto& [path, text] : source.files) {
        hash.add(path).add(text);
    }
    return hash.add(source.path).hex();
}

/// C lets a jump pass an initialiser, so such a source is not at fault.
void refuse_jump_of_c(const BuildError& failure, const Call& call) {
    for (const Diagnostic& one : failure.report().diagnostics) {
        if (call.source.path.ends_with(".c") && one.message.starts_with("jump to ")) {
            throw Error(
                ErrorCode::unsupported,
                "a .c file is compiled as C++, where no jump to this label may pass an "
                "initialiser. Declare those variables before the jump, or in braces of their own",
                one.file, one.line);
        }
    }
}

/// Why a source that builds elsewhere may not build here.
std::string remark_on(const BuildError& failure, const Call& call, const PreparedSource& source) {
    const auto lacks_sub_groups = [](const Diagnostic& one) {
        return one.message.find("sub_group") != std::string::npos &&
               one.message.find("declar") != std::string::npos;
    };
    if (std::ranges::any_of(failure.report().diagnostics, lacks_sub_groups)) {
        return " (this device has no sub-group functions, or only with -cl-std=CL2.0; the emulator "
               "has them)";
    }
    if (!source.rewrite.empty()) {
        return fmt::format(" (in the copy that was rewritten to {})", name_of(call.real));
    }
    return call.source.path.ends_with(".c") ? " (a .c file is compiled as C++)" : "";
}

/// Compilers report a missing entry in generated code, or not at all. This names the right ones.
void explain_missing_entry(const BuildError& failure, const Call& call) {
    for (const Diagnostic& diagnostic : failure.report().diagnostics) {
        if (diagnostic.severity == Severity::error && call.source.files.contains(diagnostic.file)) {
            return;
        }
    }
    std::vector<std::string> declared;
    for (const DeclaredKernel& kernel :
         call.language->kernels(call.source, engine::source_reader())) {
        declared.push_back(kernel.name);
    }
    for (const Launch& launch : call.launches) {
        const std::string& entry = call.source.entries[launch.entry];
        const std::string name = entry.substr(0, entry.find_first_of("<("));
        if (!declared.empty() && !contains(declared, name) && !name.starts_with("_Z")) {
            throw launch.place.error(fmt::format("{} has no kernel '{}'{}", call.source.path, name,
                                                 suggestion(name, declared)));
        }
    }
}

BuiltKernel build_kernel(Device& device, const Call& call, const MathSwitches& switches,
                         InputFiles& inputs) {
    const auto precision = static_cast<Precision>(call.real);
    const Stopwatch watch;
    BuiltKernel built;
    if (call.routine) {
        built.program = device.library(*call.routine, precision);
    } else if (call.language->traits().is_interpreted()) {
        built.program = std::make_shared<python::PythonProgram>(call, device);
    } else {
        inputs.add(engine::take_files_read());
        built.source = engine::prepare_for(device.info(), call);
        const InputFiles headers = engine::take_files_read();
        inputs.add(headers);
        // Drivers keep programs by their text alone, and no compiler tells where it found nothing.
        const std::string text = fmt::format("// {}\n{}", headers.key(), built.source.text);
        try {
            built.program = device.build({text, built.source.entries, call.options, switches,
                                          call.source.files, call.language, call.ranks > 0});
        } catch (const BuildError& failure) {
            explain_missing_entry(failure, call);
            refuse_jump_of_c(failure, call);
            const std::string remark = remark_on(failure, call, built.source);
            if (remark.empty()) {
                throw;
            }
            throw BuildError(failure.report().log, call.source.files, remark);
        }
    }
    inputs.add(built.program->inputs());
    built.build_s = watch.seconds();
    return built;
}

} // namespace

void WorkerContext::Opened::load(const Driver& wanted) {
    driver = load_driver(wanted);
    infos = driver->devices();
    for (std::size_t index = 0; index < infos.size(); ++index) {
        infos[index].driver = wanted;
        infos[index].index = index;
    }
}

Device& WorkerContext::Opened::device(std::size_t index, const EmulatedHardware& emulation) {
    if (index >= infos.size()) {
        throw Error(ErrorCode::driver, "the device has gone from its driver's list");
    }
    std::unique_ptr<Device>& opened = devices[{index, emulation}];
    if (!opened) {
        opened = driver->open(with_emulation(infos[index], emulation));
    }
    return *opened;
}

std::vector<DeviceInfo> WorkerContext::open(const Driver& driver) {
    if (!served_.driver) {
        served_.load(driver);
    }
    return served_.infos;
}

void WorkerContext::set_emulation(const EmulatedHardware& emulation) {
    if (std::ranges::any_of(served_.infos, is_emulated)) {
        require_valid(emulation);
        emulation_ = emulation;
        emulation_key_ = fmt::format(" {} {} ", emulation.warp_size.value_or(0),
                                     emulation.cuda_arch.value_or(0));
    }
}

Device& WorkerContext::device(std::size_t index) {
    return served_.device(index, emulation_);
}

Device& WorkerContext::host() {
    if (!served_.infos.empty() && served_.infos[0].driver.backend == host_backend) {
        return served_.device(0);
    }
    if (!host_.driver) {
        host_.load({host_backend});
    }
    return host_.device(0);
}

std::function<Device*()> WorkerContext::gpu_for_references(std::size_t index) {
    Device& served = device(index);
    if (served.traits().runs_ptx) {
        return [&served] { return &served; };
    }
    if (served.info().kind != DeviceKind::gpu) {
        return {};
    }
    return [this, name = served.info().name] {
        return or_nothing([&]() -> Device* {
            if (!for_ptx_.driver) {
                for_ptx_.load(
                    {std::ranges::find_if(all_backends(), &BackendTraits::runs_ptx)->backend});
            }
            const auto same = std::ranges::find(for_ptx_.infos, name, &DeviceInfo::name);
            return same == for_ptx_.infos.end() ? nullptr : &for_ptx_.device(same->index);
        });
    };
}

const Experiment& WorkerContext::experiment(const Snapshot& snapshot) {
    outside_files_.add(engine::take_files_read());
    outside_files_.add(python::take_files_read());
    if (!outside_files_.are_current()) {
        outside_key_ = hash_of(outside_key_ + outside_files_.key());
        outside_files_ = {};
        python::end_interpreters();
        programs_.clear();
    }
    if (std::string key = hash_of(encode(snapshot)); key != experiment_key_) {
        loaded_ = parse_experiment(snapshot, engine::list_kernels);
        experiment_key_ = std::move(key);
    }
    return loaded_->experiment;
}

BuiltKernel WorkerContext::build(Device& device, const Call& call, const MathSwitches& switches) {
    std::string key = program_key(device, call, switches);
    if (const BuiltKernel* kept = find_named(programs_, key)) {
        return *kept;
    }
    programs_.emplace_back(std::move(key), build_kernel(device, call, switches, outside_files_));
    if (programs_.size() > kept_programs) {
        programs_.pop_front();
    }
    return programs_.back().second;
}

} // namespace ulpbench
