#pragma once

#include <string>

#include "protocol/messages/tournaments.hpp"

namespace marienbad::protocol {

/// Standings for a spreadsheet. A byte-order mark keeps accents whole, and a name that could be taken for a formula has
/// an apostrophe in front.
[[nodiscard]] std::string to_csv(const Standings& standings);

}  // namespace marienbad::protocol
