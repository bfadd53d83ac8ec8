#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

namespace marienbad::store {

/// The store cannot do what was asked. The message names the cause.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What is stored is itself wrong. Any other failure says nothing against the data.
class Damage : public Failure {
public:
    using Failure::Failure;
};

struct Blob {
    std::string_view bytes;
};

using Value = std::variant<std::monostate, std::int64_t, double, std::string_view, Blob>;

/// One row of a result, valid during the callback that gets it.
class Row {
public:
    virtual ~Row() = default;
    [[nodiscard]] virtual bool is_null(int column) const = 0;
    [[nodiscard]] virtual std::int64_t integer(int column) const = 0;
    [[nodiscard]] virtual double real(int column) const = 0;
    [[nodiscard]] virtual std::string text(int column) const = 0;
    [[nodiscard]] virtual std::string blob(int column) const = 0;
};

enum class Engine : std::uint8_t { sqlite, postgres };

/// One connection to either engine, for one thread at a time. Statements are written in the SQL that both speak,
/// with parameters `$1`, `$2`..., and are prepared once by address, so `sql` must be a string that lives for good.
/// Every call may throw Failure.
class Database {
public:
    using Values = std::initializer_list<Value>;
    using RowHandler = std::function<void(const Row&)>;

    virtual ~Database() = default;
    [[nodiscard]] virtual Engine engine() const = 0;

    /// Runs a statement whose result is not needed. In a transaction, its failure may surface in a later call.
    void run(const char* sql, Values values = {}) { execute(sql, values, nullptr); }
    void query(const char* sql, Values values, const RowHandler& each) { execute(sql, values, &each); }
    /// The first column of the last row, or 0 if there is none.
    std::int64_t number(const char* sql, Values values = {}) {
        std::int64_t found = 0;
        query(sql, values, [&](const Row& row) { found = row.is_null(0) ? 0 : row.integer(0); });
        return found;
    }

    virtual void execute(const char* sql, std::span<const Value> values, const RowHandler* each) = 0;
    /// Runs one statement that is not worth preparing.
    virtual void run_once(const std::string& sql) = 0;
    /// To be called each second while it is idle. PostgreSQL is shown that it is not dead, and SQLite tidies up.
    virtual void rest() noexcept {}

    /// If this returns, all that `work` wrote is on disk. If it throws, none of it is.
    void transaction(const std::function<void()>& work) {
        try {
            begin();
            work();
            commit();
        } catch (...) {
            abandon();
            throw;
        }
    }

protected:
    virtual void begin() = 0;
    virtual void commit() = 0;
    virtual void abandon() noexcept = 0;
};

}  // namespace marienbad::store
