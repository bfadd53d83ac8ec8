#pragma once

// The sentences for the items of the inbox, and for deadlines.

#include <chrono>

#include "client-cli/screen/render.hpp"

namespace marienbad::client::render {

/// What the item says, without its countdown.
[[nodiscard]] std::string inbox_item(const protocol::InboxItem& item);
[[nodiscard]] std::string game_begun(const protocol::InboxItem& item);
/// What the user must do within `left`. Empty if the item has no deadline.
[[nodiscard]] std::string countdown(const protocol::InboxItem& item, std::chrono::milliseconds left);
/// Why a game ended. `who` is the player who missed the deadline.
[[nodiscard]] std::string missed_deadline(protocol::DeadlineReason reason, const std::string& who);

}  // namespace marienbad::client::render
