// Listing, exporting and replaying a tournament's games.

#include <algorithm>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/menu.hpp"
#include "client-cli/screen/tournament_text.hpp"
#include "protocol/csv.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

constexpr const char* no_tournament_games = "No game has finished yet.";

protocol::request::TournamentGames games_request(Session& session, const std::string& code, const std::string& whom) {
    return {{code}, whom.empty() ? std::nullopt : std::optional{find_entrant(session, code, whom).id}};
}

void make_printable(protocol::ListedGame& game) {
    game.room = protocol::printable(game.room);
    for (auto& player : game.players) {
        if (player) {
            player = {protocol::printable(player->id), protocol::printable(player->name)};
        }
    }
}

}  // namespace

void print_tournament_games(Account& account, const std::string& code, const std::string& whom, Export format) {
    const auto request = games_request(account.session(), code, whom);
    auto games = account.session().ask_all(request, &protocol::GameList::games);
    std::ranges::reverse(games);
    Console& console = account.console();
    if (format == Export::json) {
        console.print_json(games);
    } else if (format == Export::csv) {
        std::ranges::for_each(games, make_printable);
        const std::string csv = protocol::to_csv(games);
        console.print(csv.substr(0, csv.size() - 1));
    } else {
        console.show("Games", games.empty() ? Lines{no_tournament_games}
                                            : render::tournament_games(games, request.player.value_or("")));
    }
}

void browse_tournament_games(Account& account, const std::string& code, const std::string& whom) {
    auto request = games_request(account.session(), code, whom);
    const std::string player = request.player.value_or("");
    protocol::GameList page = account.session().ask(request);
    if (page.games.empty()) {
        return account.console().warn(no_tournament_games);
    }
    std::string cursor;
    for (bool browsing = true; browsing;) {
        Menu menu{.title = "Games, newest first", .first = cursor};
        const Lines rows = render::tournament_games(page.games, player);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const auto open = [&, index] {
                const protocol::ListedGame& game = page.games[index];
                const auto mistakes = render::mistakes_of(game, player);
                cursor = std::to_string(index + 1);
                game.mistakes
                    ? replay(account, {.code_or_link = game.room,
                                       .game = game.game,
                                       .mistake = mistakes.empty() ? std::nullopt : std::optional{mistakes.front()}})
                    : account.console().warn("This game can be opened once its match is over.");
            };
            const std::string number = std::to_string(index + 1);
            menu.choices.push_back({account.console().has_screen() ? "" : number, number, rows[index].substr(2), open});
        }
        if (page.next) {
            menu.choices.push_back({"m", "more", "Older games", [&] {
                                        request.after = page.next;
                                        page = account.session().ask(request);
                                    }});
        }
        browsing = choose(account.console(), menu);
    }
}

}  // namespace marienbad::client
