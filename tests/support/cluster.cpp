#include "tests/support/cluster.h"

#include "core/base/error.h"
#include "core/base/machine.h"

#include <fmt/format.h>

#include <cstring>
#include <sched.h>
#include <thread>

namespace ulpbench {
namespace {

constexpr std::string_view sshd_configuration = R"(ListenAddress 127.0.0.1:2222
HostKey {0}/host_key
AuthorizedKeysFile {0}/user_key.pub
PidFile none
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
AcceptEnv *SAN_OPTIONS OMPI_MCA_mca_base_env_list
SetEnv XDG_DATA_HOME={0}/far/data XDG_CACHE_HOME={0}/far/cache SLURM_CONF={0}/slurm.conf
ForceCommand printf 'Welcome.\nYour quota: 97%%'; echo Maintenance >&2; eval "$SSH_ORIGINAL_COMMAND"
)";

constexpr std::string_view ssh_configuration = R"(Host closed
Port 2223
Host locked
IdentityFile {0}/host_key
Host * !locked
IdentityFile {0}/user_key
Host stranger impostor
HostKeyAlias none-such
Host impostor
UserKnownHostsFile {0}/other_known_hosts
Host *
HostName 127.0.0.1
Port 2222
IdentitiesOnly yes
IdentityAgent none
SendEnv *SAN_OPTIONS OMPI_MCA_mca_base_env_list
KexAlgorithms curve25519-sha256
UserKnownHostsFile {0}/known_hosts
)";

constexpr std::string_view slurm_configuration = R"(ClusterName=test
SlurmctldHost={1}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={0}/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_min_interval=0
SlurmdParameters=config_overrides
MailProg=/bin/true
StateSaveLocation={0}/slurm
SlurmdSpoolDir={0}/slurm
NodeName=node NodeHostname={1} NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=node Default=YES State=UP
)";

std::string failure_of(const std::function<void()>& action) {
    try {
        action();
        return {};
    } catch (const Error& failure) {
        return failure.what();
    }
}

} // namespace

Cluster::Cluster() {
    ssh_failure_ = failure_of([&] {
        enter_namespace();
        start_sshd();
    });
}

const std::string& Cluster::slurm_failure() {
    if (!slurm_failure_) {
        slurm_failure_ = ssh_failure_.empty() ? failure_of([&] { start_slurm(); }) : ssh_failure_;
    }
    return *slurm_failure_;
}

int Cluster::last_ssh() const {
    return std::stoi(read_file(files_.path() / "ssh.id"));
}

std::string Cluster::run(const std::vector<std::string>& words) const {
    const ProcessResult result = run_process({words, {}, files_.path()}, Seconds(60));
    if (!result.succeeded()) {
        throw Error(ErrorCode::system, words[0] + " failed: " + result.errors);
    }
    return result.output;
}

/// A daemon dies with this process, however that ends.
void Cluster::start(std::vector<std::string> words) {
    if (!find_program(words[0])) {
        throw Error(ErrorCode::system, words[0] + " is not installed");
    }
    words[0] = find_program(words[0]).value_or("");
    words.insert(words.begin(), {"setpriv", "--pdeathsig", "KILL", "sh", "-c",
                                 R"(exec "$@" >>daemons.log 2>&1)", "sh"});
    daemons_.emplace_back(Command{words, {}, files_.path()}, ChildProcess::Group::own);
}

void Cluster::wait_for(const std::vector<std::string>& words, const std::string& answer) const {
    for (const Stopwatch watch; watch.seconds() < 60; std::this_thread::sleep_for(Seconds(0.1))) {
        if (run_process({words}, Seconds(30)).output.find(answer) != std::string::npos) {
            return;
        }
    }
    throw Error(ErrorCode::system,
                words[0] + " got no answer: " + read_file(files_.path() / "daemons.log"));
}

void Cluster::enter_namespace() const {
    if (unshare(CLONE_NEWNET | CLONE_NEWNS) != 0) {
        throw Error(ErrorCode::system,
                    fmt::format("a private network needs root: {}", std::strerror(errno)));
    }
    set_environment_variable("PATH", fmt::format("{}/bin:{}:/usr/sbin", files_.path().string(),
                                                 environment_variable("PATH").value_or("")));
    run({"mount", "--make-rprivate", "/"});
    run({"mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", "/run"});
    run({"ip", "link", "set", "lo", "up"});
    // With 127.0.0.1 alone, Slurm's look-up of names finds no network.
    run({"ip", "address", "add", "127.0.0.2/8", "dev", "lo"});
}

void Cluster::start_sshd() {
    const std::string folder = files_.path();
    for (const char* key : {"host_key", "user_key"}) {
        run({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key});
    }
    files_.write("known_hosts", "[127.0.0.1]:2222 " + read_file(folder + "/host_key.pub"));
    files_.write("other_known_hosts", "none-such " + read_file(folder + "/user_key.pub"));
    files_.write("ssh_config", fmt::format(ssh_configuration, folder));
    const std::string ssh = find_program("ssh").value_or("");
    std::filesystem::permissions(
        files_.write("bin/ssh", fmt::format("#!/bin/sh\necho $$ >{0}/ssh.id\n"
                                            "exec {1} -F {0}/ssh_config \"$@\"\n",
                                            folder, ssh)),
        std::filesystem::perms::owner_all);
    std::filesystem::create_directory("/run/sshd");
    start({"sshd", "-D", "-e", "-f",
           files_.write("sshd_config", fmt::format(sshd_configuration, folder))});
    wait_for({"ssh", "box", "true"}, "Welcome");
}

void Cluster::start_slurm() {
    const std::string folder = files_.path();
    const std::string host = host_name().substr(0, host_name().find('.'));
    std::filesystem::create_directory(folder + "/slurm");
    set_environment_variable(
        "SLURM_CONF", files_.write("slurm.conf", fmt::format(slurm_configuration, folder, host)));
    run({"mungekey", "--create", "--keyfile=munge.key"});
    const std::string socket = "--socket=" + folder + "/munge.socket";
    start({"munged", "--foreground", "--force", socket, "--key-file=" + folder + "/munge.key",
           "--pid-file=" + folder + "/munge.pid", "--seed-file=" + folder + "/munge.seed"});
    wait_for({"munge", "--no-input", socket}, "MUNGE");
    start({"slurmctld", "-D"});
    start({"slurmd", "-D", "-N", "node"});
    wait_for({"sinfo", "--noheader", "--format=[%t]"}, "[idle]");
}

} // namespace ulpbench
