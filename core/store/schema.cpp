#include "core/store/schema.h"

#include <array>

namespace ulpbench {
namespace {

// Each `body` is a zstd frame. It holds the whole value, in CBOR that can gain keys without a new
// version; the other columns are there to be searched or changed without opening it.
constexpr const char* schema_version_1 = R"sql(
CREATE TABLE runs (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,  -- so that no number is used twice
    uuid       TEXT NOT NULL UNIQUE,
    title      TEXT NOT NULL,
    experiment TEXT NOT NULL,
    label      TEXT NOT NULL,
    notes      TEXT NOT NULL,
    pinned     INTEGER NOT NULL DEFAULT 0,
    complete   INTEGER NOT NULL,
    started    INTEGER NOT NULL,                   -- seconds since 1970
    deleted    INTEGER,                            -- likewise; NULL unless it was deleted
    host       TEXT NOT NULL,
    devices    TEXT NOT NULL,                      -- names, one a line
    platforms  TEXT NOT NULL,                      -- each device's id and platform, one a line
    kernels    TEXT NOT NULL DEFAULT '',           -- names, one a line
    planned    INTEGER NOT NULL,
    points     INTEGER NOT NULL DEFAULT 0,
    failures   INTEGER NOT NULL DEFAULT 0
);

-- The run without its points, and with a hash in place of each source's text.
CREATE TABLE run_bodies (
    run  INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    body BLOB NOT NULL
);

-- Sources and data files, each kept once.
CREATE TABLE files (
    hash TEXT NOT NULL PRIMARY KEY,
    body BLOB NOT NULL
);

CREATE TABLE run_files (
    run  INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    hash TEXT NOT NULL REFERENCES files,
    PRIMARY KEY (run, hash)
) WITHOUT ROWID;
CREATE INDEX run_files_by_hash ON run_files (hash);

-- What makes points of different runs the same point.
CREATE TABLE series (
    id         INTEGER PRIMARY KEY,
    experiment TEXT NOT NULL,
    kernel     TEXT NOT NULL,
    backend    TEXT NOT NULL,
    device     TEXT NOT NULL,                      -- its name
    precision  TEXT NOT NULL,
    params     TEXT NOT NULL,                      -- "k=3 n=1000", sorted by name
    cold       INTEGER NOT NULL,
    UNIQUE (experiment, kernel, backend, device, precision, params, cold)
);

CREATE TABLE points (
    id        INTEGER PRIMARY KEY,                 -- in the order measured
    run       INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    series    INTEGER NOT NULL REFERENCES series,
    device_id TEXT NOT NULL,
    tuning    TEXT NOT NULL,
    status    TEXT NOT NULL,
    median_s  REAL,
    low_s     REAL,
    high_s    REAL,
    digits    REAL,
    body      BLOB NOT NULL
);
CREATE INDEX points_by_run ON points (run);
CREATE INDEX points_by_series ON points (series, run);

-- The runs whose bodies hold a winner of tuning.
CREATE TABLE winners (
    source    TEXT NOT NULL,                       -- a hash of the kernel's code and keys
    device    TEXT NOT NULL,                       -- its name
    precision TEXT NOT NULL,
    run       INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    PRIMARY KEY (source, device, precision, run)
) WITHOUT ROWID;
)sql";

} // namespace

SchemaSteps schema_steps() {
    static constexpr std::array steps{schema_version_1};
    return steps;
}

} // namespace ulpbench
