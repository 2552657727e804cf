#include "core/base/paths.h"

#include "core/base/access.h"
#include "core/base/error.h"
#include "core/base/process.h"

namespace ulpbench {
namespace {

Path xdg_folder(const char* variable, const char* under_home) {
    const Path chosen = environment_variable(variable).value_or("");
    return (chosen.is_absolute() ? chosen : home_folder() / under_home) / "ulpbench";
}

} // namespace

Path installation_folder() {
    static const Path folder =
        std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
    return folder;
}

Path program_path(std::string_view name) {
    return installation_folder() / "bin" / name;
}

Path module_path(std::string_view name) {
    return installation_folder() / "lib" / "ulpbench" / (std::string(name) + ".so");
}

Path shared_folder(std::string_view name) {
    return installation_folder() / "share" / "ulpbench" / name;
}

Path data_folder() {
    return xdg_folder("XDG_DATA_HOME", ".local/share");
}

void make_data_folder() {
    std::error_code ignored;
    if (std::filesystem::create_directories(data_folder(), ignored)) {
        std::filesystem::permissions(data_folder(), std::filesystem::perms::owner_all, ignored);
    }
}

Path config_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

Path cache_folder(std::string_view name) {
    const Path root = xdg_folder("XDG_CACHE_HOME", ".cache");
    Path folder = root / name;
    namespace fs = std::filesystem;
    const fs::perms strangers = fs::perms::group_all | fs::perms::others_all;
    std::error_code failure;
    fs::create_directories(folder, failure);
    // Asked each time, since the folder may have been made by hand, or by a process that was
    // killed.
    if (!failure && (fs::status(root, failure).permissions() & strangers) != fs::perms::none) {
        fs::permissions(root, strangers, fs::perm_options::remove, failure);
    }
    if (failure) {
        throw Error(ErrorCode::system,
                    "cannot create the cache: " + failure.message() +
                        "; set XDG_CACHE_HOME to a folder that you can write to",
                    folder.string());
    }
    return folder;
}

} // namespace ulpbench
