#pragma once

#include <array>
#include <functional>
#include <span>
#include <stdexcept>

#include "server/store/columns.hpp"

namespace marienbad::store {

/// The store cannot do what was asked. The message names the cause.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The stored data is corrupt. Other kinds of Failure do not imply that.
class Damage : public Failure {
public:
    using Failure::Failure;
};

enum class Engine : std::uint8_t { sqlite, postgres };

/// One connection to either engine, for one thread at a time. Statements are written in the SQL that both engines
/// accept, with the parameters `$1`, `$2` and so on. Each different statement is prepared once and kept, so never
/// put data into its text. Every call may throw Failure.
class Database {
public:
    using RowHandler = std::function<void(const ResultRow&)>;

    virtual ~Database() = default;

    [[nodiscard]] virtual Engine engine() const = 0;

    /// Runs a statement whose result is not needed. In a transaction, its failure may be reported by a later call.
    template <class... Parameters>
    void run(std::string_view sql, const Parameters&... parameters) {
        execute(sql, std::array<Value, sizeof...(Parameters)>{to_value(parameters)...}, nullptr);
    }

    /// The first column of the last row, or 0 if there is no row. tables.hpp reads everything else.
    template <class... Parameters>
    std::int64_t number(std::string_view sql, const Parameters&... parameters) {
        std::int64_t found = 0;
        execute(sql, std::array<Value, sizeof...(Parameters)>{to_value(parameters)...},
                [&](const ResultRow& row) { found = row.integer(0); });
        return found;
    }

    virtual void execute(std::string_view sql, std::span<const Value> values, const RowHandler& each) = 0;

    /// Runs one statement without keeping it prepared.
    virtual void run_once(const std::string& sql) = 0;
    /// Call this each second while idle. It shows PostgreSQL that the connection is alive, or frees SQLite's cache.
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
