#pragma once

// The requests that only read what is stored. Each runs wholly inside the ReadQueue, away from live games.

#include "protocol/messages.hpp"
#include "protocol/requests.hpp"
#include "server/core/ports/read_queue.hpp"

namespace marienbad::core {

[[nodiscard]] protocol::Message look_up(const protocol::request::History& asked, PlayerId player, Database& database);
[[nodiscard]] protocol::Message look_up(const protocol::request::Analysis& asked, PlayerId player, Database& database);
[[nodiscard]] protocol::Message look_up(const protocol::request::Profile& asked, PlayerId player, Database& database);
[[nodiscard]] protocol::Message look_up(const protocol::request::Leaderboard& asked, PlayerId player,
                                        Database& database);
[[nodiscard]] protocol::Message look_up(const protocol::request::Lessons& asked, PlayerId player, Database& database);

[[nodiscard]] protocol::Message look_up(const protocol::request::Games& asked, PlayerId player, Database& database);

/// Adds what is stored to what the nodes have found.
[[nodiscard]] protocol::Message complete(const protocol::request::Player& asked, protocol::PlayerCard card,
                                         PlayerId player, Database& database);

[[nodiscard]] protocol::Message complete(const protocol::request::Programs& asked, protocol::Programs page,
                                         PlayerId player, Database& database);

[[nodiscard]] protocol::Message look_up(const protocol::request::Tournaments& asked, PlayerId player,
                                        Database& database);
/// With every entrant, for an export.
[[nodiscard]] protocol::Message whole_standings(const std::string& code, WallTime now, Database& database);

}  // namespace marienbad::core
