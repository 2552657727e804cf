// The OpenCL loader, and the drivers that it does not see.
#include "core/base/text.h"
#include "core/doctor/advice.h"
#include "core/doctor/areas.h"
#include "core/doctor/opencl_entry.h"

#include <fmt/format.h>

namespace ulpbench::doctor {
namespace {

/// A driver that gives devices when it is loaded by name.
struct UnseenDriver {
    IcdEntry entry;
    Lines devices;
};

/// Tries the candidates, all at once, but for those that are registered.
std::vector<UnseenDriver> find_unseen(const Examination& examination,
                                      const std::vector<IcdEntry>& candidates,
                                      const std::vector<IcdEntry>& registered) {
    // "libpocl.so.2" and "/usr/lib/libpocl.so.2.10.0" are one driver.
    const auto stem = [](const IcdEntry& entry) {
        const std::string name = Path(entry.library).filename();
        return name.substr(0, name.find(".so"));
    };
    std::vector<std::future<UnseenDriver>> trials;
    for (const IcdEntry& entry : candidates) {
        if (!entry.library.empty() && std::ranges::count(registered, stem(entry), stem) == 0) {
            trials.push_back(std::async(std::launch::async, [&] {
                return UnseenDriver{entry, examination.opencl_devices(entry.library)};
            }));
        }
    }
    std::vector<UnseenDriver> found;
    Lines stems;
    for (auto& trial : trials) {
        UnseenDriver driver = trial.get();
        if (!driver.devices.empty() && !contains(stems, stem(driver.entry))) {
            stems.push_back(stem(driver.entry));
            found.push_back(std::move(driver));
        }
    }
    return found;
}

/// Drivers that work from the system's folder, where a variable points the loader elsewhere.
std::optional<Check> check_override(const Examination& examination,
                                    const std::vector<IcdEntry>& in_system,
                                    const std::vector<IcdEntry>& registered) {
    const System& system = examination.system;
    Check check{"opencl.path", Health::failed, Cause::icd_path_overridden};
    Environment unset;
    for (const char* name : {"OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"}) {
        const std::string value = system.variable(name).value_or("");
        if (!value.empty() && value != system.path(system.vendors_folder())) {
            unset[name] = std::nullopt;
            check.evidence.push_back(fmt::format("{} is {}", name, value));
        }
    }
    const auto hidden = find_unseen(examination, in_system, registered);
    if (unset.empty() || hidden.empty()) {
        return std::nullopt;
    }
    for (const UnseenDriver& driver : hidden) {
        check.evidence.push_back(driver.entry.origin + " gives " + driver.devices.front());
    }
    check.summary = fmt::format("{} hides {} of {}.", unset.begin()->first,
                                format_count(hidden.size(), "working driver"),
                                system.vendors_folder().string());
    check.fix = change_environment("Let the loader read the system's folder.", unset);
    return check;
}

/// A conda environment's loader reads that environment's folder alone.
std::optional<Check> check_conda(const Answers& loader, const Discovery& discovery,
                                 const std::vector<IcdEntry>& in_system) {
    const Path prefix = Path(loader.first("path")).parent_path().parent_path();
    const Path vendors = prefix / "etc/OpenCL/vendors";
    std::error_code none;
    if (!std::filesystem::exists(prefix / "conda-meta", none) ||
        std::filesystem::exists(vendors / "ocl-icd-system", none)) {
        return std::nullopt;
    }
    const std::vector<IcdEntry> seen = icd_entries_in(vendors);
    Lines evidence{loader.first("path") + " reads " + vendors.string()};
    for (const IcdEntry& entry : in_system) {
        const Driver driver{Backend::opencl, entry.library};
        if (std::ranges::count(discovery.devices, driver, &DeviceInfo::driver) > 0 &&
            std::ranges::count(seen, entry.library, &IcdEntry::library) == 0) {
            evidence.push_back(entry.origin + " works, and is not there");
        }
    }
    if (evidence.size() == 1) {
        return std::nullopt;
    }
    return Check{"opencl.conda",
                 Health::warning,
                 Cause::icd_path_overridden,
                 "conda's OpenCL loader hides the system's drivers from other programs. Ulpbench "
                 "loads them by name.",
                 evidence,
                 {"Let that loader see them, or deactivate the environment.",
                  {"conda install -c conda-forge ocl-icd-system"}}};
}

Check unregistered(const System& system, const UnseenDriver& driver) {
    const std::string& library = driver.entry.library;
    const std::string name = Path(library).filename();
    const std::size_t start = name.starts_with("lib") ? 3 : 0;
    const Path file =
        system.vendors_folder() / (name.substr(start, name.find('.') - start) + ".icd");
    Check check{"opencl.unregistered." + name,
                Health::failed,
                Cause::icd_unregistered,
                name +
                    " is installed and works, but no entry names it, as is common in containers.",
                {"loaded by name, it gives " + driver.devices.front()},
                {"Register it.", {register_command(system, file, library)}}};
    if (!system.has(system.vendors_folder())) {
        check.fix.commands.insert(check.fix.commands.begin(),
                                  "sudo mkdir -p " + system.vendors_folder().string());
    }
    return check;
}

/// GPUs that no OpenCL device stands for.
Checks check_gpu_runtimes(const System& system, const Discovery& discovery,
                          const std::vector<IcdEntry>& present) {
    const std::array<Lines, 3> marks{{{"nvidia"}, {"amd", "radeon"}, {"intel", "igdrcl"}}};
    constexpr std::array packages{Package::nvidia_opencl, Package::amd_opencl,
                                  Package::intel_opencl};
    std::string known;
    for (const IcdEntry& entry : present) {
        known += lower_case(Path(entry.library).filename().string()) + " ";
    }
    for (const DeviceInfo& device : discovery.devices) {
        if (device.driver.backend == Backend::opencl && device.kind == DeviceKind::gpu) {
            known += lower_case(device.name + device.platform) + " ";
        }
    }
    Checks checks;
    for (const Gpu& gpu : system.gpus()) {
        const auto vendor = static_cast<std::size_t>(gpu.vendor);
        const auto is_known = [&](const std::string& mark) {
            return known.find(mark) != std::string::npos;
        };
        if (std::ranges::none_of(marks.at(vendor), is_known)) {
            known += marks.at(vendor).front();
            checks.push_back({"opencl.runtime." + marks.at(vendor).front(),
                              Health::warning,
                              Cause::no_opencl_driver,
                              fmt::format("No OpenCL driver serves the {} GPU.", gpu.vendor_name()),
                              {gpu.describe()},
                              install(system, packages.at(vendor))});
        }
    }
    return checks;
}

Check no_driver(const System& system) {
    Check check{"opencl.drivers",
                Health::failed,
                Cause::no_opencl_driver,
                "The loader opens, but no OpenCL driver is registered.",
                {system.vendors_folder().string() + " has no entry in use"},
                install(system, Package::pocl)};
    if (system.is_wsl()) {
        check.evidence.emplace_back("NVIDIA has no OpenCL driver for WSL");
    }
    return check;
}

/// What is missing only matters so much where there is another way to run kernels.
void soften(Check& check, bool has_another_way) {
    if (has_another_way) {
        check.status = Health::warning;
    }
}

bool has_device(const Discovery& discovery, Backend backend) {
    return std::ranges::any_of(discovery.devices, [&](const DeviceInfo& device) {
        return device.driver.backend == backend;
    });
}

} // namespace

Checks check_opencl(const Examination& examination, const FutureDiscovery& discovery) {
    const System& system = examination.system;
    const Answers loader = examination.probe({"library", "libOpenCL.so.1"});
    if (!loader.failure.empty()) {
        Check check{"opencl.loader",
                    Health::failed,
                    Cause::no_opencl_loader,
                    "The OpenCL loader does not open, so no OpenCL driver can be reached.",
                    {loader.failure},
                    install(system, Package::opencl_loader)};
        soften(check, has_device(discovery.get(), Backend::cuda));
        return {check};
    }
    const std::vector<IcdEntry> registered = registered_icd_entries(system.environment);
    const std::vector<IcdEntry> in_system = icd_entries_in(system.path(system.vendors_folder()));
    std::vector<IcdEntry> present = registered;
    present.insert(present.end(), in_system.begin(), in_system.end());
    std::vector<IcdEntry> usual;
    usual.reserve(system.vendor_libraries.size());
    for (const std::string& library : system.vendor_libraries) {
        usual.push_back({.library = library});
    }

    Checks unseen;
    if (auto overridden = check_override(examination, in_system, registered)) {
        unseen.push_back(std::move(*overridden));
    }
    for (const UnseenDriver& driver : find_unseen(examination, usual, present)) {
        unseen.push_back(unregistered(system, driver));
        present.push_back(driver.entry);
    }

    const Discovery& found = discovery.get();
    Checks checks{
        {"opencl.loader", Health::ok, {}, "The OpenCL loader opens.", {loader.first("path")}}};
    for (Check& check : unseen) {
        soften(check, has_device(found, Backend::opencl) || has_device(found, Backend::cuda));
        checks.push_back(check);
    }
    if (auto conda = check_conda(loader, found, in_system)) {
        checks.push_back(std::move(*conda));
    }
    if (registered.empty() && unseen.empty()) {
        soften(checks.emplace_back(no_driver(system)), has_device(found, Backend::cuda));
    }
    for (const IcdEntry& entry : registered) {
        checks.push_back(check_icd_entry(examination, entry, found));
    }
    std::ranges::move(check_gpu_runtimes(system, found, present), std::back_inserter(checks));
    if (has_device(found, Backend::opencl)) {
        checks.push_back(examination.baseline("opencl.baseline", "CLBlast",
                                              {"library", "libclblast.so.1"},
                                              install(system, Package::clblast)));
    } else if (!registered.empty() && unseen.empty()) {
        checks.push_back({"opencl.drivers",
                          Health::warning,
                          Cause::no_opencl_driver,
                          "No registered driver gives a device, so OpenCL kernels cannot run.",
                          {format_count(registered.size(), "driver") + " tried"},
                          install(system, Package::pocl)});
    }
    return checks;
}

} // namespace ulpbench::doctor
