#pragma once

// The actions behind the subcommands and the lobby's menu. Each throws Failure if it cannot be carried out.

#include <functional>
#include <string>

#include "client-cli/connection/account.hpp"

namespace marienbad::client {

// play.cpp
/// Runs a command, and then each screen that the user switches to by SwitchScreen.
void run_until_done(Account& account, const std::function<void(Account&)>& command);
void host(Account& account, const protocol::request::Create& options);
void join(Account& account, const std::string& code_or_link);
/// Enters a room without taking a free seat, and runs `command` there if it is not empty.
void resume(Account& account, const std::string& room, const std::string& command = "");
void watch(Account& account, const std::string& code_or_link);
/// Whether a room was refused only because the code is a tournament's.
[[nodiscard]] bool is_tournament_instead(Account& account, const std::string& code, const protocol::Error& refusal);
/// Parses a code or a link. If it is a link, also switches the account to the link's server.
[[nodiscard]] Destination resolve_destination(Account& account, const std::string& code_or_link);

// tables.cpp
/// The room's state, without entering it. Empty if the server will not say.
[[nodiscard]] std::optional<protocol::State> peek(Account& account, const std::string& room);
/// The code of the standing table that the room is, or is a side game of. Otherwise empty.
[[nodiscard]] std::string standing_table_of(const protocol::State& state);
/// Plays the bot of a standing table at once, in a game of the user's own. `table` is a code or a link.
void play_side_game(Account& account, const std::string& table);
/// At a terminal, asks before a table is closed on a game. False if the user decides against it.
[[nodiscard]] bool confirm_closing(Console& console, const protocol::State& state);
void close_room(Account& account, const std::string& code_or_link);

// daily.cpp
/// Plays the board of the day. With `as_json`, only prints the board and how the user has done.
void play_daily(Account& account, bool as_json);
/// For a player whose first try is over. Returns the line to paste, which names no move, and not even the board.
std::string show_daily_result(Account& account, const protocol::Daily& daily);

// events.cpp
/// Prints each event of a room or a tournament as a line of JSON, until it is over or closed.
void print_room_events(Account& account, const std::string& code_or_link);
void print_tv_events(Account& account);

// public.cpp

/// The lobby feed's current rooms: those with a free seat and tables first, and then games in progress.
[[nodiscard]] std::vector<protocol::RoomSummary> fetch_lobby(Account& account);
/// At a terminal, finished rooms are listed only if `status` or `all` asks for them.
void list_rooms(Account& account, std::optional<protocol::Status> status, bool all, bool as_json);
[[nodiscard]] std::vector<protocol::RatedPlayer> fetch_programs(Session& session);
void list_programs(Account& account, bool as_json);

// tv.cpp
void watch_tv(Account& account);

// people.cpp

/// Finds a player's id from an id, a link or a name. A link also switches the account to the link's server. A name is
/// looked up among past opponents, blocked players, the leaderboard and the programs that are online.
[[nodiscard]] std::string find_player(Account& account, const std::string& text);
/// Shows a player, or the user if `whom` is empty. At a terminal, then offers to challenge, block or report another
/// player.
void show_player(Account& account, const std::string& whom, bool as_json);
/// Challenges the player with this id. At a terminal, first asks for the terms.
void arrange_challenge(Account& account, const std::string& id);
/// Shows the user's link, and asks whom to look up.
void pick_player(Account& account);
/// The menu for the user's name and devices.
void manage_identity(Account& account);
void set_blocked(Account& account, const std::string& whom, bool blocked);
/// The player and the room in `report` are as the user typed them, and are resolved here.
void report_player(Account& account, protocol::request::Report report);
void list_games(Account& account, bool as_json);
/// Results that are printed as text count as seen.
void list_inbox(Account& account, bool as_json);

// tournament.cpp

[[nodiscard]] Lines tournament_invitation(Account& account, const std::string& code);
/// Opens a tournament. At a terminal, then shows its standings as they change.
/// What `given` leaves out has its default.
void open_tournament(Account& account, const protocol::request::EditTournament& given);
enum class Export : std::uint8_t { text, json, csv };
void print_standings(Account& account, const std::string& code, Export format);
void list_tournaments(Account& account, bool as_json);
/// The lobby's menu of tournaments.
void pick_tournament(Account& account);

// organising.cpp. `whom` is an entrant's name or id, or their place in the standings.
[[nodiscard]] protocol::Placing find_entrant(Session& session, const std::string& code, const std::string& whom);
void remove_entrant(Account& account, const std::string& code, const std::string& whom);
/// An empty `name` gives the entrant their own name again.
void rename_entrant(Account& account, const std::string& code, const std::string& whom, const std::string& name);
/// Ends the entrant's match. With `forfeits`, their opponent gets the points of its unfinished games.
void end_pairing(Account& account, const std::string& code, const std::string& whom, bool forfeits);

// tournament_games.cpp. `whom` is as above, or empty for everybody.
void print_tournament_games(Account& account, const std::string& code, const std::string& whom, Export format);
/// Lists the games, and replays each that the user chooses from its first mistake.
void browse_tournament_games(Account& account, const std::string& code, const std::string& whom);

// tournament_screen.cpp

/// Shows the standings as they change. An entrant is taken to each of their games, and back.
void attend_tournament(Account& account, const std::string& code, bool enter);

// engine/engine.cpp

struct EngineOptions {
    std::vector<std::string> command;
    std::string against;  ///< A bot's level or a player. Empty to wait for challenges.
    std::string tournament;
    int games = 20;
    double think_seconds = 10;
    bool keep_going = false;  ///< An engine's mistake loses one game, and does not end the run.
    bool as_json = false;
};
/// Does all the networking for a program that reads states and prints moves.
void run_engine(Account& account, const EngineOptions& options);

// quick_match.cpp
void quick_match(Account& account, bool rated);

// lessons.cpp
/// Starts at `lesson`, which is a number or an id. If it is empty, lists the lessons and suggests the first that is not
/// yet passed.
void learn(Account& account, const std::string& lesson);

// records.cpp
struct ReplayOptions {
    std::string code_or_link;
    int game = 1;
    bool as_json = false;
    bool analyse = false;
    std::optional<int> mistake{};  ///< Start at the mistake that has this many moves before it.
};
void show_history(Account& account, bool as_json);
/// Shows who stood to win after each move, and explains the mistakes.
void show_analysis(Account& account, const protocol::Analysis& game);
void replay(Account& account, const ReplayOptions& options);
void show_leaderboard(Account& account, bool as_json);

// lobby.cpp
void lobby(Account& account);

// lobby_screen.cpp
/// Shows the full screen's lobby, and returns what the user chooses, or none if they quit.
[[nodiscard]] std::function<void()> pick_in_lobby_screen(Account& account);

}  // namespace marienbad::client
