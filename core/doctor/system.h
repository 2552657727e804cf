// The machine as the checks see it. Tests put a made-up tree and environment in its place.
#pragma once

#include "core/base/access.h"
#include "core/base/process.h"

#include <functional>

namespace ulpbench::doctor {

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
};

struct System {
    Path root = "/";         ///< Holds sys, proc, dev and etc.
    Environment environment; ///< For every child process.
    Path store;              ///< Empty: the default one.
    Path modules;            ///< Empty: those of this installation.
    std::function<FileAccess(const Path&)> access = file_access;
    /// Drivers that may be installed without being registered.
    std::vector<std::string> vendor_libraries{"libnvidia-opencl.so.1",
                                              "libamdocl64.so",
                                              "/opt/rocm/lib/libamdocl64.so",
                                              "libigdrcl.so",
                                              "/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so",
                                              "libintelocl.so",
                                              "libpocl.so.2"};

    Path path(const Path& absolute) const { return root / absolute.relative_path(); }
    bool has(const Path& absolute) const;
    /// Trimmed; empty if the file cannot be read.
    std::string text(const Path& absolute) const;
    std::optional<std::string> variable(const std::string& name) const;
    /// The environment with further changes.
    Environment with(Environment changes) const;

    std::vector<Gpu> gpus() const;
    /// A value of /etc/os-release, without its quotes.
    std::string release(const std::string& key) const;
    bool is_wsl() const;
    /// Where OpenCL drivers are registered, as the user names it.
    Path vendors_folder() const;
};

} // namespace ulpbench::doctor
