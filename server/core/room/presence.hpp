#pragma once

#include <optional>
#include <vector>

#include "server/core/basics.hpp"
#include "server/core/containers.hpp"

namespace marienbad::core {

/// Which connections are in one room, and whose they are.
class Presence {
public:
    void enter(ConnectionId connection, PlayerId player);
    /// The player whose last connection that was, if it was.
    std::optional<PlayerId> leave(ConnectionId connection);

    [[nodiscard]] bool has(ConnectionId connection) const { return connections_.contains(connection); }
    [[nodiscard]] std::size_t connections_of(PlayerId player) const;
    [[nodiscard]] std::vector<ConnectionId> list_connections_of(PlayerId player) const;
    [[nodiscard]] std::size_t people() const { return people_.size(); }
    [[nodiscard]] std::size_t connections() const { return connections_.size(); }

private:
    SmallMap<ConnectionId, PlayerId, 3> connections_;
    SmallMap<PlayerId, std::size_t, 3> people_;
};

}  // namespace marienbad::core
