#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include "server/net/handler.hpp"

namespace marienbad::net {

/// Messages for crowds, each kept once and handed out a few connections at a time between other work. A connection
/// gets all that has gathered for it in one write.
class FanOut {
public:
    using Instant = std::chrono::steady_clock::time_point;

    class Sockets {
    public:
        virtual ~Sockets() = default;
        virtual void queue(ConnectionId connection, std::string_view message) = 0;
        [[nodiscard]] virtual bool is_congested(ConnectionId connection) const = 0;
    };

    explicit FanOut(Sockets& sockets) : sockets_(sockets) {}

    void add(std::span<const ConnectionId> audience, std::string_view message, Topic topic, Instant now);
    /// Delivers all that waits for one connection. Anything else sent to it must come after this, to keep the order.
    void catch_up(ConnectionId connection);
    /// Catches up a few of a crowd whose turn has come. Crowds take turns, so a small one never waits for a large one.
    void serve(Instant now);
    [[nodiscard]] Instant next_due() const { return batches_.empty() ? Instant::max() : batches_.begin()->first; }
    /// How many messages a newer one has replaced.
    [[nodiscard]] std::uint64_t skipped() const { return skipped_; }

private:
    struct Broadcast {
        std::string message;
        Topic topic;
    };
    /// Those of an audience for whom nothing was waiting before.
    using Batch = std::vector<ConnectionId>;

    Sockets& sockets_;
    boost::unordered_flat_map<ConnectionId, boost::container::small_vector<std::shared_ptr<const Broadcast>, 1>>
        waiting_;
    std::multimap<Instant, Batch> batches_;
    std::map<std::uint64_t, Instant> next_batch_;  ///< For each source that has had one lately.
    std::uint64_t skipped_ = 0;
};

}  // namespace marienbad::net
