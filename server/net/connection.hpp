#pragma once

#include <memory>
#include <optional>

#include "server/net/buffered_stream.hpp"
#include "server/net/reader.hpp"
#include "server/net/server_context.hpp"

namespace marienbad::net {

/// One client, from accept to close: a `HttpSession`, and perhaps a WebSocket after it. Its start and its end are
/// coroutines. In between it only waits to be readable, so that an idle connection holds no frame and no buffer.
class Connection final : public std::enable_shared_from_this<Connection>, Reader::Borrower {
public:
    Connection(ConnectionId id, Socket socket, std::shared_ptr<asio::ssl::context> tls, ServerContext& context);

    void start(const Address& peer);

    /// Queues a message, and says whether the connection now needs a `flush` that it is not yet promised.
    [[nodiscard]] bool send(std::string_view message);
    void flush();
    /// Whether the peer is taking what it is sent more slowly than it comes.
    [[nodiscard]] bool is_congested() const { return stream_.is_congested(); }
    /// Starts the closing handshake. A peer that ignores it is cut off.
    void close(std::uint16_t code, std::string_view reason);
    void hold(bool held);
    void probe();
    /// Cuts off a peer that has been silent for two ping intervals. Called `heartbeats_per_ping` times in each.
    void heartbeat(bool with_ping);
    static constexpr int heartbeats_per_ping = 2;

private:
    void spawn(Task<> task);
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

    // What every message touches comes first, in as few cache lines as it can.
    std::uint8_t silent_heartbeats_ = 0;
    bool upgraded_ = false;
    bool held_ = false;
    bool read_paused_ = false;  ///< It is held, and no read is under way.
    bool closing_ = false;
    bool probed_ = false;
    bool flush_scheduled_ = false;
    int overhead_ = 0;  ///< Reads and control frames since the last beat, less the messages that they brought.
    BufferedStream stream_;
    ConnectionId id_;
    ServerContext& context_;
    std::unique_ptr<Reader> reader_;
    std::optional<Gate::Slot> slot_;
};

}  // namespace marienbad::net
