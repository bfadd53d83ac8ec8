#pragma once

#include "protocol/messages.hpp"
#include "server/model/history.hpp"

namespace marienbad::model {

/// Each hint in one position says more than the last. After this many, a hint names the move itself.
inline constexpr int fullest_hint = 2;

/// A finished game, move by move: who stood to win, and each move that threw a win away.
[[nodiscard]] protocol::Analysis analyse(const PastGame& past);

/// Who stands to win in each position of the room's game so far, and the mistakes in it.
[[nodiscard]] protocol::Evaluation evaluate(const Room& room);

/// For each move of the room's game that turned a won position into a lost one, the number of moves before it.
[[nodiscard]] std::vector<int> mistakes_in(const Room& room);

/// The hint for the player to move. It reveals more with each of the `earlier` hints given in this position.
[[nodiscard]] protocol::Advice advise(const Room& room, int earlier);

}  // namespace marienbad::model
