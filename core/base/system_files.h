// What the operating system tells of itself and its GPUs, through /sys, /proc, /dev and /etc.
#pragma once

#include "core/base/files.h"

#include <vector>

namespace ulpbench {

enum class GpuVendor { nvidia, amd, intel };

struct Gpu {
    GpuVendor vendor = GpuVendor::nvidia;
    std::string address;       ///< On the PCI bus.
    std::string ids;           ///< "10de:2330".
    std::string kernel_driver; ///< Empty if none is bound.
    std::string render_node;   ///< "/dev/dri/renderD128"; empty if it has none.

    std::string_view vendor_name() const;
    /// "NVIDIA GPU 10de:2330 at 0000:01:00.0, kernel driver nvidia".
    std::string describe() const;
    /// The files that a user must be able to open to compute on it. Some may be empty.
    std::vector<std::string> device_nodes() const;
};

/// The files that NVIDIA's driver opens.
std::vector<std::string> cuda_device_nodes();

/// The names under which vendors install their OpenCL drivers.
std::vector<std::string> usual_opencl_libraries();

struct SystemFiles {
    Path root = "/"; ///< Tests put a made-up tree in its place.

    Path path(const Path& absolute) const { return root / absolute.relative_path(); }
    bool has(const Path& absolute) const;
    /// Trimmed; empty if the file cannot be read.
    std::string text(const Path& absolute) const;

    std::vector<Gpu> gpus() const;
    /// A value of /etc/os-release, without its quotes.
    std::string release(const std::string& key) const;
    std::string kernel_release() const;
    /// Empty if NVIDIA's kernel module is not loaded.
    std::string nvidia_module_version() const;
    bool is_wsl() const;
    /// Where OpenCL drivers are registered, as the user names it.
    Path vendors_folder() const;
};

} // namespace ulpbench
