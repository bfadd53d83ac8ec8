#include "client-cli/loop.hpp"

#include <array>
#include <csignal>
#include <thread>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <poll.h>
#include <unistd.h>

namespace marienbad::client {

Loop::Loop() : io_(std::make_shared<boost::asio::io_context>()) {}

void Loop::run_until(const std::function<bool()>& done) {
    const auto keep_alive = boost::asio::make_work_guard(*io_);
    io_->restart();
    while (!done()) {
        io_->run_one_for(ticking_ ? std::chrono::milliseconds{100} : std::chrono::hours{1});
    }
}

void Loop::after(Clock::duration delay, std::function<void()> action) {
    const auto timer = std::make_shared<boost::asio::steady_timer>(*io_, delay);
    timer->async_wait([timer, action = std::move(action)](boost::system::error_code /*error*/) { action(); });
}

void Loop::in_background(std::function<std::function<void()>()> work) const {
    std::thread([weak_io = std::weak_ptr(io_), work = std::move(work)] {
        sigset_t all{};
        sigfillset(&all);
        sigdelset(&all, SIGTTIN);
        pthread_sigmask(SIG_BLOCK, &all, nullptr);
        auto done = work();
        if (const auto io = weak_io.lock()) {
            boost::asio::post(*io, std::move(done));
        }
    }).detach();
}

// Asio could wait on standard input without a thread, but it would make the descriptor non-blocking. That would also
// affect the shell, which shares it.
void Loop::read_input(std::function<void(std::string)> done) const {
    in_background([done = std::move(done)] {
        pollfd input{STDIN_FILENO, POLLIN, 0};
        std::array<char, 4096> bytes{};
        const auto size = ::poll(&input, 1, -1) > 0 ? ::read(STDIN_FILENO, bytes.data(), bytes.size()) : 0;
        return [done, text = std::string(bytes.data(), size > 0 ? static_cast<std::size_t>(size) : 0)] { done(text); };
    });
}

}  // namespace marienbad::client
