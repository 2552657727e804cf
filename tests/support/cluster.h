// A real sshd and a real Slurm, with keys and configuration of their own. They listen on the
// loopback of a private network namespace, which this process enters for good.
#pragma once

#include "tests/support/workspace.h"

#include <deque>

namespace ulpbench {

class Cluster {
public:
    /// Before any thread starts. Puts an `ssh` first on the PATH that knows these destinations:
    /// "box", which works and has a talkative login script; "stranger", whose host key is unknown;
    /// "impostor", whose key has changed; "locked", which refuses the key; and "closed".
    Cluster();

    /// Why it could not start; empty if it runs.
    const std::string& ssh_failure() const { return ssh_failure_; }
    /// Starts Slurm at the first call. Its one node takes two jobs.
    const std::string& slurm_failure();

    /// The XDG folders of a log-in lie here.
    Path far_side() const { return files_.path() / "far"; }
    /// The process of the ssh that was started last.
    int last_ssh() const;

private:
    std::string run(const std::vector<std::string>& words) const;
    void start(std::vector<std::string> words);
    void wait_for(const std::vector<std::string>& words, const std::string& answer) const;
    void enter_namespace() const;
    void start_sshd();
    void start_slurm();

    Workspace files_;
    std::deque<ChildProcess> daemons_;
    std::string ssh_failure_;
    std::optional<std::string> slurm_failure_;
};

} // namespace ulpbench
