#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <libssh/callbacks.h>
#include <libssh/server.h>
#include <sys/ioctl.h>

namespace marienbad::ssh {

/// The host key and the algorithms that the gateway offers.
using HostSettings = std::unique_ptr<ssh_bind_struct, void (*)(ssh_bind)>;

/// Takes ownership of `host_key`.
[[nodiscard]] HostSettings host_settings(ssh_key host_key);

/// What a visitor has asked for.
struct Request {
    std::string user;
    std::string fingerprint;  ///< The SHA-256 of their public key, in hexadecimal. Empty for a visitor with no key.
    std::optional<winsize> window;  ///< Set if they asked for a terminal.
    std::map<std::string, std::string> variables;
    std::string command;
};

/// The server's side of one SSH connection. It lets anyone in, and grants one channel that runs one command. libssh
/// refuses whatever has no callback here, which includes subsystems such as SFTP and every kind of forwarding.
class Connection {
public:
    /// Takes ownership of `socket`.
    Connection(ssh_bind settings, int socket);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// Exchanges keys, authenticates, and waits for a command. Empty if the visitor leaves or takes too long.
    [[nodiscard]] std::optional<Request> await_request(std::chrono::seconds timeout);
    void on_resize(std::function<void(winsize)> action) { on_resize_ = std::move(action); }
    /// Handles the packets that arrive within `wait`, and sends what is queued. False once the connection is lost.
    bool handle_packets(std::chrono::milliseconds wait);
    /// Gives the visitor the command's exit status, and waits briefly for them to disconnect.
    void finish(int status);

    [[nodiscard]] ssh_session session() const { return session_; }
    [[nodiscard]] ssh_channel channel() const { return channel_; }

private:
    int check_key(const char* user, ssh_key key, char state);
    bool admit_without_key(ssh_message message);
    ssh_channel open_channel();
    bool set_variable(std::string_view name, std::string_view value);
    bool start(const char* command);
    void resize(int columns, int rows);

    ssh_session session_ = ssh_new();
    ssh_event event_ = ssh_event_new();
    ssh_channel channel_ = nullptr;
    ssh_server_callbacks_struct session_callbacks_{};
    ssh_channel_callbacks_struct channel_callbacks_{};
    Request request_;
    bool authenticated_ = false;
    bool started_ = false;
    std::function<void(winsize)> on_resize_;
};

}  // namespace marienbad::ssh
