#include "core/backends/driver.h"

#include "core/base/paths.h"
#include "core/base/process.h"
#include "core/base/shared_library.h"
#include "core/base/text.h"

namespace ulpbench {
namespace {

/// The entries that either kind of ICD loader would read.
std::vector<std::string> opencl_libraries() {
    std::vector<std::string> libraries =
        split(environment_variable("OCL_ICD_FILENAMES").value_or(""), ':');
    Path system = environment_variable("OPENCL_VENDOR_PATH").value_or("");
    system = system.empty() ? "/etc/OpenCL/vendors" : system;
    Path vendors = environment_variable("OCL_ICD_VENDORS").value_or("");
    vendors = vendors.empty() ? system : vendors;
    std::error_code none;
    std::vector<Path> entries;
    if (std::filesystem::is_directory(vendors, none)) {
        entries.assign(std::filesystem::directory_iterator(vendors, none), {});
        std::ranges::sort(entries);
    } else if (vendors.extension() == ".icd") {
        entries.push_back(std::filesystem::exists(vendors, none) ? vendors : system / vendors);
    } else if (vendors != system) {
        libraries.push_back(vendors);
    }
    for (const Path& entry : entries) {
        try {
            if (entry.extension() == ".icd") {
                libraries.emplace_back(trimmed(read_text(entry, 4096)));
            }
        } catch (const Error&) {
            libraries.push_back(entry); // Loading it fails, which reports it beside the others.
        }
    }
    return libraries;
}

} // namespace

std::vector<Driver> registered_drivers() {
    std::vector<Driver> drivers{{Backend::cpu}};
    for (const std::string& library : opencl_libraries()) {
        if (const Driver driver{Backend::opencl, library};
            !library.empty() && !contains(drivers, driver)) {
            drivers.push_back(driver);
        }
    }
    drivers.push_back({Backend::cuda});
    return drivers;
}

std::unique_ptr<LoadedDriver> load_driver(const Driver& driver) {
    const Path module = module_path(name_of(driver.backend));
    if (driver.backend == Backend::cuda && !std::filesystem::exists(module)) {
        throw Error(ErrorCode::no_device,
                    "Ulpbench was built without the CUDA Toolkit; install it and build again");
    }
    try {
        if (driver.backend == Backend::opencl) {
            // Debian's loader reads the first of these, and the Khronos loader the second.
            set_environment_variable("OCL_ICD_VENDORS", driver.library);
            set_environment_variable("OCL_ICD_FILENAMES", driver.library);
            // The loader keeps quiet about a library that it cannot load.
            const SharedLibrary vendor({driver.library});
        }
        const SharedLibrary library({module.string()});
        return std::unique_ptr<LoadedDriver>(
            library.get<decltype(ulpbench_load_driver)>("ulpbench_load_driver")());
    } catch (const Error& failure) {
        throw failure.code() == ErrorCode::unsupported ? Error(ErrorCode::driver, failure.what())
                                                       : failure;
    }
}

} // namespace ulpbench
