#pragma once

// The lists that `marienbad admin` prints.

#include "client-cli/screen/render.hpp"
#include "protocol/messages/moderation.hpp"

namespace marienbad::client::render {

[[nodiscard]] Lines moderation_page(const protocol::ServerStatus& status);
[[nodiscard]] Lines moderation_page(const protocol::Online& page);
[[nodiscard]] Lines moderation_page(const protocol::FoundPlayers& page);
[[nodiscard]] Lines moderation_page(const protocol::OpenRooms& page);
[[nodiscard]] Lines moderation_page(const protocol::Reports& page);
[[nodiscard]] Lines moderation_page(const protocol::Actions& page);

}  // namespace marienbad::client::render
