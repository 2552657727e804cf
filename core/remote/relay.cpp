#include "core/remote/relay.h"

#include "core/base/cache.h"
#include "core/base/hash.h"
#include "core/base/paths.h"
#include "core/base/service_streams.h"
#include "core/base/text.h"
#include "core/remote/transfer.h"
#include "core/runner/workers/selection.h"
#include "core/runner/workers/worker_pool.h"

#include <thread>

namespace ulpbench {
namespace {

/// Phases travel only with the heartbeat. Over ssh, a small message that closely follows another
/// waits 40 ms for TCP's delayed acknowledgement, and a quick point's answer would be one.
constexpr Seconds relay_heartbeat{0.5};
constexpr Seconds examination_limit{300};
constexpr std::uintmax_t received_files_limit = std::uintmax_t{16} << 30;

/// A scheduler that ends a job signals its processes one by one. If a worker was the first, this
/// is how long the relay waits for its own turn before it blames the kernel.
constexpr Seconds signal_grace{0.3};

/// The files that clients have sent, by hash.
class ReceivedFiles {
public:
    void take(const Delivery& delivery) const {
        receiver_.take(delivery, [&](const Path& file) {
            if (hash_of_file(file) != file.filename()) {
                throw Error(ErrorCode::data, "a file of the experiment changed while it was sent");
            }
            cache_.adopt_file(file);
        });
    }

    /// Turns a snapshot's hashes back into texts and paths.
    MissingFiles restore(Snapshot& snapshot) {
        MissingFiles missing;
        const auto find = [&](const std::string& hash) {
            std::optional<Path> file = intact_file(hash);
            if (!file) {
                missing.hashes.push_back(hash);
            }
            return file;
        };
        for (auto& [path, hash] : snapshot.files) {
            if (const auto file = texts_.contains(hash) ? std::nullopt : find(hash)) {
                texts_[hash] = read_file(*file);
            }
            if (const auto known = texts_.find(hash); known != texts_.end()) {
                hash = known->second;
            }
        }
        for (DataFile& file : snapshot.data) {
            file.path = find(file.hash).value_or("");
        }
        return missing;
    }

private:
    /// Every job names its files, which may be large, so each is read only once.
    std::optional<Path> intact_file(const std::string& hash) {
        std::optional<Path>& file = checked_[hash];
        if (std::error_code none; !file || !std::filesystem::exists(*file, none)) {
            file = cache_.find_file(hash);
        }
        return file;
    }

    std::map<std::string, std::optional<Path>> checked_;
    Cache cache_{"received", received_files_limit};
    FileReceiver receiver_{cache_folder("tmp")};
    std::map<std::string, std::string> texts_;
};

class Relay {
public:
    [[noreturn]] void run(Seconds idle_limit) {
        streams_.send(relay_mark);
        send(Hello{protocol_version, std::string(version())});
        std::thread(&Relay::keep_time, this, idle_limit).detach();
        std::string received;
        for (;;) {
            streams_.receive(received);
            set_busy(true);
            while (std::optional<RelayJob> job = take_message<RelayJob>(received)) {
                const std::optional<RelayEvent> event = answer(*job);
                set_busy(!received.empty());
                if (event) {
                    send(*event);
                }
            }
            if (!received.empty() && !streams_.expect(nudge_after)) {
                send(PhaseEvent{Phase::building});
            }
        }
    }

private:
    void send(const RelayEvent& event) {
        const std::scoped_lock lock(mutex_);
        streams_.send(frame(event));
    }

    void set_busy(bool busy) {
        const std::scoped_lock lock(mutex_);
        if (busy != phase_.has_value()) {
            phase_ = busy ? std::optional(Phase::building) : std::nullopt;
            since_change_ = {};
        }
    }

    void enter(Phase phase) {
        const std::scoped_lock lock(mutex_);
        phase_ = phase;
    }

    [[noreturn]] void keep_time(Seconds idle_limit) {
        for (;;) {
            std::this_thread::sleep_for(relay_heartbeat);
            const std::scoped_lock lock(mutex_);
            if (phase_ && since_change_.seconds() > relay_heartbeat.count()) {
                streams_.send(frame(RelayEvent(PhaseEvent{*phase_})));
            } else if (!phase_ && since_change_.seconds() > idle_limit.count()) {
                std::_Exit(0);
            }
        }
    }

    std::optional<RelayEvent> answer(RelayJob& job) {
        try {
            return std::visit(
                [this](auto& request) -> std::optional<RelayEvent> {
                    return this->perform(request);
                },
                job);
        } catch (const Error& failure) {
            return ErrorEvent{failure.code(), failure.describe()};
        }
    }

    ReceivedFiles& files() { return files_ ? *files_ : files_.emplace(); }

    Discovery perform(const SurveyJob& /*job*/) { return pool_.discover({}, {}); }

    MissingFiles perform(const Delivery& delivery) {
        files().take(delivery);
        return {};
    }

    RelayEvent perform(RelayedJob& relayed) {
        KernelJob& job = common_part(relayed.job);
        if (MissingFiles missing = files().restore(job.snapshot); !missing.hashes.empty()) {
            return missing;
        }
        const DeviceInfo device =
            same_device(pool_.discover({relayed.device.id}, {}), relayed.device);
        job.device_index = device.index;
        std::optional<TemporaryFolder> saved;
        if (SaveRequest* save = save_request(relayed.job)) {
            save->folder = saved.emplace().path();
        }
        Point point =
            pool_.worker(device).perform(relayed.job, [&](Phase phase) { enter(phase); }, {});
        if (point.status == Status::crashed || point.status == Status::build_error) {
            std::this_thread::sleep_for(signal_grace);
        }
        outputs_ = {};
        if (saved) {
            // Once they are open, the files can go.
            for (const auto& entry : std::filesystem::directory_iterator(saved->path())) {
                outputs_.add_file(entry.path().filename(), entry.path());
            }
        }
        return RelayedPoint{std::move(point), job.failed_attempts};
    }

    static std::nullopt_t perform(const Nudge& /*job*/) { return std::nullopt; }

    Delivery perform(const FetchJob& /*job*/) { return outputs_.next(); }

    static Examined perform(const ExamineJob& /*job*/) {
        return {run_process({{program_path("ulpbench-cli"), "doctor", "--json"}}, examination_limit)
                    .output};
    }

    ServiceStreams streams_{most_printed_bytes, flooded_exit_code};
    WorkerPool pool_{{}};
    std::optional<ReceivedFiles> files_; ///< Made late, so that a bad cache can be reported.
    FileSender outputs_;

    std::mutex mutex_;
    std::optional<Phase> phase_; ///< Missing while there is no job.
    Stopwatch since_change_;     ///< Since the last job began or ended.
};

} // namespace

void serve_relay(Seconds idle_limit) {
    Relay().run(idle_limit);
}

} // namespace ulpbench
