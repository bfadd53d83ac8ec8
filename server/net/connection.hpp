#pragma once

#include <memory>
#include <optional>

#include "server/net/buffered_stream.hpp"
#include "server/net/reader.hpp"
#include "server/net/server_context.hpp"

namespace marienbad::net {

/// One client, from accept to close: an `HttpSession`, and perhaps a WebSocket after it. Coroutines run the opening and
/// the closing. In between there are only callbacks, so an idle connection holds no coroutine frame or buffer.
class Connection final : public std::enable_shared_from_this<Connection>, Reader::Borrower {
public:
    Connection(ConnectionId id, Socket socket, std::shared_ptr<asio::ssl::context> tls, ServerContext& context);

    void start(const Address& peer);

    /// Queues a message. Returns true if the caller must schedule a `flush`, and false if none is needed or one is due.
    [[nodiscard]] bool send(std::string_view message);
    void flush();
    /// Whether the peer is reading more slowly than the server is sending.
    [[nodiscard]] bool is_congested() const { return stream_.is_congested(); }
    /// Starts the closing handshake. If the peer does not answer in time, the socket is closed anyway.
    void close(std::uint16_t code, std::string_view reason);
    void hold(bool held);
    void probe();
    /// Disconnects a peer that has been silent for two ping intervals. Called `heartbeats_per_ping` times an interval.
    void heartbeat(bool with_ping);
    static constexpr int heartbeats_per_ping = 2;

private:
    void spawn(Task<> task);
    void limit_closing_time();
    Task<> open(Address peer);
    Task<> linger();

    void await_input();
    void read();
    void on_message(std::string_view message, bool is_text) override;
    void on_control(std::string_view payload) override;
    void on_output(std::string_view bytes) override;
    void on_hungry() override;
    void on_end(bool too_big) override;
    void ping(std::string_view payload);

    // The members that every message touches come first, to share as few cache lines as possible.
    std::uint8_t silent_heartbeats_ = 0;
    bool upgraded_ = false;
    bool held_ = false;
    bool read_paused_ = false;  ///< `held_` has taken effect: no read is in progress.
    bool closing_ = false;
    bool probed_ = false;
    bool flush_scheduled_ = false;
    int overhead_ = 0;  ///< Reads and control frames since the last heartbeat, minus the messages received.
    BufferedStream stream_;
    ConnectionId id_;
    ServerContext& context_;
    std::unique_ptr<Reader> reader_;
    std::optional<Gate::Slot> slot_;
};

}  // namespace marienbad::net
