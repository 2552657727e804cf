#include "core/base/cuda_toolkit.h"

#include "core/base/process.h"

namespace ulpbench {

std::vector<Path> toolkit_folders() {
    std::vector<Path> folders;
    for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
        if (const auto folder = environment_variable(variable)) {
            folders.emplace_back(*folder);
        }
    }
    folders.insert(folders.end(), {"/usr/local/cuda", "/opt/cuda"});
    return folders;
}

std::optional<Path> find_toolkit_program(const std::string& name, const Path& preferred) {
    std::vector<Path> roots = toolkit_folders();
    roots.insert(roots.begin(), preferred);
    for (const Path& root : roots) {
        if (std::error_code none;
            root.is_absolute() && std::filesystem::exists(root / "bin" / name, none)) {
            return root / "bin" / name;
        }
    }
    return find_program(name);
}

} // namespace ulpbench
