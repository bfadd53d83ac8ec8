#include "server/store/postgres.hpp"

#include <array>
#include <charconv>
#include <chrono>
#include <random>
#include <thread>
#include <vector>

#include <libpq-fe.h>
#include <poll.h>

#include "protocol/fields.hpp"

namespace marienbad::store {
namespace {

constexpr int answer_timeout_ms = 15'000;
/// The cap on pipelined statements. Their results must fit in the socket's buffer, or the pipeline could deadlock.
constexpr std::size_t max_unanswered = 200;

class PostgresRow final : public ResultRow {
public:
    PostgresRow(const PGresult* result, int row) : result_(result), row_(row) {}

    [[nodiscard]] bool is_null(int column) const override { return PQgetisnull(result_, row_, column) != 0; }
    [[nodiscard]] std::int64_t integer(int column) const override { return parse<std::int64_t>(column); }
    [[nodiscard]] double real(int column) const override { return parse<double>(column); }
    [[nodiscard]] std::string text(int column) const override { return PQgetvalue(result_, row_, column); }

    [[nodiscard]] std::string blob(int column) const override {
        std::size_t size = 0;
        const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
            PQunescapeBytea(reinterpret_cast<const unsigned char*>(PQgetvalue(result_, row_, column)), &size),
            PQfreemem);
        return {reinterpret_cast<const char*>(bytes.get()), size};
    }

private:
    template <class Number>
    [[nodiscard]] Number parse(int column) const {
        const std::string_view digits = PQgetvalue(result_, row_, column);
        Number number{};
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
        return number;
    }

    const PGresult* result_;
    int row_;
};

/// Encodes a parameter for libpq: raw bytes for a blob, and text for everything else.
std::string spell(const Value& value) {
    return visit(protocol::Overloaded{
                     [](std::monostate) { return std::string{}; },
                     [](std::string_view text) { return std::string(text); },
                     [](const Blob* blob) { return blob->bytes; },
                     [](auto number) {
                         std::array<char, 32> digits{};
                         return std::string(digits.data(),
                                            std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
                     },
                 },
                 value);
}

}  // namespace

bool is_postgres_url(std::string_view location) {
    return location.starts_with("postgresql://") || location.starts_with("postgres://");
}

void Postgres::Release::operator()(pg_conn* connection) const {
    PQfinish(connection);
}
void Postgres::Release::operator()(pg_result* result) const {
    PQclear(result);
}

Postgres::Postgres(std::string url, std::function<void(Database&)> on_connect)
    : url_(std::move(url)), on_connect_(std::move(on_connect)) {
    // libpq's own message would quote the URL, and with it the password.
    if (!std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)>(PQconninfoParse(url_.c_str(), nullptr),
                                                                        PQconninfoFree)) {
        throw Failure("The PostgreSQL URL cannot be read. Check its parameters, and write % as %25 in a password.");
    }
    std::random_device entropy;
    writer_ = std::uniform_int_distribution<std::int64_t>()(entropy);
}

void Postgres::connect() {
    // The URL comes last, so that its parameters override these defaults.
    const std::array<const char*, 7> keys{"connect_timeout",
                                          "tcp_user_timeout",
                                          "keepalives_idle",
                                          "client_encoding",
                                          "fallback_application_name",
                                          "dbname",
                                          nullptr};
    const std::array<const char*, 7> values{"3", "10000", "10", "UTF8", "marienbad", url_.c_str(), nullptr};
    statements_.clear();
    unanswered_ = 0;
    connection_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
    if (PQstatus(connection_.get()) != CONNECTION_OK || PQenterPipelineMode(connection_.get()) == 0) {
        fail();
    }
    PQsetNoticeProcessor(
        connection_.get(), [](void* /*closure*/, const char* /*notice*/) {}, nullptr);
    try {
        set_up_session();
    } catch (const Failure&) {
        connection_.reset();
        throw;
    }
}

void Postgres::set_up_session() {
    const char* encoding = PQparameterStatus(connection_.get(), "server_encoding");
    if (encoding != nullptr && std::string_view(encoding) != "UTF8" && std::string_view(encoding) != "SQL_ASCII") {
        throw Failure(std::string("The PostgreSQL database has the encoding ") + encoding +
                      ", which cannot hold every name. Move it with pg_dump to one made with ENCODING 'UTF8'.");
    }
    // Server-side timeouts release the locks of a node that freezes or vanishes, which libpq's keepalives cannot do.
    // synchronous_commit is forced on, so that "committed" means "on disk" whatever the server's default is.
    send(
        "SELECT set_config(name, value, false) FROM (VALUES ('idle_in_transaction_session_timeout', '3s'),"
        " ('tcp_keepalives_idle', '5'), ('tcp_keepalives_interval', '2'), ('tcp_keepalives_count', '3'),"
        " ('tcp_user_timeout', '10000'), ('default_transaction_isolation', 'read committed'),"
        " ('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'))) s (name, value)",
        {});
    synchronise();
    if (on_connect_) {
        on_connect_(*this);
    }
}

void Postgres::rest() noexcept {
    try {
        if (connection_) {
            run("SELECT");
        }
    } catch (const Failure&) {
        connection_.reset();  // The next real use connects again, and reports it if that fails.
    }
}

