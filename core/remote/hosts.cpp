#include "core/remote/hosts.h"

#include "core/base/cache.h"
#include "core/base/hash.h"
#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/results/json.h"
#include "core/results/messages.h"

#include <boost/tokenizer.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ulpbench {
namespace {

Path hosts_file() {
    return config_folder() / "hosts.json";
}

void require_host(bool holds, const std::string& message) {
    if (!holds) {
        throw Error(ErrorCode::usage, message);
    }
}

bool has_control_character(std::string_view text) {
    return std::ranges::any_of(text, [](unsigned char letter) { return letter < ' '; });
}

void check_srun_options(const Host& host) {
    // These would put something else between the two ends of the conversation.
    constexpr std::array taken{"--pty",    "--label", "-l",      "--input", "-i",
                               "--output", "-o",      "--error", "-e",      "--"};
    const std::vector<std::string> words = srun_options(host);
    require_host(words.empty() || words[0].starts_with('-'),
                 "the Slurm options are srun's, such as \"--partition=gpu --gpus=1\"");
    for (const std::string& word : words) {
        require_host(!contains(taken, word.substr(0, word.find('='))),
                     "leave out srun's " + word + ": Ulpbench talks over the job's streams");
    }
}

void check_host(const Host& host) {
    require_host(is_host_name(host.name),
                 fmt::format("'{}' cannot name a host: use up to 64 letters, digits, '.', '_' and "
                             "'-', with a letter or digit first",
                             host.name));
    require_host(!host.ssh.empty() || host.slurm,
                 "a host needs an SSH destination, Slurm options, or both");
    require_host(!host.ssh.starts_with('-') && !has_control_character(host.ssh) &&
                     host.ssh.find_first_of(" '\"`$;&|<>(){}\\") == std::string::npos,
                 fmt::format("'{}' is no SSH destination: give HOST, USER@HOST or "
                             "ssh://USER@HOST:PORT, and put options in your SSH configuration",
                             host.ssh));
    require_host(!host.worker.starts_with('-') && !has_control_character(host.worker),
                 fmt::format("'{}' is no path of a worker", host.worker));
    require_host(host.allocations >= 1 && host.allocations <= most_allocations,
                 fmt::format("allocations must be from 1 to {}", most_allocations));
    require_host(host.allocations == 1 || host.slurm, "only a Slurm host has several allocations");
    check_srun_options(host);
}

Host read_host(const Json& entry) {
    Host host{entry.at("name").get<std::string>(), entry.value("ssh", ""), std::nullopt,
              entry.value("worker", ""), entry.value("allocations", std::size_t{1})};
    if (entry.contains("slurm")) {
        host.slurm = entry.at("slurm").get<std::string>();
    }
    check_host(host);
    return host;
}

void change_hosts(const std::function<void(std::vector<Host>&)>& change) {
    std::filesystem::create_directories(config_folder());
    const FileLock lock(config_folder() / "hosts.lock");
    std::vector<Host> hosts = load_hosts();
    change(hosts);
    for (const Host& host : hosts) {
        check_host(host);
        require_host(std::ranges::count(hosts, host.name, &Host::name) == 1,
                     "there is already a host '" + host.name + "'; remove it first");
    }
    write_file(hosts_file(), hosts_json(hosts));
}

auto locate_host(std::vector<Host>& hosts, const std::string& name, ErrorCode code) {
    const auto found = std::ranges::find(hosts, name, &Host::name);
    if (found == hosts.end()) {
        std::vector<std::string> names;
        std::ranges::transform(hosts, std::back_inserter(names), &Host::name);
        const std::string message = fmt::format("there is no host '{}'", name);
        throw names.empty() ? Error(code, message).with({Remedy::Kind::add_host})
                            : Error(code, message + suggestion(name, names));
    }
    return found;
}

Cache device_memory() {
    return {"hosts", std::uintmax_t{16} << 20};
}

std::string device_memory_key(Host host) {
    host.allocations = 1;
    return Hasher().add(hosts_json({host})).add(version()).hex();
}

} // namespace

std::vector<Host> load_hosts() {
    std::vector<Host> hosts;
    std::error_code none;
    if (!std::filesystem::exists(hosts_file(), none)) {
        return hosts;
    }
    try {
        const Json file = Json::parse(read_file(hosts_file(), std::uintmax_t{1} << 20));
        std::ranges::transform(file.at("hosts"), std::back_inserter(hosts), read_host);
    } catch (const std::exception& failure) {
        throw Error(ErrorCode::usage, fmt::format("{}. Mend or remove this file", failure.what()),
                    hosts_file());
    }
    return hosts;
}

void add_host(const Host& host) {
    change_hosts([&](std::vector<Host>& hosts) { hosts.push_back(host); });
}

void replace_host(const std::string& name, const Host& host) {
    change_hosts(
        [&](std::vector<Host>& hosts) { *locate_host(hosts, name, ErrorCode::usage) = host; });
}

void remove_host(const std::string& name) {
    change_hosts(
        [&](std::vector<Host>& hosts) { hosts.erase(locate_host(hosts, name, ErrorCode::usage)); });
}

Host find_host(const std::string& name) {
    std::vector<Host> hosts = load_hosts();
    return *locate_host(hosts, name, ErrorCode::no_device);
}

bool is_behind_queue(const DeviceInfo& device) {
    const std::string host = host_of(device.id);
    return !host.empty() && find_host(host).slurm.has_value();
}

std::vector<std::string> srun_options(const Host& host) {
    const std::string text = host.slurm.value_or("");
    const boost::tokenizer tokens(text, boost::escaped_list_separator<char>("", " \t\r\n", "\"'"));
    std::vector<std::string> words(tokens.begin(), tokens.end());
    std::erase(words, "");
    if (!words.empty() && words[0] == "srun") {
        words.erase(words.begin());
    }
    return words;
}

std::string describe_slurm(const Host& host) {
    if (!host.slurm) {
        return {};
    }
    const std::string command(trimmed(fmt::format("srun {}", fmt::join(srun_options(host), " "))));
    return host.allocations == 1 ? command
                                 : fmt::format("{}, {} at once", command, host.allocations);
}

std::optional<Discovery> remembered_devices(const Host& host) {
    try {
        std::string bytes = device_memory().find(device_memory_key(host)).value_or("");
        if (const auto event = take_message<Event>(bytes); event) {
            return std::get<Discovery>(*event);
        }
    } catch (const std::exception&) {
        // An entry of another build only means asking again.
    }
    return std::nullopt;
}

void remember_devices(const Host& host, const Discovery& discovery) {
    device_memory().try_store(device_memory_key(host), {frame(Event(discovery))});
}

std::string hosts_json(const std::vector<Host>& hosts) {
    Json list = Json::array();
    for (const Host& host : hosts) {
        Json& entry = list.emplace_back(Json{{"name", host.name}});
        if (!host.ssh.empty()) {
            entry["ssh"] = host.ssh;
        }
        if (host.slurm) {
            entry["slurm"] = *host.slurm;
            entry["allocations"] = host.allocations;
        }
        if (!host.worker.empty()) {
            entry["worker"] = host.worker;
        }
    }
    return json_text({{"hosts", list}});
}

} // namespace ulpbench
