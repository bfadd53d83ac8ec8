#pragma once

#include <string>

#include "protocol/messages/public.hpp"
#include "protocol/messages/tournaments.hpp"

namespace marienbad::protocol {

/// Exports standings for a spreadsheet. A byte order mark tells it that the text is UTF-8. A name that it could mistake
/// for a formula gets an apostrophe in front.
[[nodiscard]] std::string to_csv(const Standings& standings);
/// The same for a tournament's games. The columns called `first` are about the player who moved first.
[[nodiscard]] std::string to_csv(const std::vector<ListedGame>& games);

}  // namespace marienbad::protocol
