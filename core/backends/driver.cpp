#include "core/backends/driver.h"

#include "core/base/paths.h"
#include "core/base/shared_library.h"

namespace ulpbench {

std::vector<Driver> registered_drivers() {
    std::vector<Driver> drivers;
    for (const BackendTraits& traits : all_backends()) {
        if (traits.driver_libraries == nullptr) {
            drivers.push_back({traits.backend});
            continue;
        }
        for (std::string& library : traits.driver_libraries()) {
            drivers.push_back({traits.backend, std::move(library)});
        }
    }
    return drivers;
}

std::unique_ptr<LoadedDriver> load_driver(const Driver& driver) {
    const BackendTraits& traits = traits_of(driver.backend);
    const Path module = module_path(name_of(driver.backend));
    if (!traits.if_not_built.empty() && !std::filesystem::exists(module)) {
        throw Error(ErrorCode::no_device, std::string(traits.if_not_built));
    }
    try {
        if (traits.before_loading != nullptr) {
            traits.before_loading(driver);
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
