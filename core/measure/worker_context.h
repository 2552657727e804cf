// What a worker keeps from one point to the next: its driver, devices, experiment and programs.
#pragma once

#include "core/backends/driver.h"
#include "core/experiment/file/load.h"
#include "core/results/messages.h"

#include <deque>

namespace ulpbench {

struct BuiltKernel {
    std::shared_ptr<Program> program;
    PreparedSource source; ///< Empty for a library.
    double build_s = 0;
};

class WorkerContext {
public:
    /// Loads the one driver that this process serves. Throws `no_device` or `driver`.
    std::vector<DeviceInfo> open(const Driver& driver);

    /// From now on `device` gives one that stands for this hardware, if its back end emulates.
    void set_emulation(const EmulatedHardware& emulation);
    Device& device(std::size_t index);
    /// The CPU, whichever driver this process serves.
    Device& host();
    /// Opens a device's GPU through the driver that runs PTX. Empty if it has no such GPU.
    std::function<Device*()> gpu_for_references(std::size_t index);

    /// Valid until another snapshot is asked for. If a file from outside the snapshots has changed,
    /// such as a header or a library, all that was built or computed before is given up.
    const Experiment& experiment(const Snapshot& snapshot);
    /// The same text for equal snapshots, emulations and parameters. The problem is of the last
    /// experiment.
    std::string problem_key(const Problem& problem) const {
        return experiment_key_ + outside_key_ + emulation_key_ + format_params(problem.params());
    }

    /// The call's program, built now or kept from before. Throws BuildError or `unsupported`.
    BuiltKernel build(Device& device, const Call& call, const MathSwitches& switches = {});

private:
    struct Opened {
        std::unique_ptr<LoadedDriver> driver;
        std::vector<DeviceInfo> infos;
        std::map<std::pair<std::size_t, EmulatedHardware>, std::unique_ptr<Device>> devices;

        void load(const Driver& wanted);
        Device& device(std::size_t index, const EmulatedHardware& emulation = {});
    };

    Opened served_;
    Opened host_;
    Opened for_ptx_;
    EmulatedHardware emulation_;
    std::string emulation_key_;
    std::string experiment_key_;
    SharedExperiment loaded_;
    InputFiles outside_files_;
    std::string outside_key_; ///< Another after each change to one of them.
    std::deque<std::pair<std::string, BuiltKernel>> programs_; ///< The newest last.
};

} // namespace ulpbench
