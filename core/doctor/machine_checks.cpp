#include "core/base/machine.h"
#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/doctor/advice.h"
#include "core/doctor/areas.h"
#include "core/store/store.h"

#include <fmt/format.h>

namespace ulpbench::doctor {
namespace {

constexpr std::uintmax_t least_free_bytes = std::uintmax_t{1} << 20;

Check describe_system(const System& system) {
    const std::string name = system.release("PRETTY_NAME");
    return {"machine.system",
            Health::ok,
            {},
            fmt::format("{}{}, with {} of memory.", name.empty() ? "An unnamed system" : name,
                        system.is_wsl() ? " under WSL" : "",
                        format_bytes(static_cast<double>(total_memory_bytes()))),
            {"kernel " + system.kernel_release(),
             fmt::format("Ulpbench {} in {}", version(), installation_folder().string())}};
}

Check describe_gpus(const std::vector<Gpu>& gpus) {
    if (gpus.empty()) {
        return {"machine.gpus", Health::absent, {}, "The PCI bus shows no GPU."};
    }
    Check check{"machine.gpus",
                Health::ok,
                {},
                fmt::format("The PCI bus shows {}.", format_count(gpus.size(), "GPU"))};
    std::ranges::transform(gpus, std::back_inserter(check.evidence), &Gpu::describe);
    return check;
}

Path nearest_existing(Path path) {
    std::error_code none;
    while (!std::filesystem::exists(path, none) && path.has_relative_path()) {
        path = path.parent_path();
    }
    return path;
}

/// Creates nothing: a store that is not there yet only needs a folder that can take it.
Check check_store(const System& system) {
    const Path store =
        std::filesystem::absolute(system.store.empty() ? default_store_path() : system.store);
    const auto unusable = [&](const std::string& why, const std::string& evidence, Fix fix) {
        return Check{"machine.store",       Health::failed,
                     Cause::store_unusable, "Runs cannot be saved: " + why + ".",
                     {store, evidence},     std::move(fix)};
    };
    const std::string elsewhere = "set XDG_DATA_HOME, or give --db, to keep the store elsewhere.";
    const Path folder = nearest_existing(store.parent_path());
    std::error_code none;
    if (!std::filesystem::is_directory(folder, none)) {
        return unusable("a file lies where the store's folder should be",
                        folder.string() + " is not a folder", {"Move that file, or " + elsewhere});
    }
    const bool exists = std::filesystem::exists(store, none);
    for (const Path& path : {folder, exists ? store : folder}) {
        if (const FileAccess access = system.access(path); !access.allowed) {
            return unusable("the store is not writable",
                            fmt::format("{} belongs to {} and has mode {}", path.string(),
                                        access.owner, access.mode),
                            {"Make it writable for you, or " + elsewhere});
        }
    }
    const std::uintmax_t available = std::filesystem::space(folder, none).available;
    const std::string room = format_bytes(static_cast<double>(available)) + " free";
    if (available < least_free_bytes) {
        return unusable("the disk is full", room, {"Make room, or " + elsewhere});
    }
    try {
        if (exists) {
            Store(store, IfMissing::treat_as_empty).require_sound();
        }
    } catch (const Error& failure) {
        return unusable("the store does not open", failure.what(),
                        {"Upgrade Ulpbench if a newer one wrote the store, and otherwise restore a "
                         "copy of it. Or " +
                         elsewhere});
    }
    return {"machine.store", Health::ok, {}, "Runs can be saved.", {store, room}};
}

Check check_cache() {
    try {
        const TemporaryFolder folder;
        write_file(folder.path() / "trial", "trial");
        return {"machine.cache",
                Health::ok,
                {},
                "Compiled kernels and references can be cached.",
                {folder.path().parent_path().parent_path()}};
    } catch (const Error& failure) {
        return {"machine.cache",
                Health::failed,
                Cause::cache_unusable,
                "The cache cannot be written, so nothing can be compiled.",
                {failure.describe()},
                {"Set XDG_CACHE_HOME to a folder with room that you can write to."}};
    }
}

Fix permission_fix(const FileAccess& access, const std::string& node) {
    if (!access.group_may || access.group == "root") {
        return {"No ordinary group may open it. Give it to the render group; a udev rule makes "
                "that last.",
                {"sudo chgrp render " + shell_word(node), "sudo chmod g+rw " + shell_word(node)}};
    }
    if (access.user_listed) {
        return {fmt::format("You have joined the group {}, but not logged in since. Log in again, "
                            "or start Ulpbench from the shell that this opens.",
                            access.group),
                {"newgrp " + shell_word(access.group)}};
    }
    return {
        fmt::format("Join the group {}, and log in again.", access.group),
        {fmt::format("sudo usermod -aG {} {}", shell_word(access.group), shell_word(user_name()))}};
}

} // namespace

std::optional<Check> check_permission(const System& system, const std::string& id,
                                      const Lines& nodes) {
    for (const std::string& node : nodes) {
        if (node.empty() || !system.has(node)) {
            continue;
        }
        if (const FileAccess access = system.access(system.path(node)); !access.allowed) {
            return Check{id,
                         Health::failed,
                         Cause::device_permission,
                         fmt::format("You may not open {}, so its GPU stays hidden.", node),
                         {fmt::format("{} belongs to {}:{} and has mode {}", node, access.owner,
                                      access.group, access.mode)},
                         permission_fix(access, node)};
        }
    }
    return std::nullopt;
}

Checks check_machine(const System& system) {
    const std::vector<Gpu> gpus = system.gpus();
    Checks checks{describe_system(system), describe_gpus(gpus)};
    for (const Gpu& gpu : gpus) {
        // NVIDIA's driver has device files of its own, which the CUDA checks look at.
        if (gpu.vendor == GpuVendor::nvidia) {
            continue;
        }
        if (auto denied =
                check_permission(system, "machine.permission." + gpu.address, gpu.device_nodes())) {
            checks.push_back(std::move(*denied));
        }
    }
    checks.insert(checks.end(), {check_store(system), check_cache()});
    return checks;
}

} // namespace ulpbench::doctor
