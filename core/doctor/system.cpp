#include "core/doctor/system.h"

namespace ulpbench::doctor {

std::optional<std::string> System::variable(const std::string& name) const {
    return environment.contains(name) ? environment.at(name) : environment_variable(name);
}

Environment System::with(Environment changes) const {
    changes.insert(environment.begin(), environment.end());
    return changes;
}

} // namespace ulpbench::doctor
