#include "core/remote/remote_executor.h"

#include "core/base/hash.h"
#include "core/remote/transfer.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::size_t most_host_devices = 256;

RelayedJob by_hashes(const DeviceInfo& device, const PointJob& job) {
    RelayedJob relayed{job, device};
    relayed.device.id = without_host(device.id);
    for (auto& [path, text] : common_part(relayed.job).snapshot.files) {
        text = hash_of(text);
    }
    return relayed;
}

} // namespace

void RemoteExecutor::connect(const WaitControl& wait) {
    try {
        if (!connection_ || connection_->has_lapsed()) {
            connection_.emplace(host_);
        }
        connection_->open(wait);
    } catch (const HostError&) {
        connection_.reset();
        throw;
    } catch (const Error& failure) {
        if (failure.code() == ErrorCode::interrupted) {
            throw;
        }
        throw HostError(host_, HostFault::unreachable, "cannot be reached",
                        "Install OpenSSH's client on this machine.", failure.what());
    }
}

void RemoteExecutor::release_allocation() {
    if (host_.slurm) {
        connection_.reset();
    }
}

RelayEvent RemoteExecutor::ask(const RelayJob& job, const WaitControl& wait) {
    try {
        connect(wait);
        return connection_->ask(job, wait);
    } catch (const Error&) {
        connection_.reset();
        throw;
    }
}

void RemoteExecutor::refuse(const std::string& what) {
    connection_.reset();
    throw HostError(host_, HostFault::worker_failed, what);
}

template <class Wanted>
Wanted RemoteExecutor::expect(RelayEvent event) {
    if (!std::holds_alternative<Wanted>(event)) {
        refuse("answered with the wrong kind of message");
    }
    return std::get<Wanted>(std::move(event));
}

Discovery RemoteExecutor::survey(const WaitControl& wait) {
    auto discovery = expect<Discovery>(ask(SurveyJob{}, wait));
    if (discovery.devices.size() + discovery.problems.size() > most_host_devices) {
        refuse(fmt::format("claims more than {} devices", most_host_devices));
    }
    std::map<Backend, std::size_t> counts;
    for (DeviceInfo& device : discovery.devices) {
        const Backend backend = device.driver.backend;
        device.id = fmt::format("{}/{}:{}", host_.name, name_of(backend), counts[backend]++);
    }
    for (DriverProblem& problem : discovery.problems) {
        problem.host = host_.name;
    }
    remember_devices(host_, discovery);
    return discovery;
}

std::string RemoteExecutor::examine(const WaitControl& wait) {
    return expect<Examined>(ask(ExamineJob{}, wait)).json;
}

Point RemoteExecutor::perform(const DeviceInfo& device, PointJob& job, const WaitControl& wait) {
    KernelJob& common = common_part(job);
    const RelayJob relayed = by_hashes(device, job);
    RelayEvent answer = ask(relayed, wait);
    if (const auto* missing = std::get_if<MissingFiles>(&answer)) {
        send_files(*missing, common.snapshot, wait);
        answer = ask(relayed, wait);
    }
    if (std::holds_alternative<MissingFiles>(answer)) {
        refuse("cannot keep this experiment's files: together they pass its cache's 16 GiB");
    }
    auto result = expect<RelayedPoint>(std::move(answer));
    if (const SaveRequest* save = save_request(job)) {
        fetch_outputs(*save, wait);
    }
    common.failed_attempts = std::move(result.failed_attempts);
    result.point.key = common.key;
    return std::move(result.point);
}

/// Only the snapshot's own files can be asked for.
void RemoteExecutor::send_files(const MissingFiles& missing, const Snapshot& snapshot,
                                const WaitControl& wait) {
    std::vector<std::string> wanted = missing.hashes;
    FileSender sender;
    for (const auto& [path, text] : snapshot.files) {
        if (const std::string hash = hash_of(text); std::erase(wanted, hash) > 0) {
            sender.add_text(hash, text);
        }
    }
    for (const DataFile& file : snapshot.data) {
        if (std::erase(wanted, file.hash) > 0) {
            sender.add_file(file.hash, file.path);
        }
    }
    for (Delivery delivery = sender.next(); !delivery.pieces.empty(); delivery = sender.next()) {
        expect<MissingFiles>(ask(std::move(delivery), wait));
    }
}

void RemoteExecutor::fetch_outputs(const SaveRequest& save, const WaitControl& wait) {
    std::string stem = save.stem + ".";
    std::ranges::replace(stem, '/', '-');
    const FileReceiver receiver(save.folder);
    for (;;) {
        const auto delivery = expect<Delivery>(ask(FetchJob{}, wait));
        if (delivery.pieces.empty()) {
            return;
        }
        for (const FilePiece& piece : delivery.pieces) {
            if (!piece.name.starts_with(stem) ||
                !piece.name.ends_with(save.as_csv ? ".csv" : ".npy")) {
                refuse("sent a file that is no output of the point");
            }
        }
        receiver.take(delivery, [&](const Path& file) {
            const Path kept = save.folder / file.filename();
            if (const std::error_code failure = rename_synced(file, kept)) {
                throw Error(ErrorCode::system, "cannot write it: " + failure.message(), kept);
            }
        });
    }
}

} // namespace ulpbench
