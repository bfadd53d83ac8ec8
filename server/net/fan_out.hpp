#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/net/handler.hpp"

namespace marienbad::net {

/// Messages for large subscribers, each kept once and handed out a connection at a time between other work.
class FanOut {
public:
    using Deliver = std::function<void(ConnectionId, std::string_view)>;

    explicit FanOut(Deliver deliver) : deliver_(std::move(deliver)) {}

    void add(std::vector<ConnectionId> audience, std::string_view message);
    /// Delivers all that waits for one connection. Anything else sent to it must come after this, to keep the order.
    void catch_up(ConnectionId connection);
    /// Catches up as many as `most` of those who have waited longest.
    void serve(std::size_t most);
    [[nodiscard]] bool empty() const { return waiting_.empty(); }

private:
    struct Broadcast {
        std::string message;
        std::vector<ConnectionId> audience;  ///< Sorted.
        std::vector<bool> served;
        std::size_t next = 0;
    };

    Deliver deliver_;
    std::deque<Broadcast> waiting_;
};

}  // namespace marienbad::net
