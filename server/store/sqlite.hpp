#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>

#include "server/store/database.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace marienbad::store {

class Sqlite final : public Database {
public:
    enum class Access : std::uint8_t { read_only, read_write };

    /// Opens a file that exists. An empty path gives a new database in memory.
    Sqlite(const std::filesystem::path& path, Access access);

    [[nodiscard]] Engine engine() const override { return Engine::sqlite; }
    void execute(std::string_view sql, std::span<const Value> values, const RowHandler& each) override;
    void run_once(const std::string& sql) override;
    void rest() noexcept override;
    /// Whether closing may fold the write-ahead log into the file.
    void checkpoint_on_close(bool allowed);

private:
    struct Release {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    void begin() override { run("BEGIN IMMEDIATE"); }
    void commit() override { run("COMMIT"); }
    void abandon() noexcept override;
    sqlite3_stmt* prepared(std::string_view sql);
    void check(int status) const;

    std::unique_ptr<sqlite3, Release> connection_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, Release>, std::less<>> statements_;
};

}  // namespace marienbad::store
