#include "server/net/tls.hpp"

#include <ctime>
#include <stdexcept>

namespace marienbad::net {
namespace {

std::chrono::nanoseconds cpu_time_of_thread() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

}  // namespace

std::shared_ptr<asio::ssl::context> load_certificate(const std::string& chain_file, const std::string& key_file) {
    using asio::ssl::context;
    auto tls = std::make_shared<context>(context::tls_server);
    SSL_CTX_set_min_proto_version(tls->native_handle(), TLS1_2_VERSION);
    SSL_CTX_set_options(tls->native_handle(), SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_mode(tls->native_handle(),
                     SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    SSL_CTX_set_read_ahead(tls->native_handle(), 1);  // One system call for a record, where it would be two.
    // Clients resume their sessions with tickets, which take none of the server's memory.
    SSL_CTX_set_session_cache_mode(tls->native_handle(), SSL_SESS_CACHE_OFF);
    // Without this, an encrypted key would make OpenSSL stop and ask the terminal.
    tls->set_password_callback([](std::size_t /*size*/, context::password_purpose /*purpose*/) { return ""; });
    boost::system::error_code error;
    if (tls->use_certificate_chain_file(chain_file, error); error) {
        throw std::runtime_error("Cannot use the certificate " + chain_file + ": it must be a readable PEM file.");
    }
    if (tls->use_private_key_file(key_file, context::pem, error);
        error || SSL_CTX_check_private_key(tls->native_handle()) != 1) {
        throw std::runtime_error("Cannot use the key " + key_file +
                                 ": it must be a readable, unencrypted PEM file that matches the certificate.");
    }
    return tls;
}

TlsSession::Handshake TlsSession::shake_hands() {
    cost_of_step_ = {};
    if (disabled_) {
        return Handshake::failed;
    }
    const auto began = cpu_time_of_thread();
    if (!ssl_) {
        ssl_.reset(SSL_new(context_->native_handle()));
        if (!ssl_ || SSL_set_fd(ssl_.get(), socket_) != 1) {
            return Handshake::failed;
        }
    }
    ERR_clear_error();
    const int outcome = SSL_get_error(ssl_.get(), SSL_accept(ssl_.get()));
    cost_of_step_ = cpu_time_of_thread() - began;
    has_input_ = outcome == SSL_ERROR_NONE && SSL_has_pending(ssl_.get()) == 1;
    switch (outcome) {
        case SSL_ERROR_NONE:
            limit_control_messages();
            return Handshake::done;
        case SSL_ERROR_WANT_READ:
            return Handshake::needs_input;
        case SSL_ERROR_WANT_WRITE:
            return Handshake::needs_output;
        default:
            return Handshake::failed;
    }
}

/// OpenSSL deals with TLS's own messages inside a read, and goes on for as long as they keep coming. A client could
/// hold the loop's thread that way. Honest clients send hardly any, so after a few the input is taken to have ended.
void TlsSession::limit_control_messages() {
    SSL_set_msg_callback_arg(ssl_.get(), this);
    SSL_set_msg_callback(ssl_.get(), [](int /*is_sent*/, int /*version*/, int type, const void* /*bytes*/,
                                        std::size_t /*size*/, SSL* ssl, void* session) {
        constexpr int most = 16;
        const bool is_control = type == SSL3_RT_HANDSHAKE || type == SSL3_RT_ALERT;
        if (is_control && ++static_cast<TlsSession*>(session)->control_messages_ > most) {
            SSL_set_shutdown(ssl, SSL_get_shutdown(ssl) | SSL_RECEIVED_SHUTDOWN);
        }
    });
}

std::size_t TlsSession::read_some(asio::mutable_buffer into, error_code& error) {
    std::size_t size = 0;
    ERR_clear_error();
    error = error_of(SSL_read_ex(ssl_.get(), into.data(), into.size(), &size));
    // After a read that would block, what OpenSSL holds is only part of a record.
    has_input_ = error != asio::error::would_block && (error || SSL_has_pending(ssl_.get()) == 1);
    return error ? 0 : size;
}

std::size_t TlsSession::write_some(std::string_view bytes, error_code& error) {
    std::size_t size = 0;
    ERR_clear_error();
    error = error_of(SSL_write_ex(ssl_.get(), bytes.data(), bytes.size(), &size));
    if (error == asio::error::would_block && SSL_want_read(ssl_.get())) {
        error = asio::error::connection_reset;  // The peer has stopped halfway through one of TLS's own messages.
    }
    return error ? 0 : size;
}

void TlsSession::send_close_notify() {
    if (SSL_is_init_finished(ssl_.get()) == 1 && (SSL_get_shutdown(ssl_.get()) & SSL_SENT_SHUTDOWN) == 0) {
        SSL_shutdown(ssl_.get());
    }
}

error_code TlsSession::error_of(int result) const {
    switch (SSL_get_error(ssl_.get(), result)) {
        case SSL_ERROR_NONE:
            return {};
        case SSL_ERROR_WANT_READ:
        case SSL_ERROR_WANT_WRITE:
            return asio::error::would_block;
        case SSL_ERROR_ZERO_RETURN:
            return asio::error::eof;
        default:
            return asio::error::connection_reset;
    }
}

}  // namespace marienbad::net
