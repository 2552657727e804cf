#include "core/backends/driver.h"

#include "core/base/opencl_registry.h"
#include "core/base/paths.h"
#include "core/base/process.h"
#include "core/base/shared_library.h"
#include "core/base/text.h"

namespace ulpbench {

std::vector<Driver> registered_drivers() {
    std::vector<Driver> drivers{{Backend::cpu}};
    for (const IcdEntry& entry : registered_icd_entries()) {
        // Loading an unreadable entry fails, which reports it beside the others.
        const std::string& library = entry.failure.empty() ? entry.library : entry.origin;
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
