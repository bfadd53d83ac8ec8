#pragma once

// The operator's requests that only read what is stored.

#include "protocol/requests.hpp"
#include "server/core/ports/store_reader.hpp"

namespace marienbad::core {

[[nodiscard]] protocol::Message look_up(const protocol::request::FindPlayers& asked, PlayerId player,
                                        StoreReader& reader);
[[nodiscard]] protocol::Message look_up(const protocol::request::OpenRooms& asked, PlayerId player,
                                        StoreReader& reader);
[[nodiscard]] protocol::Message look_up(const protocol::request::Reports& asked, PlayerId player, StoreReader& reader);
[[nodiscard]] protocol::Message look_up(const protocol::request::Actions& asked, PlayerId player, StoreReader& reader);

}  // namespace marienbad::core
