#include "core/remote/faults.h"

#include "core/base/text.h"
#include "core/remote/commands.h"

#include <fmt/format.h>

#include <span>

namespace ulpbench {
namespace {

constexpr int ssh_own_failure = 255;

std::string last_lines(const std::string& errors) {
    constexpr std::size_t longest = 400;
    const std::vector<std::string> lines = split(errors, '\n');
    const auto last = std::span(lines).last(std::min<std::size_t>(lines.size(), 2));
    return fmt::format("{}", fmt::join(last, "; ")).substr(0, longest);
}

std::string host_message(const std::string& summary, const std::string& evidence,
                         const std::string& advice) {
    return summary + (evidence.empty() ? "" : " (" + evidence + ")") +
           (advice.empty() ? "" : ". " + advice);
}

Remedy remedy_for(const Host& host, const std::string& advice) {
    return advice == install_advice ? Remedy{Remedy::Kind::install_on_host, host.name} : Remedy{};
}

class EndDiagnosis {
public:
    EndDiagnosis(const Host& host, const LinkEnd& end) : host_(host), end_(end) {}

    HostError run() const {
        if (end_.stage == LinkStage::logging_in) {
            return of_login();
        }
        if (end_.stage == LinkStage::starting && !ssh_failed()) {
            return of_start();
        }
        return fault(HostFault::connection_lost, !end_.exit ? "stopped answering"
                                                 : host_.slurm && !ssh_failed()
                                                     ? "lost its Slurm job"
                                                     : "dropped the connection");
    }

private:
    bool said(std::string_view words) const { return end_.errors.find(words) != std::string::npos; }

    bool ssh_failed() const {
        return !host_.ssh.empty() && end_.exit && end_.exit->code == ssh_own_failure;
    }

    HostError fault(HostFault kind, const std::string& what, const std::string& advice = {}) const {
        std::string evidence = last_lines(end_.errors);
        if (evidence.empty() && end_.exit) {
            evidence = end_.exit->describe();
        }
        return {host_, kind, what, advice, evidence};
    }

    HostError of_login() const {
        const std::string by_hand = "'ssh " + host_.ssh + "'";
        if (said("IDENTIFICATION HAS CHANGED")) {
            return fault(HostFault::host_key, "has another host key than the one you know",
                         "Ask its administrator why before you accept the new one; " + by_hand +
                             " says how.");
        }
        if (said("Host key verification failed")) {
            return fault(HostFault::host_key, "has a host key that you have not accepted",
                         "Run " + by_hand + " once, and compare the fingerprint.");
        }
        if (said("Permission denied") || said("authentication failures")) {
            return fault(HostFault::login_failed, "refused the log-in",
                         "Make " + by_hand +
                             " work without asking: with ssh-copy-id and ssh-add, or with a shared "
                             "connection (ControlMaster) where a password or a code is required.");
        }
        if (ssh_failed() || !end_.exit) {
            return fault(HostFault::unreachable,
                         end_.exit ? "cannot be reached" : "did not answer the log-in in time",
                         "Check the name and the network with " + by_hand + ".");
        }
        return fault(HostFault::login_failed, "accepted the log-in, but ran no command",
                     "Look for a login script that exits, or a restricted shell.");
    }

    HostError of_start() const {
        if (said(no_worker_words)) {
            return {host_, HostFault::no_worker,
                    host_.worker.empty() ? "has no ulpbench-worker"
                                         : "has no ulpbench-worker at " + host_.worker,
                    install_advice};
        }
        if (said("srun: not found")) {
            return fault(HostFault::slurm_failed, "has no srun on its path",
                         "The path must be set for shells that are not interactive too.");
        }
        if (host_.slurm && said("srun: ") && !said("task 0: ")) {
            return fault(
                HostFault::slurm_failed, "got no Slurm allocation",
                fmt::format("Try 'srun {} hostname' there.", fmt::join(srun_options(host_), " ")));
        }
        return fault(HostFault::worker_failed, "has a worker that does not start", install_advice);
    }

    const Host& host_;
    const LinkEnd& end_;
};

} // namespace

HostError::HostError(const Host& host, HostFault fault, const std::string& what_happened,
                     const std::string& advice, const std::string& evidence)
    : Error(Error(ErrorCode::no_device,
                  host_message(host.name + " " + what_happened, evidence, advice))
                .with(remedy_for(host, advice))),
      fault_(fault), summary_(host.name + " " + what_happened + "."), advice_(advice),
      evidence_(evidence) {}

HostError explain_end(const Host& host, const LinkEnd& end) {
    return EndDiagnosis(host, end).run();
}

} // namespace ulpbench
