#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

namespace boost::asio {
class io_context;
}

namespace marienbad::client {

/// The client reads top to bottom like a blocking program. Wherever it waits, it waits here, and the network and
/// the timers go on running meanwhile.
class Loop {
public:
    using Clock = std::chrono::steady_clock;

    Loop();

    /// Handles events until `done`, which is also asked a few times a second while it is ticking.
    void run_until(const std::function<bool()>& done);
    void set_ticking(bool ticking) { ticking_ = ticking; }
    void after(Clock::duration delay, std::function<void()> action);
    /// Runs `work` on a thread that may block, and then what it returns here, unless the loop has gone.
    void in_background(std::function<std::function<void()>()> work) const;
    /// Reads what standard input has next, on a thread that may block. No bytes means that it has ended.
    void read_input(std::function<void(std::string)> done) const;
    [[nodiscard]] boost::asio::io_context& io() { return *io_; }

private:
    std::shared_ptr<boost::asio::io_context> io_;  ///< Shared with work that may outlive the loop.
    bool ticking_ = true;
};

}  // namespace marienbad::client
