#include "core/remote/commands.h"

#include "core/base/paths.h"
#include "core/base/shell.h"
#include "core/remote/relay.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

using Words = std::vector<std::string>;

/// For the shell there.
constexpr std::string_view portable_folder =
    R"("${XDG_DATA_HOME:-$HOME/.local/share}"/ulpbench/portable)";

/// The relay ends by itself after so long without a job, whatever has become of its client.
constexpr int idle_allocation_s = 5;
constexpr int idle_connection_s = 300;

/// Scripts are one line for `sh`, because the login shell may be csh or fish.
Command on_host(const Host& host, Words words) {
    words.insert(words.begin(),
                 {"sh", "-c", fmt::format(R"(echo "{}"; exec "$@")", login_mark), "sh"});
    if (host.ssh.empty()) {
        return {std::move(words)};
    }
    std::ranges::transform(words, words.begin(), shell_word);
    // There is no terminal to ask for a password on. The rest is what scp switches off too.
    return {{"ssh", "-T", "-o", "BatchMode=yes", "-o", "RemoteCommand=none", "-o",
             "ClearAllForwardings=yes", "--", host.ssh,
             fmt::format("exec {}", fmt::join(words, " "))}};
}

std::string worker_candidates(const Host& host) {
    if (!host.worker.empty()) {
        return host.worker.starts_with("~/") ? "\"$HOME\"" + shell_word(host.worker.substr(1))
                                             : shell_word(host.worker);
    }
    // Clusters share their folders, so this installation may well be there too.
    const std::string own = shell_word(program_path("ulpbench-worker"));
    const std::string others =
        fmt::format("{}/bin/ulpbench-worker ulpbench-worker", portable_folder);
    return host.ssh.empty() ? own + " " + others : others + " " + own;
}

} // namespace

Command relay_command(const Host& host, const std::string& job_name) {
    Words words;
    if (host.slurm) {
        words = srun_options(host);
        words.insert(words.begin(), "srun");
        words.insert(words.end(), {"--unbuffered", "--ntasks=1", "--job-name=" + job_name});
    }
    const std::string script = fmt::format(
        R"(for w in {}; do if command -v "$w" >/dev/null; then exec "$w" {} {}; fi; done; )"
        R"(echo {} >&2; exit 127)",
        worker_candidates(host), relay_flag, host.slurm ? idle_allocation_s : idle_connection_s,
        no_worker_words);
    words.insert(words.end(), {"sh", "-c", script});
    return on_host(host, std::move(words));
}

Command cancel_command(const Host& host, const std::string& job_name) {
    return on_host(host, {"scancel", "--name=" + job_name});
}

Command unpack_command(const Host& host, std::size_t archive_bytes) {
    // The old copy gives way only to one that runs.
    const std::string script = fmt::format(
        R"(set -e; d={}; n="$d.$$"; trap 'rm -rf "$n"' EXIT; mkdir -p "$n"; )"
        R"(head -c {} | tar -xzf - --strip-components=1 -C "$n"; )"
        R"("$n/bin/ulpbench-worker" --version >/dev/null; rm -rf "$d"; mv "$n" "$d"; echo "$d")",
        portable_folder, archive_bytes);
    return on_host(host, {"sh", "-c", script});
}

} // namespace ulpbench
