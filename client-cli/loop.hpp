#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

namespace boost::asio {
class io_context;
}

namespace marienbad::client {

/// The event loop. The client is written like a blocking program, but it waits by calling `run_until`, so that the
/// network and the timers keep running.
class Loop {
public:
    using Clock = std::chrono::steady_clock;

    Loop();

    /// Handles events until `done` returns true. `done` is checked after each event, and every 100 ms while ticking is
    /// on.
    void run_until(const std::function<bool()>& done);
    /// The full screen turns ticking off while nothing on it changes with time, so that an idle client uses no CPU.
    void set_ticking(bool ticking) { ticking_ = ticking; }
    void after(Clock::duration delay, std::function<void()> action);
    /// Runs `work` on a new thread, where it may block. The function that `work` returns is then run on the loop, if
    /// the loop still exists.
    void in_background(std::function<std::function<void()>()> work) const;
    /// Reads the next bytes of standard input in the background. `done` gets an empty string at the end of the input.
    void read_input(std::function<void(std::string)> done) const;
    [[nodiscard]] boost::asio::io_context& io() { return *io_; }

private:
    /// Background threads hold weak pointers to it, because they may outlive the loop.
    std::shared_ptr<boost::asio::io_context> io_;
    bool ticking_ = true;
};

}  // namespace marienbad::client
