#include "server/net/server.hpp"

#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <spdlog/spdlog.h>

#include "server/model/containers.hpp"
#include "server/net/connection.hpp"
#include "server/net/fan_out.hpp"
#include "server/net/handshakes.hpp"
#include "server/net/listen.hpp"
#include "server/net/tls.hpp"

namespace marienbad::net {
namespace {

using asio::ip::tcp;

constexpr std::size_t heartbeat_groups = 100;
/// A smaller audience than this is written to directly, without `FanOut`.
constexpr std::size_t large_audience = 16;
/// This many connections beyond a limit are still accepted, so that they can be sent an HTTP error that explains it.
constexpr std::size_t refusal_margin = 32;
constexpr std::chrono::milliseconds accept_retry{100};

class AsioServer final : public Server, FanOut::Sockets {
public:
    AsioServer(asio::io_context& io, Options options, Handler& handler)
        : options_(std::move(options)),
          gate_(options_),
          readers_(io.get_executor(), options_.max_message_bytes),
          context_{options_, gate_, handler, readers_, backlogs_, [this](ConnectionId id) { forget(id); }},
          acceptor_(io.get_executor()),
          heartbeat_timer_(io.get_executor()) {
        reload_certificate();
        if (tls_) {
            context_.handshakes = &handshakes_.emplace(io.get_executor(), handler, options_.handshake_timeout);
        }
        listen_on(acceptor_, options_.host, options_.port);
        endpoint_ = acceptor_.local_endpoint();
    }

    void start() override {
        asio::co_spawn(acceptor_.get_executor(), accept_connections(), rethrow);
        asio::co_spawn(acceptor_.get_executor(), run_heartbeats(), rethrow);
    }

    void stop(std::uint16_t code, std::string_view reason) override {
        context_.is_stopping = true;
        acceptor_.close();
        heartbeat_timer_.cancel();
        for (const auto& [id, connection] : connections_) {
            close(id, code, reason);
        }
    }

    void send(ConnectionId connection, std::string_view message) override {
        fan_out_.catch_up(connection);
        queue(connection, message);
    }

    void send_to_spectators(std::span<const ConnectionId> audience, std::string_view message, Topic topic) override {
        if (audience.size() >= large_audience) {
            return fan_out_.add(audience, message, topic, Timer::clock_type::now());
        }
        for (const ConnectionId& connection : audience) {
            if (is_congested(connection)) {
                fan_out_.add({&connection, 1}, message, topic, Timer::clock_type::now());
            } else {
                send(connection, message);
            }
        }
    }

    [[nodiscard]] std::chrono::steady_clock::time_point crowds_due() const override { return fan_out_.next_due(); }

    void serve_crowds() override { fan_out_.serve(Timer::clock_type::now()); }

    [[nodiscard]] std::uint64_t messages_skipped() const override { return fan_out_.skipped(); }

    void flush_if_many() override {
        constexpr std::size_t many = 12;
        if (unflushed_.size() >= many) {
            flush();
        }
    }

    void close(ConnectionId connection, std::uint16_t code, std::string_view reason) override {
        fan_out_.catch_up(connection);
        if (Connection* found = find(connection)) {
            found->close(code, reason);
        }
    }

    void probe(ConnectionId connection) override {
        if (Connection* found = find(connection)) {
            found->probe();
        }
    }

    void hold(ConnectionId connection, bool held) override {
        if (Connection* found = find(connection)) {
            found->hold(held);
        }
    }

    [[nodiscard]] std::string url() const override {
        const Address address = endpoint_.address();
        return url_for(address.is_unspecified() ? "localhost" : url_host(address));
    }

    [[nodiscard]] std::vector<std::string> neighbour_urls() const override {
        const Address address = endpoint_.address();
        if (!address.is_unspecified()) {
            return address.is_loopback() ? std::vector<std::string>{} : std::vector{url()};
        }
        std::vector<std::string> urls;
        for (const std::string& host : reachable_hosts()) {
            if (address.is_v6() || !host.starts_with('[')) {
                urls.push_back(url_for(host));
            }
        }
        return urls;
    }

    [[nodiscard]] std::size_t connections() const override { return connections_.size(); }

