#include "client-cli/screen/table_text.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

namespace marienbad::client::render {
namespace {

void add_section(Lines& lines, const std::string& heading, const std::vector<Lines>& cells) {
    if (!cells.empty()) {
        lines.push_back(heading);
        std::ranges::move(columns(cells), std::back_inserter(lines));
    }
}

Lines result_cells(const protocol::ListedGame& game, const std::vector<protocol::Person>& everyone) {
    const char* outcome = !game.result.winner ? "aborted" : (game.result.winner == 0 ? "won" : "lost");
    return {player(game.players, 0, everyone), outcome, fmt::format("{} {}", code(game.room), game.game),
            game.assisted ? "with help, so not counted" : ""};
}

}  // namespace

std::string table_record(const protocol::TableRecord& record) {
    return record.games == 0 ? "Nobody has played the bot here yet."
                             : fmt::format("The bot has won {} of {} here. Its streak: {}.", record.wins, record.games,
                                           record.streak);
}

std::vector<protocol::Person> people_at(const protocol::TableActivity& activity) {
    std::vector<protocol::Person> found(activity.winners.begin(), activity.winners.end());
    const auto add = [&](const auto& game) { std::ranges::move(people(game.players), std::back_inserter(found)); };
    std::ranges::for_each(activity.side_games, add);
    std::ranges::for_each(activity.results, add);
    return found;
}

Lines table_activity(const protocol::TableActivity& activity) {
    const std::vector<protocol::Person> everyone = people_at(activity);
    std::vector<Lines> games;
    std::vector<Lines> winners;
    std::vector<Lines> results;
    std::ranges::transform(activity.side_games, std::back_inserter(games), [&](const protocol::RoomSummary& game) {
        return Lines{player(game.players, 0, everyone), rows(game.rows), code(game.room)};
    });
    if (activity.playing > std::ssize(games)) {
        games.push_back({fmt::format("and {} more", activity.playing - std::ssize(games))});
    }
    std::ranges::transform(activity.winners, std::back_inserter(winners), [&](const protocol::TableWinner& winner) {
        return Lines{person(winner, everyone), winner.wins > 1 ? fmt::format("{} times", winner.wins) : ""};
    });
    std::ranges::transform(activity.results, std::back_inserter(results),
                           [&](const auto& game) { return result_cells(game, everyone); });

    Lines lines;
    add_section(lines, "Also playing now:", games);
    add_section(lines, "Recent results:", results);
    add_section(lines, "They have beaten the bot:", winners);
    if (winners.empty()) {
        lines.emplace_back("Nobody has beaten the bot here yet.");
    }
    return lines;
}

}  // namespace marienbad::client::render