void Postgres::ensure_connected() {
    if (in_transaction_) {
        return;
    }
    // If PostgreSQL has restarted, the socket holds its shutdown message and then EOF, so it takes two reads to notice.
    const bool alive = connection_ && PQconsumeInput(connection_.get()) != 0 && PQconsumeInput(connection_.get()) != 0;
    if (!alive) {
        connect();
    }
}

void Postgres::execute(std::string_view sql, std::span<const Value> values, const RowHandler& each) {
    ensure_connected();
    send(sql, values);
    if (each == nullptr && in_transaction_ && unanswered_ < max_unanswered) {
        return;
    }
    const Result result = synchronise();
    for (int row = 0; each != nullptr && row < PQntuples(result.get()); ++row) {
        each(PostgresRow(result.get(), row));
    }
}

void Postgres::run_once(const std::string& sql) {
    ensure_connected();
    if (PQsendQueryParams(connection_.get(), sql.c_str(), 0, nullptr, nullptr, nullptr, nullptr, 0) == 0) {
        fail();
    }
    synchronise();
}

void Postgres::send(std::string_view sql, std::span<const Value> values) {
    const auto [statement, is_new] =
        statements_.try_emplace(std::string(sql), "s" + std::to_string(statements_.size()));
    const char* name = statement->second.c_str();
    if (is_new && PQsendPrepare(connection_.get(), name, statement->first.c_str(), 0, nullptr) == 0) {
        fail();
    }
    std::vector<std::string> spelled(values.size());
    std::vector<const char*> data;
    std::vector<int> sizes;
    std::vector<int> binary;
    for (std::size_t index = 0; index < values.size(); ++index) {
        spelled[index] = spell(values[index]);
        data.push_back(holds_alternative<std::monostate>(values[index]) ? nullptr : spelled[index].c_str());
        sizes.push_back(static_cast<int>(spelled[index].size()));
        binary.push_back(holds_alternative<const Blob*>(values[index]) ? 1 : 0);
    }
    if (PQsendQueryPrepared(connection_.get(), name, static_cast<int>(values.size()), data.data(), sizes.data(),
                            binary.data(), 0) == 0) {
        fail();
    }
    ++unanswered_;
}

Postgres::Result Postgres::synchronise() {
    if (PQpipelineSync(connection_.get()) == 0) {
        fail();
    }
    unanswered_ = 0;
    Result last;
    // libpq returns a null after each statement's results. Two nulls in a row mean that nothing more will come.
    for (int nulls = 0; nulls < 2;) {
        await_result();
        Result result(PQgetResult(connection_.get()));
        nulls = result ? 0 : nulls + 1;
        const ExecStatusType status = result ? PQresultStatus(result.get()) : PGRES_COMMAND_OK;
        if (status == PGRES_PIPELINE_SYNC) {
            return last;
        }
        if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
            fail(PQresultErrorMessage(result.get()));
        }
        if (result) {
            last = std::move(result);
        }
    }
    fail();
}

void Postgres::await_result() {
    while (PQisBusy(connection_.get()) != 0) {
        pollfd socket{PQsocket(connection_.get()), POLLIN, 0};
        if (::poll(&socket, 1, answer_timeout_ms) == 0) {
            fail("the server does not answer");
        }
        if (PQconsumeInput(connection_.get()) == 0) {
            fail();
        }
    }
}

void Postgres::begin() {
    ensure_connected();
    in_transaction_ = true;
    send("BEGIN", {});
}

void Postgres::commit() {
    // A receipt row is written in the same transaction, so finding it later proves that the commit succeeded. A
    // transaction id would not do, because PostgreSQL may reuse it after a crash.
    ++commits_;
    run("INSERT INTO receipts (writer, number, written) VALUES ($1, $2, now())"
        " ON CONFLICT (writer) DO UPDATE SET number = $2, written = now()",
        writer_, commits_);
    synchronise();  // Any failure before COMMIT is sent means that nothing was committed.
    in_transaction_ = false;
    try {
        send("COMMIT", {});
        synchronise();
    } catch (const Failure&) {
        if (!was_committed()) {
            throw;
        }
    }
}

bool Postgres::was_committed() {
    // Retries until PostgreSQL is back. Meanwhile the journal sees a stalled commit and refuses new changes.
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds{200})) {
        try {
            // Writing the same row, unlike reading it, waits for the transaction in doubt if that is still running.
            return number(
                       "INSERT INTO receipts (writer, number, written) VALUES ($1, 0, now())"
                       " ON CONFLICT (writer) DO UPDATE SET written = now() RETURNING number",
                       writer_) == commits_;
        } catch (const Failure&) {
            continue;
        }
    }
}

void Postgres::abandon() noexcept {
    in_transaction_ = false;
    connection_.reset();
}

void Postgres::fail(const char* message) {
    const std::string_view text = message != nullptr ? message : PQerrorMessage(connection_.get());
    const std::string first_line(text.substr(0, text.find('\n')));
    connection_.reset();
    throw Failure("PostgreSQL: " + first_line);
}

}  // namespace marienbad::store
