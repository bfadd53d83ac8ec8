#include "server/net/handshakes.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>

#include "server/net/background.hpp"

namespace marienbad::net {
namespace {

asio::awaitable<TlsSession::Handshake> shake_hands(TlsSession& tls) {
    co_return tls.shake_hands();
}

}  // namespace

Handshakes::Handshakes(Executor executor, Handler& handler, std::chrono::milliseconds timeout)
    : executor_(std::move(executor)), handler_(handler), timeout_(timeout) {
    asio::post(thread_, lower_thread_priority);
}

Task<TlsSession::Handshake> Handshakes::run(TlsSession& tls) {
    return asio::co_spawn(thread_, shake_hands(tls), asio::use_awaitable_t<Executor>{});
}

std::shared_ptr<Handshakes::Turn> Handshakes::turn_of(const std::string& ip) {
    std::shared_ptr<Turn>& turn = turns_[ip];
    turn = turn ? turn : std::make_shared<Turn>(executor_, 1);
    return turn;
}

Task<TlsSession::Handshake> Handshakes::step(TlsSession& tls, std::string ip) {
    if (ip.empty()) {
        co_return co_await run(tls);
    }
    const std::shared_ptr<Turn> turn = turn_of(ip);
    co_await turn->async_send(error_code{}, use_task);
    auto progress = TlsSession::Handshake::failed;
    if (const auto wait = handler_.charge_handshake(ip, {}); wait < timeout_ && !tls.is_disabled()) {
        if (wait.count() > 0) {
            Timer timer(executor_, wait);
            co_await timer.async_wait(use_task);
        }
        progress = co_await run(tls);
        handler_.charge_handshake(ip, tls.cost_of_step());
    }
    turn->try_receive([](error_code /*nothing*/) {});
    if (turn.use_count() == 2) {  // Only this step and `turns_` have it.
        turns_.erase(ip);
    }
    co_return progress;
}

}  // namespace marienbad::net
