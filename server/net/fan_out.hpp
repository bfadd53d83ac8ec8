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

/// Broadcasts to large audiences. Each message is stored once, and is delivered to a few connections at a time so that
/// other work can run in between. A connection gets all its waiting messages in one write.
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
    /// Delivers one connection's waiting messages. Call it before sending that connection anything else, to keep order.
    void catch_up(ConnectionId connection);
    /// Delivers to a few connections of the next due batch. Batches alternate, so a large one cannot delay a small one.
    void serve(Instant now);
    [[nodiscard]] Instant next_due() const { return batches_.empty() ? Instant::max() : batches_.begin()->first; }
    /// How many messages were dropped because a newer one replaced them.
    [[nodiscard]] std::uint64_t skipped() const { return skipped_; }

private:
    struct Broadcast {
        std::string message;
        Topic topic;
    };
    /// The recipients of a broadcast that had no messages waiting. The others are already in an earlier batch.
    using Batch = std::vector<ConnectionId>;

    /// Drops the snapshots that newer ones replace, and returns the size of the messages that still wait.
    std::size_t trim(ConnectionId connection);

    Sockets& sockets_;
    boost::unordered_flat_map<ConnectionId, boost::container::small_vector<std::shared_ptr<const Broadcast>, 1>>
        waiting_;
    std::multimap<Instant, Batch> batches_;
    std::map<std::uint64_t, Instant> next_batch_;  ///< For each recent source, when its next batch may start.
    std::uint64_t skipped_ = 0;
};

}  // namespace marienbad::net
