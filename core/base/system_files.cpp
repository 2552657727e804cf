#include "core/base/system_files.h"

#include "core/base/names.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace ulpbench {
namespace {

std::vector<Path> names_in(const Path& folder) {
    std::error_code none;
    std::vector<Path> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder, none)) {
        names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    return names;
}

} // namespace

std::string_view Gpu::vendor_name() const {
    return name_table("NVIDIA", "AMD", "Intel").at(static_cast<std::size_t>(vendor));
}

std::string Gpu::describe() const {
    return fmt::format("{} GPU {} at {}, {}", vendor_name(), ids, address,
                       kernel_driver.empty() ? "no kernel driver"
                                             : "kernel driver " + kernel_driver);
}

std::vector<std::string> Gpu::device_nodes() const {
    return {render_node, vendor == GpuVendor::amd ? "/dev/kfd" : ""};
}

std::vector<std::string> cuda_device_nodes() {
    return {"/dev/nvidiactl", "/dev/nvidia-uvm", "/dev/nvidia0"};
}

std::vector<std::string> usual_opencl_libraries() {
    return {"libnvidia-opencl.so.1",
            "libamdocl64.so",
            "/opt/rocm/lib/libamdocl64.so",
            "libigdrcl.so",
            "/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so",
            "libintelocl.so",
            "libpocl.so.2"};
}

bool SystemFiles::has(const Path& absolute) const {
    std::error_code none;
    return std::filesystem::exists(path(absolute), none);
}

std::string SystemFiles::text(const Path& absolute) const {
    // Files under /proc and /sys do not know their size.
    std::ostringstream contents;
    contents << std::ifstream(path(absolute)).rdbuf();
    return std::string(trimmed(contents.str()));
}

std::vector<Gpu> SystemFiles::gpus() const {
    const Named<GpuVendor> vendors{
        {"0x10de", GpuVendor::nvidia}, {"0x1002", GpuVendor::amd}, {"0x8086", GpuVendor::intel}};
    const Path bus = "/sys/bus/pci/devices";
    std::vector<Gpu> found;
    for (const Path& address : names_in(path(bus))) {
        const Path device = bus / address;
        const std::string vendor_id = text(device / "vendor");
        const std::string device_id = text(device / "device");
        const std::string kind = text(device / "class");
        const GpuVendor* vendor = find_named(vendors, vendor_id);
        // AMD's Instinct cards are processing accelerators, not display controllers.
        if (vendor == nullptr || !(kind.starts_with("0x03") ||
                                   (kind.starts_with("0x12") && *vendor == GpuVendor::amd))) {
            continue;
        }
        std::error_code unbound;
        Gpu gpu{*vendor, address,
                vendor_id.substr(2) + ":" + device_id.substr(device_id.find('x') + 1),
                std::filesystem::read_symlink(path(device / "driver"), unbound).filename()};
        for (const Path& node : names_in(path(device / "drm"))) {
            if (node.string().starts_with("renderD")) {
                gpu.render_node = "/dev/dri" / node;
            }
        }
        found.push_back(std::move(gpu));
    }
    return found;
}

std::string SystemFiles::release(const std::string& key) const {
    for (const std::string& line : split(text("/etc/os-release"), '\n')) {
        if (line.starts_with(key + "=")) {
            std::string value = line.substr(key.size() + 1);
            std::erase(value, '"');
            return value;
        }
    }
    return {};
}

std::string SystemFiles::kernel_release() const {
    return text("/proc/sys/kernel/osrelease");
}

std::string SystemFiles::nvidia_module_version() const {
    return text("/sys/module/nvidia/version");
}

bool SystemFiles::is_wsl() const {
    return lower_case(kernel_release()).find("microsoft") != std::string::npos;
}

Path SystemFiles::vendors_folder() const {
    return release("ID") == "freebsd" ? "/usr/local/etc/OpenCL/vendors" : "/etc/OpenCL/vendors";
}

} // namespace ulpbench
