#include "core/store/database.h"

#include "core/base/clock.h"
#include "core/base/paths.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <thread>

namespace ulpbench {
namespace {

constexpr int lock_patience_s = 30;
constexpr std::int64_t quick_check_limit = std::int64_t{64} << 20;

} // namespace

// An absolute path, since SQLite gives names such as ":memory:" a meaning of their own.
Database::Database(const Path& path, SchemaSteps steps)
    : path_(std::filesystem::current_path() / path), steps_(steps) {
    std::error_code failure;
    if (std::filesystem::is_directory(path_, failure)) {
        throw Error(ErrorCode::store, "this is a folder; name a file for the store", path_);
    }
    if (path_.parent_path() == data_folder()) {
        make_data_folder();
    }
    std::filesystem::create_directories(path_.parent_path(), failure);
    if (failure) {
        throw Error(ErrorCode::store, "cannot create the store's folder: " + failure.message(),
                    path_);
    }
    explained([&] {
        connection_.emplace(path_.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                            lock_patience_s * 1000);
        const int found = usable_version();
        connection_->exec("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL;"
                          "PRAGMA trusted_schema = OFF; PRAGMA journal_size_limit = 8388608");
        if (found < std::ssize(steps_)) {
            use_write_ahead_log();
            migrate();
        }
    });
}

void Database::read(const std::function<void()>& body) {
    explained([&] {
        SQLite::Transaction transaction(*connection_);
        usable_version(); // A newer program may have migrated the file since it was opened.
        body();
        transaction.commit();
    });
}

void Database::write(const std::function<void()>& body) {
    require_sound();
    explained([&] {
        // Taking the lock first lets a second writer wait, where upgrading a read would fail.
        SQLite::Transaction transaction(*connection_, SQLite::TransactionBehavior::IMMEDIATE);
        usable_version();
        body();
        transaction.commit();
    });
}

void Database::require_sound() {
    if (found_sound_) {
        return;
    }
    read([&] {
        if (*number("PRAGMA page_count") * *number("PRAGMA page_size") <= quick_check_limit) {
            check_pages("quick_check");
        }
    });
    found_sound_ = true;
}

void Database::check_pages(const std::string& pragma) {
    std::string verdict = connection_->execAndGet("PRAGMA " + pragma + "(1)").getString();
    if (verdict != "ok") {
        throw damaged(verdict.substr(verdict.rfind('\n') + 1));
    }
}

Error Database::damaged(const std::string& how) const {
    return {ErrorCode::store,
            fmt::format("the store is corrupt ({}) and was left as it is; restore a copy, or move "
                        "it aside to start a new one",
                        how),
            path_};
}

void Database::explained(const std::function<void()>& body) {
    try {
        body();
    } catch (const SQLite::Exception& failure) {
        throw explain(failure);
    } catch (const Error& failure) {
        throw failure.code() == ErrorCode::protocol ? damaged(failure.what()) : failure;
    }
}

Error Database::explain(const SQLite::Exception& failure) const {
    const auto error = [&](const std::string& text) {
        return Error(ErrorCode::store, text, path_);
    };
    const int system_error = connection_ ? sqlite3_system_errno(connection_->getHandle()) : 0;
    switch (failure.getErrorCode()) {
    case SQLITE_NOTADB:
        return error("this is not an Ulpbench store, or its start is corrupt; it was left as it "
                     "is. Restore a copy, or use another file");
    case SQLITE_FULL:
        return error("the disk is full; the store keeps all that it had. Make room, or use a "
                     "store on another disk");
    case SQLITE_IOERR:
        return error(fmt::format("cannot read or write the store ({}); it keeps all that it had. "
                                 "See whether the disk or your quota is full",
                                 system_error != 0 ? std::generic_category().message(system_error)
                                                   : failure.what()));
    case SQLITE_BUSY:
        return error(fmt::format("another program has kept the store locked for {} s; try again "
                                 "when it has finished",
                                 lock_patience_s));
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
        return error(fmt::format("{}; the store and its folder must be writable", failure.what()));
    case SQLITE_CORRUPT:
    case SQLITE_ERROR: // A table or a column is missing.
        return damaged(failure.what());
    default:
        return error(fmt::format("the store failed: {}", failure.what()));
    }
}

int Database::usable_version() {
    // One statement, so that another process cannot create the tables between the questions.
    SQLite::Statement header =
        query("SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema) "
              "FROM pragma_application_id, pragma_user_version");
    header.executeStep();
    const int application = header.getColumn(0).getInt();
    const int found = header.getColumn(1).getInt();
    const bool blank = application == 0 && found == 0 && header.getColumn(2).getInt() == 0;
    if (!blank && (application != store_application_id || found < 1)) {
        throw Error(ErrorCode::store,
                    "this database is not an Ulpbench store, and was left as it is; use another "
                    "file",
                    path_);
    }
    if (found > std::ssize(steps_)) {
        throw Error(ErrorCode::store,
                    fmt::format("a newer Ulpbench wrote this store (its schema has version {}, "
                                "and this one reads up to {}), and it was left as it is; upgrade "
                                "Ulpbench, or use another store",
                                found, steps_.size()),
                    path_);
    }
    return found;
}

void Database::use_write_ahead_log() {
    // SQLite does not wait for the lock here, which processes that start together both want.
    const Stopwatch waited;
    while (true) {
        try {
            connection_->exec("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL");
            return;
        } catch (const SQLite::Exception& failure) {
            if (failure.getErrorCode() != SQLITE_BUSY || waited.seconds() > lock_patience_s) {
                throw;
            }
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

void Database::migrate() {
    write([&] {
        const int found = usable_version();
        if (found > 0 && found < std::ssize(steps_)) {
            back_up(found);
        }
        for (const char* step : steps_.subspan(static_cast<std::size_t>(found))) {
            connection_->exec(step);
        }
        connection_->exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                      store_application_id, steps_.size()));
    });
}

void Database::back_up(int version) const {
    // A second connection reads while the first keeps writers out. The copy appears in one step.
    const TemporaryFolder folder(path_.parent_path());
    const Path partial = folder.path() / "backup";
    SQLite::Database source(path_.string(), SQLite::OPEN_READONLY, lock_patience_s * 1000);
    source.backup(partial.c_str(), SQLite::Database::Save);
    std::error_code failure;
    std::filesystem::rename(partial, fmt::format("{}.v{}.backup", path_.string(), version),
                            failure);
    if (failure) {
        throw Error(ErrorCode::store,
                    "cannot back the store up before updating it: " + failure.message(), path_);
    }
}

} // namespace ulpbench
