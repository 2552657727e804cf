#include "core/base/shared_library.h"

#include "core/base/error.h"

#include <boost/core/demangle.hpp>

#include <dlfcn.h>
#include <link.h>

namespace ulpbench {

SharedLibrary::SharedLibrary(const std::vector<std::string>& names) {
    std::string first_failure;
    for (const std::string& name : names) {
        handle_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
        if (handle_ != nullptr) {
            return;
        }
        if (first_failure.empty()) {
            first_failure = dlerror();
        }
    }
    throw Error(ErrorCode::unsupported, first_failure);
}

void* SharedLibrary::find(const std::string& symbol) const {
    return dlsym(handle_, symbol.c_str());
}

void* SharedLibrary::require(const std::string& symbol) const {
    void* address = find(symbol);
    if (address == nullptr) {
        throw Error(ErrorCode::unsupported, path() + " has no " + symbol + "; it may be too old");
    }
    return address;
}

std::string SharedLibrary::path() const {
    link_map* map = nullptr;
    return dlinfo(handle_, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : "";
}

std::string demangled(const std::string& name) {
    return boost::core::demangle(name.c_str());
}

} // namespace ulpbench
