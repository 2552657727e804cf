// Opening a store, and recording runs in it.

#include "core/base/hash.h"
#include "core/base/paths.h"
#include "core/results/json.h"
#include "core/store/compression.h"
#include "core/store/state.h"

#include <random>

namespace ulpbench {
namespace {

std::string random_uuid() {
    std::random_device source;
    const std::array<unsigned, 4> bits{source(), source(), source(), source()};
    return Hasher().add(std::as_bytes(std::span(bits))).hex();
}

std::string sorted_params(Params params) {
    std::ranges::sort(params);
    return format_params(params);
}

} // namespace

Path default_store_path() {
    return data_folder() / "runs.db";
}

Store::Store(const Path& path, IfMissing missing, StoreWait wait)
    : state_(std::make_unique<State>(path, schema_steps(), missing, std::move(wait))) {}

Store::~Store() = default;

const Path& Store::path() const {
    return state_->path();
}

void Store::set_wait(StoreWait wait) {
    state_->set_wait(std::move(wait));
}

void Store::require_sound() {
    state_->require_sound();
}

RunId Store::begin_run(const Run& run) {
    // Reading and compressing take long, so they come before the lock.
    DataContents packed;
    for (const DataFile& file : keepable_data(run.snapshot)) {
        bool kept = false;
        state_->read([&] {
            kept = state_->number("SELECT 1 FROM files WHERE hash = ?", file.hash).has_value();
        });
        if (const auto bytes = kept ? std::nullopt : read_unchanged(file)) {
            packed[file.hash] = compress(*bytes);
        }
    }
    RunId id = 0;
    state_->write([&] { id = state_->insert_run(run, packed); });
    return id;
}

void Store::add_point(RunId run, const Point& point) {
    state_->write([&] { state_->insert_point(run, state_->read_outline(run), point); });
}

void Store::complete_run(RunId run) {
    state_->write([&] { state_->change("UPDATE runs SET complete = 1 WHERE id = ?", run); });
}

RunId Store::State::insert_run(const Run& run, const DataContents& packed) {
    require_file();
    std::string devices;
    std::string platforms;
    for (const DeviceInfo& device : run.devices) {
        devices += device.name + "\n";
        platforms += device.id + " " + device.platform + "\n";
    }
    change("INSERT INTO runs (uuid, title, experiment, label, notes, complete, started, host, "
           "devices, platforms, planned) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           run.uuid.empty() ? random_uuid() : run.uuid, run.title, run.snapshot.name, run.label,
           run.notes, static_cast<int>(run.complete), run.started, run.host, devices, platforms,
           static_cast<std::int64_t>(run.planned));
    const RunId id = last_row();

    Run outline = run;
    outline.points.clear();
    for (auto& [name, text] : outline.snapshot.files) {
        text = hash_of(text);
    }
    const std::string body = compress(encode(outline));
    SQLite::Statement insert = query("INSERT INTO run_bodies VALUES (?, ?)", id);
    bind_blob(insert, 2, body);
    insert.exec();

    link_files(id, run.snapshot, packed);
    insert_winners(id, run);
    for (const Point& point : run.points) {
        insert_point(id, run, point);
    }
    return id;
}

void Store::State::link_files(RunId run, const Snapshot& snapshot, const DataContents& packed) {
    const auto link = [&](const std::string& hash, const std::string& body) {
        if (!body.empty()) {
            SQLite::Statement insert = query("INSERT OR IGNORE INTO files VALUES (?, ?)", hash);
            bind_blob(insert, 2, body);
            insert.exec();
        }
        change("INSERT OR IGNORE INTO run_files SELECT ?, hash FROM files WHERE hash = ?", run,
               hash);
    };
    for (const auto& [name, text] : snapshot.files) {
        link(hash_of(text), compress(text));
    }
    const std::string nothing;
    for (const DataFile& file : snapshot.data) {
        const auto found = packed.find(file.hash);
        link(file.hash, found == packed.end() ? nothing : found->second);
    }
}

std::optional<std::int64_t> Store::State::find_series(const Run& run, const PointKey& key,
                                                      bool create) {
    const DeviceInfo* const device = find_run_device(run, key.device);
    const bool known = device != nullptr;
    const auto ask = [&](const char* sql) {
        return number(sql, run.snapshot.name, key.kernel,
                      std::string(known ? name_of(device->driver.backend) : ""),
                      known ? device->name : key.device, std::string(name_of(key.precision)),
                      sorted_params(key.params), static_cast<int>(run.settings.cold));
    };
    const auto found = ask("SELECT id FROM series WHERE (experiment, kernel, backend, device, "
                           "precision, params, cold) = (?, ?, ?, ?, ?, ?, ?)");
    if (found || !create) {
        return found;
    }
    ask("INSERT INTO series (experiment, kernel, backend, device, precision, params, cold) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)");
    return last_row();
}

bool Store::State::insert_point(RunId id, const Run& outline, const Point& point) {
    const std::int64_t series = *find_series(outline, point.key, true);
    const std::string tuning = sorted_params(point.tuning);
    if (number("SELECT 1 FROM points WHERE (series, run, device_id, tuning) = (?, ?, ?, ?)", series,
               id, point.key.device, tuning)) {
        return false;
    }
    SQLite::Statement insert =
        query("INSERT INTO points (run, series, device_id, tuning, status, median_s, low_s, "
              "high_s, digits, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
              id, series, point.key.device, tuning, std::string(name_of(point.status)));
    if (point.time) {
        insert.bind(6, point.time->median_s);
        insert.bind(7, point.time->low_s);
        insert.bind(8, point.time->high_s);
    }
    if (const auto digits = least_digits(point)) {
        insert.bind(9, *digits);
    }
    const std::string body = compress(encode(point));
    bind_blob(insert, 10, body);
    insert.exec();
    change("UPDATE runs SET points = points + 1, failures = failures + ?1, kernels = "
           "iif(instr(char(10) || kernels, char(10) || ?2), kernels, kernels || ?2) WHERE id = ?3",
           static_cast<int>(is_failure(point)), point.key.kernel + "\n", id);
    return true;
}

} // namespace ulpbench
