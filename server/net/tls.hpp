#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <boost/asio/ssl/context.hpp>

#include "server/net/asio.hpp"

namespace marienbad::net {

/// A context that serves this certificate chain. Throws std::runtime_error, naming the file that is at fault.
[[nodiscard]] std::shared_ptr<asio::ssl::context> load_certificate(const std::string& chain_file,
                                                                   const std::string& key_file);

/// TLS on a non-blocking socket. OpenSSL reads and writes the socket itself, and has buffers only while a record is on
/// its way. Asio's ssl::stream is not used because it keeps four buffers of 17 KiB for as long as it lives.
class TlsSession {
public:
    enum class Handshake : std::uint8_t { needs_input, needs_output, done, failed };

    TlsSession(std::shared_ptr<asio::ssl::context> context, int socket)
        : context_(std::move(context)), socket_(socket) {}

    /// Takes the handshake as far as it can go without waiting. It may run on any thread, but on one at a time.
    [[nodiscard]] Handshake shake_hands();
    /// The CPU time that the last call of `shake_hands` took.
    [[nodiscard]] std::chrono::nanoseconds cost_of_step() const { return cost_of_step_; }
    /// Notes that the session must not be used any more, because its handshake has failed or its socket is being
    /// closed. Call it from any thread.
    void disable() { disabled_ = true; }
    [[nodiscard]] bool is_disabled() const { return disabled_; }

    // Reading and writing never wait. They report `would_block`, as a non-blocking socket does.
    std::size_t read_some(asio::mutable_buffer into, error_code& error);
    std::size_t write_some(std::string_view bytes, error_code& error);

    /// Whether OpenSSL has already taken more input from the socket, so that waiting on the socket would miss it.
    [[nodiscard]] bool has_input() const { return has_input_; }
    /// Tells the peer that nothing more will be written. The answer is not waited for.
    void send_close_notify();

private:
    void limit_control_messages();
    [[nodiscard]] error_code error_of(int result) const;

    std::shared_ptr<asio::ssl::context> context_;
    std::unique_ptr<SSL, void (*)(SSL*)> ssl_{nullptr, SSL_free};
    int socket_;
    bool has_input_ = false;
    int control_messages_ = 0;  ///< TLS's own messages since the handshake, such as alerts and key updates.
    std::atomic<bool> disabled_ = false;
    std::chrono::nanoseconds cost_of_step_{};
};

}  // namespace marienbad::net
