#pragma once

// Formats a tournament's terms, progress, standings and games.

#include "client-cli/screen/render.hpp"
#include "protocol/messages/public.hpp"
#include "protocol/messages/tournaments.hpp"

namespace marienbad::client::render {

/// Such as `Swiss of 5 rounds, 1:00+2, rated`.
[[nodiscard]] std::string terms(const protocol::TournamentSummary& tournament);
/// A tournament's progress, such as its round or its time left. `elapsed` is the time since `standings` arrived.
[[nodiscard]] std::string stage(const protocol::Standings& standings, std::chrono::milliseconds elapsed = {});
/// Like `stage`, but counts down while a round waits.
[[nodiscard]] std::string live_stage(const protocol::Standings& standings, std::chrono::milliseconds elapsed);
/// Whom the next round is waiting for. Empty if it waits for nobody.
[[nodiscard]] std::string round_wait(const protocol::Standings& standings);
/// What an entrant should know about their own part, such as that they have a bye. Usually empty.
[[nodiscard]] std::string own_part(const protocol::Standings& standings);

struct StandingsLayout {
    std::size_t most_rows = 0;  ///< The user's own row is added, whatever their rank.
    int name_width = 100;
    bool for_pipe = false;  ///< Programs that read a pipe expect the columns that earlier versions printed.
};
[[nodiscard]] Lines standings(const protocol::Standings& standings, const std::string& self, StandingsLayout layout);
/// The sentence that names the winner. Empty until the tournament is over, and if nobody scored. A pipe is
/// given one name even for a tie.
[[nodiscard]] std::string tournament_winner(const protocol::Standings& standings, bool for_pipe = false);

/// For each mistake in the game, the number of moves before it. With `player`, only that player's mistakes.
[[nodiscard]] std::vector<int> mistakes_of(const protocol::ListedGame& game, const std::string& player);
/// A row for each game. With `player`, it shows only that player's mistakes.
[[nodiscard]] Lines tournament_games(const std::vector<protocol::ListedGame>& games, const std::string& player);

}  // namespace marienbad::client::render
