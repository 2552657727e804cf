#include "core/experiment/experiment.h"

namespace ulpbench {

const Data* Experiment::find_data(std::string_view name) const {
    const auto found = std::ranges::find(data, name, &Data::name);
    return found == data.end() ? nullptr : &*found;
}

const Kernel* Experiment::find_kernel(std::string_view name) const {
    const auto found = std::ranges::find(kernels, name, &Kernel::name);
    return found == kernels.end() ? nullptr : &*found;
}

} // namespace ulpbench
