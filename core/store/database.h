// The connection behind a Store: opening, migrating, transactions, and what SQLite's errors mean.
#pragma once

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/store/lock_wait.h"
#include "core/store/schema.h"

#include <SQLiteCpp/SQLiteCpp.h>

#include <functional>

namespace ulpbench {

class Database {
public:
    /// Applies the steps that the file lacks, after copying it to NAME.vVERSION.backup.
    Database(const Path& path, SchemaSteps steps, IfMissing missing = IfMissing::create,
             StoreWait wait = {});
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    const Path& path() const { return path_; }
    void set_wait(StoreWait wait) { lock_wait_ = {path_, std::move(wait)}; }

    /// Each runs `body` in one transaction, and turns its failures into `store` errors.
    void read(const std::function<void()>& body);
    void write(const std::function<void()>& body);

    // For use within `read` and `write`.
    template <class... Values>
    SQLite::Statement query(const std::string& sql, const Values&... values) {
        SQLite::Statement statement(*connection_, sql);
        [[maybe_unused]] int index = 0;
        (statement.bind(++index, values), ...);
        return statement;
    }
    /// Returns the number of rows changed.
    template <class... Values>
    int change(const std::string& sql, const Values&... values) {
        return query(sql, values...).exec();
    }
    /// The first column of the first row; nothing if there is no row.
    template <class... Values>
    std::optional<std::int64_t> number(const std::string& sql, const Values&... values) {
        SQLite::Statement rows = query(sql, values...);
        return rows.executeStep() ? std::optional(rows.getColumn(0).getInt64()) : std::nullopt;
    }
    std::int64_t last_row() const { return connection_->getLastInsertRowid(); }
    void release_free_pages() { connection_->exec("PRAGMA incremental_vacuum"); }
    /// Throws if `pragma`, which is "quick_check" or "integrity_check", finds a fault.
    void check_pages(const std::string& pragma);
    /// Throws if a table or a column that the store's version has is missing.
    void check_tables();
    /// Throws if there is no file, so that what is written would be lost.
    void require_file() const;

    void require_sound();
    Error damaged(const std::string& how) const;

private:
    void connect();
    void create_folder() const;
    void explained(const std::function<void()>& body);
    Error explain(const SQLite::Exception& failure) const;
    int usable_version();
    void choose_journal(bool is_new);
    void wait_for_locks(SQLite::Database& connection);
    void migrate();
    void back_up(int version);

    Path path_;
    SchemaSteps steps_;
    IfMissing missing_;
    LockWait lock_wait_;
    std::optional<SQLite::Database> connection_;
    bool connected_ = false;
    bool in_memory_ = false;
    bool found_sound_ = false;
};

/// Binds bytes as a BLOB. They must outlive the statement's execution.
inline void bind_blob(SQLite::Statement& statement, int index, const std::string& bytes) {
    statement.bindNoCopy(index, static_cast<const void*>(bytes.data()),
                         static_cast<int>(bytes.size()));
}

} // namespace ulpbench
