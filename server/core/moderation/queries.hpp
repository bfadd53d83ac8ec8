#pragma once

// The operator's requests that only read what is stored.

#include "protocol/requests.hpp"
#include "server/core/ports/read_queue.hpp"

namespace marienbad::core {

[[nodiscard]] protocol::Message look_up(const protocol::request::FindPlayers& asked, PlayerId player,
                                        Database& database);
[[nodiscard]] protocol::Message look_up(const protocol::request::OpenRooms& asked, PlayerId player, Database& database);
[[nodiscard]] protocol::Message look_up(const protocol::request::Reports& asked, PlayerId player, Database& database);
[[nodiscard]] protocol::Message look_up(const protocol::request::Actions& asked, PlayerId player, Database& database);

}  // namespace marienbad::core
