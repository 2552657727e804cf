#include "core/remote/hosts.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "core/analysis/tables/table.h"
#include "core/remote/install.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace ulpbench::cli {
namespace {

std::string hosts_text(const std::vector<Host>& hosts) {
    if (hosts.empty()) {
        return "There are no hosts. 'ulpbench-cli hosts add NAME --ssh DESTINATION' names one.\n";
    }
    Table table{{{"name", "Name"}, {"ssh", "SSH"}, {"slurm", "Slurm"}, {"worker", "Worker"}}};
    for (const Host& host : hosts) {
        table.rows.push_back({{host.name}, {host.ssh}, {describe_slurm(host)}, {host.worker}});
    }
    return table_text(table);
}

CLI::App* add_host_verb(CLI::App& flags, const char* verb, const char* summary, Host& host) {
    CLI::App* command = flags.add_subcommand(verb, summary)->fallthrough();
    command->add_option("NAME", host.name, "Its devices are then NAME/cuda:0 and so on")
        ->required();
    return command;
}

} // namespace

Action declare_hosts(CLI::App& flags) {
    const auto host = std::make_shared<Host>();
    const auto archive = std::make_shared<std::string>();
    flags.require_subcommand(0, 1);
    flags.add_subcommand("list", "List the hosts")->fallthrough();
    CLI::App* add = add_host_verb(flags, "add", "Name an SSH host or a Slurm cluster", *host);
    add->add_option("--ssh", host->ssh, "As you give it to ssh")->type_name("DESTINATION");
    CLI::Option* slurm = add->add_option("--slurm", "Run under srun, with these options")
                             ->type_name("\"SRUN OPTIONS\"");
    add->add_option("--allocations", host->allocations, "Slurm jobs to split the work over")
        ->type_name("COUNT");
    add->add_option("--worker", host->worker, "ulpbench-worker there, or a script that starts it")
        ->type_name("PATH");
    CLI::App* remove = add_host_verb(flags, "remove", "Forget a host", *host);
    CLI::App* install =
        add_host_verb(flags, "install", "Put Ulpbench into your folder on a host", *host);
    install->add_option("--archive", *archive, "A portable archive, in place of this installation")
        ->type_name("FILE");

    return [=](const Context& context) {
        std::string done;
        if (add->parsed()) {
            if (slurm->count() > 0) {
                host->slurm = slurm->results().back();
            }
            add_host(*host);
            done =
                fmt::format("Added {0}. 'ulpbench-cli doctor --host {0}' checks it.\n", host->name);
        } else if (remove->parsed()) {
            remove_host(host->name);
            done = fmt::format("Removed {}.\n", host->name);
        } else if (install->parsed()) {
            done = fmt::format("Installed in {} on {}.\n",
                               install_on_host(find_host(host->name), *archive, context.stop),
                               host->name);
        }
        const std::vector<Host> hosts = load_hosts();
        print_text(context.json ? hosts_json(hosts) : done.empty() ? hosts_text(hosts) : done);
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
