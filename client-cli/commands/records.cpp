#include <algorithm>
#include <ctime>
#include <iterator>
#include <set>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/menu.hpp"
#include "client-cli/panels/replay.hpp"
#include "client-cli/screen/why_text.hpp"

namespace marienbad::client {
namespace {

constexpr std::size_t games_a_screen = 15;
constexpr std::size_t most_pages_of_history = 10'000;

std::string match_note(const protocol::GameSummary& game) {
    if (!game.match) {
        return game.rated ? "rated" : "";
    }
    const auto& [winner, score, ratings, unrated] = *game.match;
    const auto seat = static_cast<std::size_t>(game.seat);
    const char* outcome = !winner ? "drawn" : (winner == game.seat ? "won" : "lost");
    if (unrated) {
        return fmt::format("match {} {}-{}, not rated", outcome, score.at(seat), score.at(1 - seat));
    }
    return fmt::format("rated match {} {}-{}{}", outcome, score.at(seat), score.at(1 - seat),
                       ratings.at(seat) ? ", " + render::rating_change(*ratings.at(seat)) : "");
}

Lines game_cells(const protocol::GameSummary& game, std::size_t number, const std::vector<protocol::Person>& everyone) {
    const auto when =
        static_cast<std::time_t>(std::clamp<std::int64_t>(game.finished_at_ms / 1000, 0, 100'000'000'000));
    const char* outcome = !game.result.winner ? "aborted" : (game.result.winner == game.seat ? "won" : "lost");
    return {std::to_string(number),
            fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(when)),
            outcome,
            "v " + render::player(game.players, 1 - game.seat, everyone),
            fmt::format("{} {}", render::code(game.room), game.game),
            match_note(game) + (game.tournament.empty() ? "" : " in tournament " + render::code(game.tournament))};
}

/// The people who played in `games`, without duplicates.
std::vector<protocol::Person> people_in(const std::vector<protocol::GameSummary>& games) {
    std::vector<protocol::Person> everyone;
    std::set<std::string> ids;
    for (const auto& game : games) {
        std::ranges::copy_if(render::people(game.players), std::back_inserter(everyone),
                             [&](const auto& person) { return ids.insert(person.id).second; });
    }
    return everyone;
}

std::string listing_note(const protocol::Profile& profile) {
    if (profile.matches_to_list == 0) {
        return "";
    }
    const int opponents = profile.opponents_to_list;
    return fmt::format("Play up to {} more rated matches to appear on the leaderboard.", profile.matches_to_list) +
           (opponents > 0 ? fmt::format(" You also need {} new opponent{}.", opponents, opponents == 1 ? "" : "s")
                          : "");
}

/// A player's games, fetched as they are needed.
class GameList {
public:
    explicit GameList(Session& session) : session_(session) {}

    const std::vector<protocol::GameSummary>& at_least(std::size_t count) {
        while (games_.size() < count && pages_ < most_pages_of_history && (pages_ == 0 || request_.after)) {
            const auto page = session_.ask(request_);
            games_.insert(games_.end(), page.games.begin(), page.games.end());
            request_.after = page.next;
            ++pages_;
        }
        return games_;
    }

private:
    Session& session_;
    protocol::request::History request_;
    std::vector<protocol::GameSummary> games_;
    std::size_t pages_ = 0;
};

Lines position_at(const Style& style, const protocol::Analysis& game, std::size_t ply) {
    const auto played = first_moves(game, ply);
    const auto last = played.empty() ? std::nullopt : std::optional{played.back()};
    Lines lines = render::pyramid(game.rules.rows, render::rows_after(game.rules.rows, played), last, style);
    lines.insert(lines.begin(), "");
    std::ranges::move(replay_caption(game, ply, style), std::back_inserter(lines));
    return lines;
}

void open_history_entry(Account& account, const protocol::GameSummary& game, bool opponent) {
    if (!opponent) {
        return replay(account, {game.room, game.game});
    }
    const auto other = of_seat(game.players, 1 - game.seat).value_or(protocol::Player{});
    if (other.bot) {
        throw Failure("That was a bot. To play it again: " + account.session().program() + " host --bot " +
                      std::string(name_of(*other.bot)));
    }
    show_player(account, other.id, false);
}

/// With `mistake`, which is the number of moves before one, it starts just after that move and explains it.
void step_through(Account& account, const protocol::Analysis& game, std::optional<int> mistake) {
    Console& console = account.console();
    const auto mistakes = render::mistakes_in(game);
    const auto wanted = std::ranges::find(mistakes, mistake.value_or(-1), &protocol::Mistake::ply);
    std::size_t ply = wanted != mistakes.end() ? static_cast<std::size_t>(wanted->ply) + 1 : 0;
    ReplayPanel page(game, ply);
    const Console::PanelScope panel_scope(console, page);
    console.print_if_plain({console.style().dim("Enter steps on, b steps back, a number jumps, a analyses, q quits.")});
    console.print_if_plain(position_at(console.style(), game, ply));
    if (wanted != mistakes.end()) {
        console.print(render::mistake(game.rules, *wanted, console.style(), account.session().program()));
    }
    for (;;) {
        const std::string word =
            lowered(console.read_line([&] { return fmt::format("{}/{}> ", ply, game.moves.size()); }).value_or(""));
        if (console.ended() || word.starts_with('q') || (word.empty() && ply == game.moves.size())) {
            return;
        }
        if (word.starts_with('a')) {
            show_analysis(account, game);
            continue;
        }
        const std::size_t step = word.starts_with('b') ? std::max<std::size_t>(ply, 1) - 1 : ply + 1;
        const auto jump = parse_count(word);
        ply = std::min(jump ? static_cast<std::size_t>(*jump) : step, game.moves.size());
        console.print_if_plain(position_at(console.style(), game, ply));
    }
}

/// The full screen's history: a list that the user comes back to after each replay.
void browse_history(Account& account, GameList& list, const std::string& record) {
    std::size_t listed = protocol::page_size;
    std::string cursor;
    for (bool browsing = true; browsing;) {
        const auto games = list.at_least(listed + 1);
        const auto open = [&](std::size_t index, bool opponent) {
            return [&, index, opponent] {
                cursor = std::to_string(index + 1);
                if (opponent && of_seat(games[index].players, 1 - games[index].seat).value_or(protocol::Player{}).bot) {
                    return account.console().warn("That was a bot.");
                }
                open_history_entry(account, games[index], opponent);
            };
        };
        const auto everyone = people_in(games);
        std::vector<Lines> cells;
        for (const auto& game : std::span(games).first(std::min(listed, games.size()))) {
            // The outcome and the opponent come first, because a narrow window cuts the rest off.
            const Lines all = game_cells(game, 0, everyone);
            cells.push_back({all[2], all[3], all[1], game.lesson.empty() ? all[5] : "a lesson, not counted"});
        }
        Menu menu{.title = "History", .first = cursor, .second_action = "p shows the opponent"};
        for (std::size_t index = 0; const std::string& row : render::columns(cells)) {
            menu.choices.push_back({"", std::to_string(index + 1), row.substr(2), open(index, false)});
            ++index;
        }
        if (games.size() > listed) {
            menu.choices.push_back({"", "more", "Older games", [&] {
                                        cursor = std::to_string(listed + 1);
                                        listed += protocol::page_size;
                                    }});
        }
        menu.interpret = [&](const std::string& line) -> std::function<void()> {
            const auto index = line.starts_with('p') ? parse_index(line.substr(1), games.size()) : std::nullopt;
            return index ? std::function<void()>(open(*index, true)) : nullptr;
        };
        account.console().open_screen();
        account.console().print(record);
        browsing = choose(account.console(), menu);
    }
}

/// Lets the user open a player from the leaderboard, whose `table` has a heading and then a row for each player.
void browse_leaderboard(Account& account, const std::vector<protocol::Person>& players, const Lines& table) {
    Menu menu{"Rankings"};
    account.console().print(account.console().style().dim(table.front()));
    for (std::size_t index = 0; index < players.size(); ++index) {
        menu.choices.push_back({"", std::to_string(index + 1), table[index + 1].substr(2),
                                [&, index] { show_player(account, players[index].id, false); }});
    }
    choose(account.console(), menu);
}

}  // namespace

void show_history(Account& account, bool as_json) {
    Console& console = account.console();
    GameList list(account.session());
    const std::size_t batch_size =
        console.interactive() && !as_json ? games_a_screen : most_pages_of_history * protocol::page_size;
    if (as_json) {
        return console.print_json(list.at_least(batch_size));
    }
    const auto profile = account.session().ask(protocol::request::Profile{});
    const std::string record =
        fmt::format("{}: {} won, {} lost. Rating {:.0f} after {} rated matches.", render::person(profile.player.name),
                    profile.wins, profile.losses, profile.player.rating, profile.player.matches);
    if (console.has_screen() && !list.at_least(1).empty()) {
        return browse_history(account, list, record);
    }
    console.print(record);
    for (std::size_t shown = 0; shown < list.at_least(shown + 1).size();) {
        const auto& games = list.at_least(shown + batch_size + 1);
        const auto everyone = people_in(games);
        std::vector<Lines> cells;
        for (; shown < games.size() && cells.size() < batch_size; ++shown) {
            cells.push_back(game_cells(games[shown], shown + 1, everyone));
        }
        console.print(render::columns(cells));
        const std::string answer =
            console.interactive()
                ? console.ask(shown < games.size()
                                  ? "A number to replay, p and a number for the opponent, Enter for more, q to go back:"
                                  : "A number to replay, p and a number for the opponent, or Enter:")
                : "q";
        const bool of_opponent = lowered(answer).starts_with('p');
        if (const auto index = parse_index(protocol::trimmed(answer.substr(of_opponent ? 1 : 0)), shown)) {
            return open_history_entry(account, games[*index], of_opponent);
        }
        if (!answer.empty() || console.ended()) {
            return;
        }
    }
}

void show_analysis(Account& account, const protocol::Analysis& game) {
    Console& console = account.console();
    Lines lines = render::analysed_moves(game, console.style());
    Lines remarks;
    const auto mistakes = render::mistakes_in(game);
    for (const protocol::Mistake& each : mistakes) {
        const Lines text = render::mistake(game.rules, each, console.style(), account.session().program());
        lines.push_back(text.front());
        // Programs that read a pipe expect one line for each mistake, so there the reasons go to standard error.
        Lines& rest = console.interactive() ? lines : remarks;
        rest.insert(rest.end(), text.begin() + 1, text.end());
    }
    if (mistakes.empty()) {
        lines.emplace_back("No move threw a win away.");
    }
    console.show("Analysis", lines);
    std::ranges::for_each(remarks, [&](const std::string& line) { console.note(line); });
}

void replay(Account& account, const ReplayOptions& options) {
    const Destination destination = resolve_destination(account, options.code_or_link);
    const std::string room = destination.room.str();
    const auto game = account.session().ask(protocol::request::Analysis{room, destination.game.value_or(options.game)});
    Console& console = account.console();
    if (options.as_json) {
        return console.print_json(game);
    }
    console.print({fmt::format("{} v {}: {}", render::player(game.players, 0), render::player(game.players, 1),
                               render::rules(game.rules)),
                   "Link: " + account.link(fmt::format("/g/{}/{}", room, game.game))});
    if (options.analyse) {
        show_analysis(account, game);
        console.print(render::result(game.players, game.result));
    } else if (console.interactive()) {
        step_through(account, game, options.mistake);
    } else {
        for (std::size_t ply = 0; ply <= game.moves.size(); ++ply) {
            console.print(position_at(console.style(), game, ply));
        }
    }
}

void show_leaderboard(Account& account, bool as_json) {
    const auto board = account.session().ask(protocol::request::Leaderboard{});
    if (as_json) {
        return account.console().print_json(board);
    }
    std::vector<Lines> cells{{"", "Player", "Rating", "Deviation", "Matches"}};
    std::vector<protocol::Person> everyone;
    std::ranges::transform(board.players, std::back_inserter(everyone), [](const auto& each) {
        return protocol::Person{each.id, each.name};
    });
    for (const auto& each : board.players) {
        cells.push_back({std::to_string(cells.size()), render::person({each.id, each.name}, everyone),
                         fmt::format("{:.0f}", each.rating), fmt::format("{:.0f}", each.deviation),
                         std::to_string(each.matches)});
    }
    const std::string note = listing_note(account.session().ask(protocol::request::Profile{}));
    if (account.console().has_screen() && !board.players.empty()) {
        account.console().open_screen();
        account.console().print(note);
        return browse_leaderboard(account, everyone, render::columns(cells));
    }
    account.console().print(board.players.empty()
                                ? Lines{"Nobody's rating has settled yet. That takes a dozen rated matches at most."}
                                : render::columns(cells));
    if (!note.empty()) {
        account.console().note(note);
    }
    if (account.console().interactive() && !board.players.empty()) {
        const std::string answer = account.console().ask("A number to see or challenge that player, or Enter:");
        if (const auto index = parse_index(answer, board.players.size())) {
            show_player(account, board.players[*index].id, false);
        }
    }
}

}  // namespace marienbad::client
