#pragma once

#include <string>

#include "protocol/messages/tournaments.hpp"

namespace marienbad::protocol {

/// Exports standings for a spreadsheet. A byte order mark tells it that the text is UTF-8. A name that it could mistake
/// for a formula gets an apostrophe in front.
[[nodiscard]] std::string to_csv(const Standings& standings);

}  // namespace marienbad::protocol
