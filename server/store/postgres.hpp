#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "server/store/database.hpp"

struct pg_conn;
struct pg_result;

namespace marienbad::store {

[[nodiscard]] bool is_postgres_url(std::string_view location);

/// A connection that reconnects: any failure closes it, and the next use outside a transaction opens another.
/// Statements are pipelined, so a commit takes three round trips however many records it holds.
///
/// If the connection breaks during COMMIT, the outcome is unknown. `transaction` then does not return or throw until
/// PostgreSQL has said whether it committed, because a wrong guess could lose a move or play one twice.
class Postgres final : public Database {
public:
    /// `on_connect` runs on each new connection, before it is used.
    explicit Postgres(std::string url, std::function<void(Database&)> on_connect = {});

    [[nodiscard]] Engine engine() const override { return Engine::postgres; }
    void execute(std::string_view sql, std::span<const Value> values, const RowHandler& each) override;
    void run_once(const std::string& sql) override;
    void rest() noexcept override;

private:
    struct Release {
        void operator()(pg_conn* connection) const;
        void operator()(pg_result* result) const;
    };
    using Result = std::unique_ptr<pg_result, Release>;

    void begin() override;
    void commit() override;
    void abandon() noexcept override;

    void ensure_connected();
    void connect();
    void set_up_session();
    void send(std::string_view sql, std::span<const Value> values);
    /// Waits for all that was sent, and returns the last result.
    Result synchronise();
    void await_result();
    [[nodiscard]] bool was_committed();
    [[noreturn]] void fail(const char* message = nullptr);

    std::string url_;
    std::function<void(Database&)> on_connect_;
    std::unique_ptr<pg_conn, Release> connection_;
    std::map<std::string, std::string, std::less<>> statements_;
    std::size_t unanswered_ = 0;
    std::int64_t writer_ = 0;  ///< The key of this object's row in the table `receipts`.
    std::int64_t commits_ = 0;
    bool in_transaction_ = false;
};

}  // namespace marienbad::store
