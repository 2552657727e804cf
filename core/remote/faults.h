// Why a host cannot be used, told from what ssh, srun and the shell there said.
#pragma once

#include "core/base/error.h"
#include "core/base/process.h"
#include "core/remote/hosts.h"

namespace ulpbench {

enum class HostFault {
    unreachable,
    host_key,
    login_failed,
    slurm_failed,
    queued,
    no_worker,
    other_version,
    worker_failed,
    connection_lost,
};

/// A HostError that gives this advice has the remedy `install_on_host`.
constexpr const char* install_advice = "Install this version there.";

/// Its message starts with the host's name.
class HostError : public Error {
public:
    HostError(const Host& host, HostFault fault, const std::string& what_happened,
              const std::string& advice = {}, const std::string& evidence = {});

    HostFault fault() const { return fault_; }
    bool wants_installing() const {
        return fault_ == HostFault::no_worker || fault_ == HostFault::other_version;
    }
    const std::string& summary() const { return summary_; }
    const std::string& advice() const { return advice_; }
    const std::string& evidence() const { return evidence_; }

private:
    HostFault fault_;
    std::string summary_;
    std::string advice_;
    std::string evidence_;
};

enum class LinkStage { logging_in, starting, serving };

struct LinkEnd {
    LinkStage stage = LinkStage::logging_in;
    std::optional<Exit> exit; ///< Missing if it only fell silent.
    std::string errors;       ///< The end of its standard error.
};

HostError explain_end(const Host& host, const LinkEnd& end);

} // namespace ulpbench
