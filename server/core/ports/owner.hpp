#pragma once

#include "server/core/ports/service.hpp"
#include "server/store/players.hpp"

namespace marienbad::core {

using store::Credentials;

/// Holds the state behind one kind of topic: the rooms, the queue, the lobby feed or the tournaments.
class Owner : public Service {
public:
    /// Publishes the topic's state again, for subscribers who may have missed it.
    virtual void repeat(Topic /*topic*/) {}
    /// Updates any copy of a player who has been renamed, sanctioned or deleted.
    virtual void update(const Credentials& /*credentials*/) {}
    /// Drops all that is in memory, because other nodes have taken this node's topics.
    virtual void clear() {}
    /// Does whatever has become due.
    virtual void advance() = 0;
    [[nodiscard]] virtual Instant next_deadline() const = 0;
    /// The size of the owner's tables. Tests and the metrics use it to show that nothing leaks.
    [[nodiscard]] virtual std::size_t entry_count() const = 0;
};

}  // namespace marienbad::core
