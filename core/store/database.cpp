#include "core/store/database.h"

#include "core/base/paths.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <set>

namespace ulpbench {
namespace {

constexpr std::int64_t quick_check_limit = std::int64_t{64} << 20;

bool is_missing_or_empty(const Path& file) {
    namespace fs = std::filesystem;
    std::error_code failure;
    return fs::status(file, failure).type() == fs::file_type::not_found ||
           fs::file_size(file, failure) == 0;
}

/// Each as "table.column TYPE".
std::set<std::string> columns_of(const SQLite::Database& database) {
    SQLite::Statement rows(database, "SELECT t.name || '.' || c.name || ' ' || c.type FROM "
                                     "sqlite_schema AS t, pragma_table_info(t.name) AS c "
                                     "WHERE t.type = 'table'");
    std::set<std::string> columns;
    while (rows.executeStep()) {
        columns.insert(rows.getColumn(0).getString());
    }
    return columns;
}

} // namespace

// An absolute path, since SQLite gives names such as ":memory:" a meaning of their own.
Database::Database(const Path& path, SchemaSteps steps, IfMissing missing, StoreWait wait)
    : path_(std::filesystem::current_path() / path), steps_(steps), missing_(missing),
      lock_wait_(path_, std::move(wait)) {
    if (missing == IfMissing::create) {
        create_folder();
        connect();
    }
}

void Database::create_folder() const {
    if (path_.parent_path() == data_folder()) {
        make_data_folder();
    }
    std::error_code failure;
    std::filesystem::create_directories(path_.parent_path(), failure);
    if (failure) {
        throw Error(ErrorCode::store, "cannot create the store's folder: " + failure.message(),
                    path_);
    }
}

void Database::connect() {
    if (std::error_code none; std::filesystem::is_directory(path_, none)) {
        throw Error(ErrorCode::store, "this is a folder; name a file for the store", path_);
    }
    const bool creates = missing_ == IfMissing::create;
    in_memory_ = !creates && is_missing_or_empty(path_);
    const auto open = [&] {
        connection_.emplace(in_memory_ ? ":memory:" : path_.string(),
                            SQLite::OPEN_READWRITE | (creates ? SQLite::OPEN_CREATE : 0));
        wait_for_locks(*connection_);
    };
    explained([&] {
        open();
        int found = 0;
        LockWait wait = lock_wait_;
        for (int earlier = 0;; ++earlier) {
            found = usable_version();
            // EXTRA also syncs the removal of a rollback journal, which is what commits there.
            connection_->exec("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA;"
                              "PRAGMA trusted_schema = OFF; PRAGMA journal_size_limit = 8388608");
            try {
                choose_journal(found == 0);
                break;
            } catch (const SQLite::Exception& failure) {
                if (failure.getErrorCode() != SQLITE_BUSY) {
                    throw;
                }
                // SQLite does not wait for this lock. An open connection to a write-ahead log
                // holds a lock of its own, so two that waited while open would wait for ever.
                connection_.reset();
                const bool goes_on = wait.pause(earlier);
                open();
                if (!goes_on) {
                    throw;
                }
            }
        }
        connected_ = true;
        if (found < std::ssize(steps_)) {
            migrate();
        }
    });
}

void Database::wait_for_locks(SQLite::Database& connection) {
    const auto pause = [](void* wait, int earlier) {
        return static_cast<int>(static_cast<LockWait*>(wait)->pause(earlier));
    };
    sqlite3_busy_handler(connection.getHandle(), pause, &lock_wait_);
}

void Database::require_file() const {
    if (in_memory_) {
        throw Error(ErrorCode::store, "there is no store here", path_);
    }
}

void Database::read(const std::function<void()>& body) {
    if (!connected_) {
        connect();
    }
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
        check_tables();
    });
    found_sound_ = true;
}

void Database::check_pages(const std::string& pragma) {
    std::string verdict = connection_->execAndGet("PRAGMA " + pragma + "(1)").getString();
    if (verdict != "ok") {
        throw damaged(verdict.substr(verdict.rfind('\n') + 1));
    }
}

void Database::check_tables() {
    SQLite::Database sound(":memory:", SQLite::OPEN_READWRITE);
    for (const char* step : steps_.first(static_cast<std::size_t>(usable_version()))) {
        sound.exec(step);
    }
    const std::set<std::string> found = columns_of(*connection_);
    for (const std::string& column : columns_of(sound)) {
        if (!found.contains(column)) {
            throw damaged("it lacks the column " + column.substr(0, column.find(' ')));
        }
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
        return error(fmt::format(
            "cannot read or write the store ({}); it keeps all that it had. "
            "See whether the disk or your quota is full, or the size of files is limited",
            system_error != 0 ? std::generic_category().message(system_error) : failure.what()));
    case SQLITE_BUSY:
        return lock_wait_.failure();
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

void Database::choose_journal(bool is_new) {
    // A write-ahead log lets others read during a write, but through shared memory, which machines
    // do not share. A store never returns to one: the disk may be local only to its server.
    const bool is_local = is_on_local_disk(path_);
    if (in_memory_ || (is_local && !is_new) ||
        sqlite3_db_readonly(connection_->getHandle(), "main") == 1) {
        return;
    }
    const std::string pragmas = fmt::format("{}PRAGMA journal_mode = {}",
                                            is_new ? "PRAGMA auto_vacuum = INCREMENTAL; " : "",
                                            is_local ? "WAL" : "DELETE");
    connection_->exec(pragmas);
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

void Database::back_up(int version) {
    // A second connection reads while the first keeps writers out. The copy appears in one step.
    const TemporaryFolder folder(path_.parent_path());
    const Path partial = folder.path() / "backup";
    SQLite::Database source(path_.string(), SQLite::OPEN_READONLY);
    wait_for_locks(source);
    source.backup(partial.c_str(), SQLite::Database::Save);
    if (const std::error_code failure =
            rename_synced(partial, fmt::format("{}.v{}.backup", path_.string(), version))) {
        throw Error(ErrorCode::store,
                    "cannot back the store up before updating it: " + failure.message(), path_);
    }
}

} // namespace ulpbench
