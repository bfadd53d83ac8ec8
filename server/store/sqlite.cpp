#include "server/store/sqlite.hpp"

#include <algorithm>

#include <sqlite3.h>

#include "protocol/fields.hpp"

namespace marienbad::store {
namespace {

constexpr int busy_timeout_ms = 1000;

class SqliteRow final : public ResultRow {
public:
    explicit SqliteRow(sqlite3_stmt* statement) : statement_(statement) {}

    [[nodiscard]] bool is_null(int column) const override {
        return sqlite3_column_type(statement_, column) == SQLITE_NULL;
    }
    [[nodiscard]] std::int64_t integer(int column) const override { return sqlite3_column_int64(statement_, column); }
    [[nodiscard]] double real(int column) const override { return sqlite3_column_double(statement_, column); }
    [[nodiscard]] std::string text(int column) const override { return blob(column); }

    [[nodiscard]] std::string blob(int column) const override {
        const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
        const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement_, column));
        return bytes == nullptr ? std::string{} : std::string(bytes, size);
    }

private:
    sqlite3_stmt* statement_;
};

int bind_value(sqlite3_stmt* statement, int index, const Value& value) {
    return visit(
        protocol::Overloaded{
            [&](std::monostate) { return sqlite3_bind_null(statement, index); },
            [&](std::int64_t number) { return sqlite3_bind_int64(statement, index, number); },
            [&](double number) { return sqlite3_bind_double(statement, index, number); },
            [&](std::string_view text) {
                return sqlite3_bind_text64(statement, index, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8);
            },
            [&](const Blob* blob) {
                return sqlite3_bind_blob64(statement, index, blob->bytes.data(), blob->bytes.size(), SQLITE_STATIC);
            },
        },
        value);
}

}  // namespace

void Sqlite::Release::operator()(sqlite3* connection) const {
    sqlite3_close_v2(connection);
}
void Sqlite::Release::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Sqlite::Sqlite(const std::filesystem::path& path, Access access) {
    const int flags =
        SQLITE_OPEN_NOMUTEX | (access == Access::read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE);
    sqlite3* opened = nullptr;
    // An absolute path cannot be mistaken for ":memory:" or a "file:" URI.
    const int status =
        sqlite3_open_v2(path.empty() ? ":memory:" : std::filesystem::absolute(path).c_str(), &opened, flags, nullptr);
    connection_.reset(opened);
    check(status);
    sqlite3_busy_timeout(opened, busy_timeout_ms);
}

void Sqlite::execute(std::string_view sql, std::span<const Value> values, const RowHandler& each) {
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared(sql), sqlite3_reset);
    int index = 0;
    for (const Value& value : values) {
        check(bind_value(statement.get(), ++index, value));
    }
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement.get())) == SQLITE_ROW) {
        if (each != nullptr) {
            each(SqliteRow(statement.get()));
        }
    }
    check(status);
}

void Sqlite::run_once(const std::string& sql) {
    check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Sqlite::rest() noexcept {
    sqlite3_db_release_memory(connection_.get());
}

void Sqlite::checkpoint_on_close(bool allowed) {
    check(sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, allowed ? 0 : 1, nullptr));
}

void Sqlite::abandon() noexcept {
    // Some errors roll the transaction back by themselves, and then this ROLLBACK fails harmlessly.
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

sqlite3_stmt* Sqlite::prepared(std::string_view sql) {
    auto found = statements_.find(sql);
    if (found == statements_.end()) {
        std::string numbered(sql);
        std::ranges::replace(numbered, '$', '?');
        sqlite3_stmt* fresh = nullptr;
        check(sqlite3_prepare_v3(connection_.get(), numbered.c_str(), -1, SQLITE_PREPARE_PERSISTENT, &fresh, nullptr));
        found = statements_.emplace(sql, fresh).first;
    }
    return found->second.get();
}

void Sqlite::check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_DONE) {
        return;
    }
    const std::string message = sqlite3_errmsg(connection_.get());
    switch (status) {
        case SQLITE_CORRUPT:
        case SQLITE_NOTADB:
            throw Damage(message);
        case SQLITE_BUSY:
        case SQLITE_LOCKED:
            throw Failure(message + ". Close the other program that has it open");
        case SQLITE_READONLY:
        case SQLITE_CANTOPEN:
        case SQLITE_PERM:
            throw Failure(message + ". This user must be able to write the file and its folder");
        case SQLITE_FULL:
        case SQLITE_IOERR:
            throw Failure(message + ". Check that the disk works and has room");
        default:
            throw Failure(message);
    }
}

}  // namespace marienbad::store
