#include "server/ssh/connection.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace marienbad::ssh {
namespace {

using Clock = std::chrono::steady_clock;

Connection& connection_of(void* data) {
    return *static_cast<Connection*>(data);
}

/// What libssh wants from a callback that has granted or refused a request.
int verdict(bool granted) {
    return granted ? 0 : -1;
}

std::string fingerprint_of(ssh_key key) {
    unsigned char* hash = nullptr;
    std::size_t size = 0;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != SSH_OK) {
        return "";
    }
    std::string text = fmt::format("{:02x}", fmt::join(std::span(hash, size), ""));
    ssh_clean_pubkey_hash(&hash);
    return text;
}

}  // namespace

HostSettings host_settings(ssh_key host_key) {
    HostSettings settings(ssh_bind_new(), ssh_bind_free);
    const auto set = [&](ssh_bind_options_e option, const void* value) {
        if (ssh_bind_options_set(settings.get(), option, value) != SSH_OK) {
            throw std::runtime_error(fmt::format("libssh refuses a setting: {}", ssh_get_error(settings.get())));
        }
    };
    const bool read_system_settings = false;
    const int fewest_rsa_bits = 2048;
    const char* ciphers = "chacha20-poly1305@openssh.com,aes256-gcm@openssh.com,aes128-gcm@openssh.com,aes256-ctr";
    const char* macs = "hmac-sha2-256-etm@openssh.com,hmac-sha2-512-etm@openssh.com";
    set(SSH_BIND_OPTIONS_PROCESS_CONFIG, &read_system_settings);
    set(SSH_BIND_OPTIONS_IMPORT_KEY, host_key);
    set(SSH_BIND_OPTIONS_RSA_MIN_SIZE, &fewest_rsa_bits);
    set(SSH_BIND_OPTIONS_KEY_EXCHANGE, "curve25519-sha256,curve25519-sha256@libssh.org");
    set(SSH_BIND_OPTIONS_CIPHERS_C_S, ciphers);
    set(SSH_BIND_OPTIONS_CIPHERS_S_C, ciphers);
    set(SSH_BIND_OPTIONS_HMAC_C_S, macs);
    set(SSH_BIND_OPTIONS_HMAC_S_C, macs);
    return settings;
}

Connection::Connection(ssh_bind settings, int socket) {
    if (ssh_bind_accept_fd(settings, session_, socket) != SSH_OK) {
        throw std::runtime_error(ssh_get_error(settings));
    }
    for (const auto direction : {SSH_OPTIONS_COMPRESSION_C_S, SSH_OPTIONS_COMPRESSION_S_C}) {
        ssh_options_set(session_, direction, "none");
    }
    ssh_callbacks_init(&session_callbacks_);
    session_callbacks_.userdata = this;
    session_callbacks_.auth_pubkey_function = [](ssh_session, const char* user, ssh_key key, char state, void* self) {
        return connection_of(self).check_key(user, key, state);
    };
    session_callbacks_.channel_open_request_session_function = [](ssh_session, void* self) {
        return connection_of(self).open_channel();
    };
    ssh_set_server_callbacks(session_, &session_callbacks_);
    const auto on_other_request = [](ssh_session, ssh_message message, void* self) {
        return connection_of(self).admit_without_key(message) ? 0 : 1;  // 1 has libssh send a refusal.
    };
    ssh_set_message_callback(session_, on_other_request, this);
    // If the method "none" were accepted, clients would never offer their keys.
    ssh_set_auth_methods(session_, SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
}

Connection::~Connection() {
    ssh_event_remove_session(event_, session_);
    ssh_event_free(event_);
    ssh_disconnect(session_);
    ssh_free(session_);
}

std::optional<Request> Connection::await_request(std::chrono::seconds timeout) {
    const auto deadline = Clock::now() + timeout;
    const long seconds = timeout.count();
    ssh_options_set(session_, SSH_OPTIONS_TIMEOUT, &seconds);
    if (ssh_handle_key_exchange(session_) != SSH_OK) {
        return std::nullopt;
    }
    ssh_set_blocking(session_, 0);
    ssh_event_add_session(event_, session_);
    while (!started_) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        if (left.count() <= 0) {
            const auto why = fmt::format("You did not sign in and start the game within {} s.", seconds);
            ssh_session_set_disconnect_message(session_, why.c_str());
            return std::nullopt;
        }
        if (!handle_packets(left)) {
            return std::nullopt;
        }
    }
    return request_;
}

