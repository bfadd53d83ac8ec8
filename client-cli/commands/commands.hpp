#pragma once

// What the subcommands and the lobby can do. Each throws Failure if it cannot be done.

#include <functional>
#include <string>

#include "client-cli/connection/account.hpp"

namespace marienbad::client {

// play.cpp
/// Runs a command. If the user leaves it for a game that has begun, plays that.
void run_until_done(Account& account, const std::function<void(Account&)>& command);
void host(Account& account, const protocol::request::Create& options);
void join(Account& account, const std::string& code_or_link);
void resume(Account& account, const std::string& room);
void watch(Account& account, const std::string& code_or_link);
/// Reads a code or a link, and moves to the server that a link names.
[[nodiscard]] Destination resolve_destination(Account& account, const std::string& code_or_link);

// public.cpp

/// Open seats and tables, and then live games.
[[nodiscard]] std::vector<protocol::RoomSummary> fetch_lobby(Account& account);
/// At a terminal, finished rooms are listed only if `status` or `all` asks for them.
void list_rooms(Account& account, std::optional<protocol::Status> status, bool all, bool as_json);
[[nodiscard]] std::vector<protocol::Standing> fetch_programs(Session& session);
void list_programs(Account& account, bool as_json);
void watch_tv(Account& account);

// people.cpp

/// The id that an id, a link or a name means. A link moves to its server; a name is looked for among past opponents
/// and on the leaderboard.
[[nodiscard]] std::string find_player(Account& account, const std::string& text);
/// With no name, the user. At a terminal it goes on to offer a challenge.
void show_player(Account& account, const std::string& whom, bool as_json);
/// Asks for the terms, and challenges.
void arrange_challenge(Account& account, const std::string& id);
void set_blocked(Account& account, const std::string& whom, bool blocked);
/// Its player and its room are as they were typed.
void report_player(Account& account, protocol::request::Report report);
void list_games(Account& account, bool as_json);

// tournament.cpp

/// Opens one, and at a terminal stays with its standings.
void open_tournament(Account& account, const protocol::request::OpenTournament& options);
enum class Export : std::uint8_t { text, json, csv };
void print_standings(Account& account, const std::string& code, Export format);
void list_tournaments(Account& account, bool as_json);
/// The lobby's menu.
void pick_tournament(Account& account);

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
/// From `lesson`, a number or an id, or else from the first that is not yet passed.
void learn(Account& account, const std::string& lesson);

// records.cpp
struct ReplayOptions {
    std::string code_or_link;
    int game = 1;
    bool as_json = false;
    bool analyse = false;
};
void show_history(Account& account, bool as_json);
void replay(Account& account, const ReplayOptions& options);
void show_leaderboard(Account& account, bool as_json);

// lobby.cpp
void lobby(Account& account);

}  // namespace marienbad::client
