#pragma once

#include <vector>

#include "server/core/ports/context.hpp"

namespace marienbad::core {

/// A player's inbox as the store implies it.
struct StoredInbox {
    std::vector<InboxEntry> rooms;
    std::vector<protocol::InboxItem> rest;  ///< News and tournaments.
};

[[nodiscard]] StoredInbox read_inbox(Database& database, PlayerId player, WallTime now);

}  // namespace marienbad::core
