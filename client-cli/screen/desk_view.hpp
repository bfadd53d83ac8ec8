#pragma once

// What the operator is shown.

#include "client-cli/screen/render.hpp"
#include "protocol/messages/desk.hpp"

namespace marienbad::client::render {

[[nodiscard]] Lines desk(const protocol::Online& page);
[[nodiscard]] Lines desk(const protocol::FoundPlayers& page);
[[nodiscard]] Lines desk(const protocol::OpenRooms& page);
[[nodiscard]] Lines desk(const protocol::Reports& page);
[[nodiscard]] Lines desk(const protocol::Actions& page);

}  // namespace marienbad::client::render