bool Connection::handle_packets(std::chrono::milliseconds wait) {
    ssh_event_dopoll(event_,
                     static_cast<int>(std::min<std::chrono::milliseconds>(wait, std::chrono::hours{1}).count()));
    return ssh_is_connected(session_) != 0 && (ssh_get_status(session_) & (SSH_CLOSED | SSH_CLOSED_ERROR)) == 0;
}

void Connection::finish(int status) {
    ssh_channel_request_send_exit_status(channel_, status);
    ssh_channel_close(channel_);
    // Disconnecting first would make the visitor's ssh report an error, and could cut the output short.
    const auto deadline = Clock::now() + std::chrono::seconds{30};
    while (Clock::now() < deadline && handle_packets(std::chrono::seconds{1})) {
    }
}

/// A client first asks whether a key would be accepted, and only then proves that it has the private key.
int Connection::check_key(const char* user, ssh_key key, char state) {
    // A certificate changes whenever it is renewed. After a refusal, the client offers the plain key instead.
    const char* type = ssh_key_type_to_char(ssh_key_type(key));
    if (authenticated_ || type == nullptr || std::string_view(type).find("-cert-") != std::string_view::npos) {
        return SSH_AUTH_DENIED;
    }
    if (state == SSH_PUBLICKEY_STATE_VALID) {
        request_.user = user;
        request_.fingerprint = fingerprint_of(key);
        authenticated_ = true;
    }
    return authenticated_ || state == SSH_PUBLICKEY_STATE_NONE ? SSH_AUTH_SUCCESS : SSH_AUTH_DENIED;
}

/// A client with no key falls back to keyboard-interactive authentication, which succeeds here without a question.
bool Connection::admit_without_key(ssh_message message) {
    if (authenticated_ || ssh_message_type(message) != SSH_REQUEST_AUTH ||
        ssh_message_subtype(message) != SSH_AUTH_METHOD_INTERACTIVE || ssh_message_auth_user(message) == nullptr) {
        return false;
    }
    request_.user = ssh_message_auth_user(message);
    authenticated_ = true;
    ssh_message_auth_reply_success(message, 0);
    return true;
}

ssh_channel Connection::open_channel() {
    if (!authenticated_ || channel_ != nullptr) {
        return nullptr;
    }
    auto& on = channel_callbacks_;
    ssh_callbacks_init(&on);
    on.userdata = this;
    on.channel_pty_request_function = [](ssh_session, ssh_channel, const char* type, int columns, int rows, int, int,
                                         void* self) {
        connection_of(self).set_variable("TERM", type);
        connection_of(self).resize(columns, rows);
        return 0;
    };
    on.channel_pty_window_change_function = [](ssh_session, ssh_channel, int columns, int rows, int, int, void* self) {
        connection_of(self).resize(columns, rows);
        return 0;
    };
    on.channel_env_request_function = [](ssh_session, ssh_channel, const char* name, const char* value, void* self) {
        return verdict(connection_of(self).set_variable(name, value));
    };
    on.channel_shell_request_function = [](ssh_session, ssh_channel, void* self) {
        return verdict(connection_of(self).start(""));
    };
    on.channel_exec_request_function = [](ssh_session, ssh_channel, const char* command, void* self) {
        return verdict(connection_of(self).start(command));
    };
    channel_ = ssh_channel_new(session_);
    ssh_set_channel_callbacks(channel_, &on);
    return channel_;
}

/// Keeps only variables that choose how the game looks. ncurses turns TERM into a file's name, so a value must be one
/// short word.
bool Connection::set_variable(std::string_view name, std::string_view value) {
    const bool is_word =
        value.size() <= 40 && !value.starts_with('.') && std::ranges::all_of(value, [](char each) {
            return std::isalnum(static_cast<unsigned char>(each)) != 0 || each == '-' || each == '.' || each == '_';
        });
    const bool is_allowed = is_word && (name == "TERM" || name == "NO_COLOR" || name == "MARIENBAD_PLAIN");
    if (is_allowed) {
        request_.variables[std::string(name)] = value;
    }
    return is_allowed;
}

bool Connection::start(const char* command) {
    if (!started_) {
        request_.command = command;
    }
    return !std::exchange(started_, true);
}

/// The size is bounded because the client's memory grows with it. Zero means that the visitor's ssh does not know it.
void Connection::resize(int columns, int rows) {
    request_.window = winsize{static_cast<unsigned short>(rows > 0 ? std::min(rows, 150) : 24),
                              static_cast<unsigned short>(columns > 0 ? std::min(columns, 500) : 80)};
    if (on_resize_) {
        on_resize_(*request_.window);
    }
}

}  // namespace marienbad::ssh
