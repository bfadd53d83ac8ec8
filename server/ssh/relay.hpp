#pragma once

#include <chrono>
#include <string>

#include "server/ssh/client_process.hpp"
#include "server/ssh/connection.hpp"

namespace marienbad::ssh {

/// Copies bytes between a visitor and their client. It reads from each side only as fast as the other takes them, so
/// neither can fill the gateway's memory.
class Relay {
public:
    /// From now on SIGTERM lets the client restore the visitor's terminal before this process ends.
    Relay(Connection& connection, ClientProcess& client, std::chrono::seconds idle_timeout);
    ~Relay();
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;

    /// Returns true once all of the client's output has been sent, or false if the visitor has gone.
    [[nodiscard]] bool run();
    /// Why the gateway ended the client, as a sentence for the visitor. Empty if the client ended by itself.
    [[nodiscard]] const std::string& reason() const { return reason_; }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] bool is_congested() const;
    void forward_input();
    void read_output(int stream);
    void forward_output();
    /// Waits until either side can go on. False if the visitor has gone.
    bool await_progress();
    void end_client(std::string reason);

    Connection& connection_;
    ClientProcess& client_;
    std::chrono::seconds idle_timeout_;
    Clock::time_point
        deadline_;  ///< When the visitor counts as idle, or, after `end_client`, when the client must have exited.
    int signals_ = -1;
    std::string input_;   ///< From the visitor, and not yet taken by the client.
    std::string output_;  ///< From the client, and not yet taken by libssh.
    int output_stream_ = 0;
    std::string reason_;
};

}  // namespace marienbad::ssh
