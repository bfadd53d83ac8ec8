#pragma once

// Explains mistakes, for someone who has asked. The web client has the same sentences in widgets/why.js.

#include "client-cli/screen/render.hpp"

namespace marienbad::client::render {

/// Why it wins to leave `why.rows`.
[[nodiscard]] std::string reason(const protocol::Rules& rules, const protocol::Why& why);
/// A line with the better move, then why it wins and how to take the lesson. `program` is what the user types to run
/// this client.
[[nodiscard]] Lines mistake(const protocol::Rules& rules, const protocol::Mistake& mistake, const Style& style,
                            const std::string& program);
/// A table of a finished game's moves, with its mistakes marked.
[[nodiscard]] Lines analysed_moves(const protocol::Analysis& game, const Style& style);
[[nodiscard]] std::vector<protocol::Mistake> mistakes_in(const protocol::Analysis& game);

}  // namespace marienbad::client::render
