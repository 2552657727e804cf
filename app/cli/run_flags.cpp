#include "app/cli/run_flags.h"

#include "app/cli/output.h"
#include "core/base/text.h"
#include "core/experiment/file/load.h"
#include "core/experiment/plan/sweep.h"

#include <CLI/CLI.hpp>

#include <cmath>

namespace ulpbench::cli {

CLI::Option* add_repeated(CLI::App& flags, const std::string& name, const std::string& type,
                          std::vector<std::string>& values, const std::string& meaning) {
    return flags.add_option(name, values, meaning)->allow_extra_args(false)->type_name(type);
}

Precision read_precision(const std::string& text) {
    if (const auto precision = from_name<Precision>(lower_case(trimmed(text)))) {
        return *precision;
    }
    const auto names = names_of(Precision{});
    throw Error(ErrorCode::usage, "there is no precision '" + text + "'" +
                                      suggestion(text, {names.begin(), names.end()}));
}

void RunFlags::declare_points(CLI::App& flags) {
    RunSettings& settings = request_.settings;
    flags.add_option("EXPERIMENT", experiment_, "A .toml file, its folder, or a bundled name")
        ->required();
    add_repeated(
        flags, "--device", "D", settings.devices,
        "cpu, opencl, cuda, vulkan, emulator, an id such as opencl:0, or a piece of a name such as "
        "opencl:h100; all local devices but the emulator if left out")
        ->delimiter(',');
    flags
        .add_option("--warp-size", settings.emulation.warp_size,
                    "The lanes of the emulator's warps and sub-groups; 32 if left out")
        ->type_name("LANES");
    flags
        .add_option("--cuda-arch", settings.emulation.cuda_arch,
                    "The emulator's compute capability, as 80 for 8.0; 90 if left out")
        ->type_name("ARCH");
    add_repeated(flags, "--precision", "P", precisions_, "Some of f16, bf16, f32, f64")
        ->delimiter(',');
    add_repeated(flags, "--kernel", "NAME", settings.kernels, "Only this kernel");
    add_repeated(flags, "--set", "NAME=VALUES", params_, "A parameter's values: n=512,1024");
    flags.add_option("--timeout", settings.timeout_s, "The longest that one call may take")
        ->type_name("SECONDS")
        ->capture_default_str();
    flags.add_flag("--cold", settings.cold, "Flush the cache before each sample");
    flags.add_flag("--untuned{false}", request_.use_winners, "Ignore the values that 'tune' found");
}

void RunFlags::declare_all(CLI::App& flags) {
    declare_points(flags);
    flags.add_option("--label", request_.label, "A name for the saved run");
    CLI::Option* folder =
        flags.add_option("--save-outputs", request_.save.folder, "Write each output as .npy")
            ->type_name("DIR");
    flags.add_flag("--save-all", request_.save.all, "Write the inputs and the reference too")
        ->needs(folder);
    flags.add_flag("--save-csv", request_.save.as_csv, "Write CSV in place of .npy")->needs(folder);
    flags.add_flag("--no-fault-checks", request_.settings.no_fault_checks,
                   "Do not look for races, bad accesses and overflow on the emulator");
    flags.add_flag("--whole-reference", request_.settings.whole_reference,
                   "Compute the true answer for every element, however long it takes");
    flags.add_flag(
        "--energy", request_.settings.energy,
        "Also measure the energy of a call on NVIDIA GPUs, which takes a second a point");
    flags.add_flag("--require-checked", require_checked_, "Fail if a point is unchecked");
}

RunRequest RunFlags::request() const {
    RunRequest request = request_;
    RunSettings& settings = request.settings;
    if (!std::isfinite(settings.timeout_s) || settings.timeout_s <= 0) {
        throw Error(ErrorCode::usage, "--timeout must be a number of seconds above 0");
    }
    if (settings.emulation != EmulatedHardware() &&
        std::ranges::none_of(settings.devices, names_emulator)) {
        throw Error(ErrorCode::usage, "--warp-size and --cuda-arch need --device emulator");
    }
    for (const std::string& text : precisions_) {
        if (const Precision precision = read_precision(text);
            !contains(settings.precisions, precision)) {
            settings.precisions.push_back(precision);
        }
    }
    for (const std::string& text : params_) {
        auto [name, values] = parse_param_setting(text);
        if (auto* earlier = find_named(settings.params, name)) {
            earlier->insert(earlier->end(), values.begin(), values.end());
        } else {
            settings.params.emplace_back(name, values);
        }
    }
    request.loaded = load_experiment(locate_experiment(experiment_));
    std::ranges::for_each(request.loaded->experiment.files_read, print_note);
    return request;
}

} // namespace ulpbench::cli
