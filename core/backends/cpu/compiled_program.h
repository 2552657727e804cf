// A user's C++ function, compiled for this processor and called in this process.
#pragma once

#include "core/backends/host/host_code.h"

namespace ulpbench::cpu {

class CompiledProgram : public Program {
public:
    explicit CompiledProgram(const BuildRequest& request);

    std::vector<Parameter> parameters(std::size_t entry) override;
    Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) override;
    BuildReport report(bool with_assembly) override;
    Profile profile(const Repetition& call) override;
    InputFiles inputs() const override { return code_.inputs(); }

protected:
    const HostCode& code() const { return code_; }
    bool flushes_to_zero() const { return flushes_; }

private:
    void set_flushing(bool on) const;

    HostBuild build_;
    std::vector<std::string> entries_;
    bool flushes_;
    HostCode code_;
};

} // namespace ulpbench::cpu
