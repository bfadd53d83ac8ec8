#pragma once

// Asio's types with the executor spelled out. The default, any_io_executor, is copied and called through a table
// of functions on every operation; a server with one loop has no use for that.

#include <utility>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace marienbad::net {

namespace asio = boost::asio;
using boost::system::error_code;

using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using Acceptor = asio::basic_socket_acceptor<asio::ip::tcp, Executor>;
using Timer =
    asio::basic_waitable_timer<std::chrono::steady_clock, asio::wait_traits<std::chrono::steady_clock>, Executor>;

template <class T = void>
using Task = asio::awaitable<T, Executor>;

/// Makes an operation awaitable. Errors are returned rather than thrown, because disconnections are routine.
inline constexpr asio::as_tuple_t<asio::use_awaitable_t<Executor>> use_task{asio::use_awaitable_t<Executor>{}};

/// For co_spawn: lets an exception in a task end the program, where asio::detached would swallow it.
inline void rethrow(const std::exception_ptr& fault) {
    if (fault) {
        std::rethrow_exception(fault);
    }
}

}  // namespace marienbad::net
