// A made-up system tree, vendor folder and library path, around the real worker and loaders.
#pragma once

#include "core/base/text.h"
#include "core/doctor/areas.h"
#include "core/doctor/report.h"
#include "core/runner/workers/worker_pool.h"
#include "tests/support/workspace.h"

#include <gmock/gmock.h>

namespace ulpbench::doctor {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class Stage : public testing::Test {
protected:
    Stage() {
        files.write("etc/os-release", "ID=debian\nPRETTY_NAME=\"Staged\"\n");
        std::filesystem::create_directories(vendors);
        system.root = files.path();
        system.store = files.path() / "store/runs.db";
        system.vendor_libraries.clear();
        system.environment = {{"OCL_ICD_VENDORS", vendors.string()},
                              {"LD_LIBRARY_PATH", files.path() / "lib"}};
        for (const char* name : {"OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH", "RUSTICL_ENABLE",
                                 "CUDA_VISIBLE_DEVICES", "SLURM_JOB_ID"}) {
            system.environment[name] = std::nullopt;
        }
    }

    /// Compiles a file of staged/ into a library in the tree.
    Path library(const std::string& name, const std::string& source, Lines flags) const {
        Path file = files.write(name, "");
        flags.insert(flags.begin(), {"gcc", "-shared", "-fPIC", "-o", file,
                                     source_folder() / "tests/core/doctor/staged" / source});
        const ProcessResult built = run_process({flags}, Seconds(120));
        EXPECT_TRUE(built.succeeded()) << built.errors;
        return file;
    }

    void entry(const std::string& name, const std::string& text) const {
        write_file(vendors / name, text);
    }

    void card(const std::string& vendor, const std::string& kernel_driver) const {
        const std::string device = "sys/bus/pci/devices/0000:01:00.0/";
        files.write(device + "vendor", vendor + "\n");
        files.write(device + "device", "0x2330\n");
        files.write(device + "class", "0x030200\n");
        files.write(device + "drm/renderD128/dev", "226:128\n");
        std::filesystem::create_symlink("../../drivers/" + kernel_driver,
                                        files.path() / device / "driver");
    }

    static FutureDiscovery known(const Discovery& discovery) {
        return std::async(std::launch::deferred, [=] { return discovery; });
    }

    Discovery opencl_drivers() const {
        return WorkerPool(system.environment).discover({"opencl"}, {});
    }

    /// The first check with that cause.
    static Check with(Cause cause, const Checks& checks) {
        const auto found = std::ranges::find(checks, cause, &Check::cause);
        if (found == checks.end()) {
            ADD_FAILURE() << "no " << name_of(cause) << " in\n" << report_text({checks});
            return {};
        }
        return *found;
    }

    Workspace files;
    Path vendors = files.path() / "etc/OpenCL/vendors";
    System system;
    Examination examination{system};
};

} // namespace ulpbench::doctor