    [[nodiscard]] std::size_t unsent_bytes() const override { return backlogs_.total(); }

private:
    [[nodiscard]] Connection* find(ConnectionId id) const {
        const auto found = connections_.find(id);
        return found == connections_.end() ? nullptr : found->second.get();
    }

    Task<> accept_connections() {
        Timer pause(acceptor_.get_executor());
        for (bool failing = false; acceptor_.is_open();) {
            tcp::endpoint peer;
            auto [error, socket] = co_await acceptor_.async_accept(peer, use_task);
            if (!error) {
                failing = false;
                admit(std::move(socket), unmapped(peer.address()));
            } else if (acceptor_.is_open()) {
                // Probably out of file descriptors. The client stays queued, so retrying at once would spin.
                if (!std::exchange(failing, true)) {
                    context_.handler.on_rejected("accept_failed");
                }
                pause.expires_after(accept_retry);
                co_await pause.async_wait(use_task);
            }
        }
    }

    void admit(Socket socket, const Address& peer) {
        if (!acceptor_.is_open()) {
            return;
        }
        if (connections_.size() >= options_.max_connections + refusal_margin) {
            return context_.handler.on_rejected("server_full");
        }
        if (!gate_.proxies().contains(peer) && !gate_.has_room_for(limit_key(peer), refusal_margin)) {
            return context_.handler.on_rejected("address_limit");
        }
        const ConnectionId id{++last_id_};
        const auto connection = std::make_shared<Connection>(id, std::move(socket), tls_, context_);
        connections_.emplace(id, connection);
        recount();
        connection->start(peer);
    }

    void forget(ConnectionId id) {
        std::erase(unflushed_, find(id));
        connections_.erase(id);
        recount();
    }

    void recount() { context_.is_full = connections_.size() > options_.max_connections; }

    /// One timer serves all connections. Each tick handles one group of them, to spread the pings over the interval.
    Task<> run_heartbeats() {
        constexpr std::size_t ticks = heartbeat_groups * Connection::heartbeats_per_ping;
        for (std::size_t tick = 0; acceptor_.is_open(); tick = (tick + 1) % ticks) {
            const std::size_t group = tick % heartbeat_groups;
            const bool with_ping = group % Connection::heartbeats_per_ping == tick / heartbeat_groups;
            for (const auto& [id, connection] : connections_) {
                if (static_cast<std::uint64_t>(id) % heartbeat_groups == group) {
                    connection->heartbeat(with_ping);
                }
            }
            model::shrink_if_sparse(connections_);
            heartbeat_timer_.expires_after(std::chrono::microseconds{options_.ping_interval} / ticks);
            co_await heartbeat_timer_.async_wait(use_task);
        }
    }

    void queue(ConnectionId id, std::string_view message) override {
        Connection* connection = find(id);
        if (connection != nullptr && connection->send(message)) {
            unflushed_.push_back(connection);
        }
    }

    [[nodiscard]] bool is_congested(ConnectionId id) const override {
        const Connection* connection = find(id);
        return connection != nullptr && connection->is_congested();
    }

    void flush() override {
        for (Connection* connection : unflushed_) {
            connection->flush();
        }
        unflushed_.clear();
    }

    void reload_certificate() override {
        if (!options_.tls_certificate.empty()) {
            tls_ = load_certificate(options_.tls_certificate, options_.tls_key);
        }
    }

    [[nodiscard]] std::string url_for(const std::string& host) const {
        return fmt::format("{}://{}:{}", tls_ ? "https" : "http", host, endpoint_.port());
    }

    Options options_;
    Gate gate_;
    ReaderPool readers_;
    Backlogs backlogs_{options_};
    ServerContext context_;
    Acceptor acceptor_;
    tcp::endpoint endpoint_;
    Timer heartbeat_timer_;
    std::shared_ptr<asio::ssl::context> tls_;
    model::HashMap<ConnectionId, std::shared_ptr<Connection>> connections_;
    std::uint64_t last_id_ = 0;
    std::vector<Connection*> unflushed_;
    FanOut fan_out_{*this};
    std::optional<Handshakes> handshakes_;  ///< Last, so that its thread ends before any connection does.
};

}  // namespace

std::unique_ptr<Server> Server::bind(asio::io_context& io, Options options, Handler& handler) {
    return std::make_unique<AsioServer>(io, std::move(options), handler);
}

}  // namespace marienbad::net
