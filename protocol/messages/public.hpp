// What anybody with a link may read: a room's position, a table's results, and lists of finished games.
#pragma once

#include "protocol/messages/events.hpp"

namespace marienbad::protocol {

/// A finished game in a public list.
struct ListedGame {
    std::string room;
    int game = 0;
    Rules rules;
    Players players;
    Result result;
    bool rated = false;
    std::int64_t finished_at_ms = 0;  ///< Since the Unix epoch.
    std::string tournament;
    std::string at_table;
    bool assisted = false;
    // The members below are set only in a tournament's list.
    int round = 0;
    std::vector<PlayedMove> moves{};
    /// For each mistake, the number of moves before it. Not set until the game's match is over.
    std::optional<std::vector<int>> mistakes{};
    std::optional<std::array<int, 2>> match_points{};  ///< What the whole match gave each seat, once it is over.

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("game", m.game);
        field("rules", m.rules);
        field("players", m.players);
        field("result", m.result);
        field("rated", m.rated);
        field("finished_at_ms", m.finished_at_ms);
        field("tournament", m.tournament, Sparse{});
        field("at_table", m.at_table, Sparse{});
        field("assisted", m.assisted, Sparse{});
        field("round", m.round, Sparse{});
        field("moves", m.moves, Sparse{});
        field("mistakes", m.mistakes, Sparse{}, Between{0, 1200});
        field("match_points", m.match_points, Sparse{});
    }
};

/// One page of finished games, newest first.
struct GameList {
    static constexpr std::string_view type = "tournament_games";
    std::vector<ListedGame> games;
    std::optional<std::string> next;

    static void fields(auto& m, auto& field) {
        field("games", m.games);
        field("next", m.next);
    }
};

/// Someone who has beaten a table's bot.
struct TableWinner : Person {
    int wins = 0;

    static void fields(auto& m, auto& field) {
        Person::fields(m, field);
        field("wins", m.wins);
    }
};

struct TableActivity {
    static constexpr std::string_view type = "table";
    static constexpr std::size_t most_side_games = 12;
    std::string room;
    int playing = 0;  ///< How many side games are under way. `side_games` has the newest of them.
    std::vector<RoomSummary> side_games;
    std::vector<ListedGame> results;
    std::vector<TableWinner> winners;  ///< The latest to win is first.

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("playing", m.playing);
        field("side_games", m.side_games);
        field("results", m.results);
        field("winners", m.winners);
    }
};

/// A room as it is now, for someone who does not enter it.
struct Snapshot {
    static constexpr std::string_view type = "peek";
    std::optional<State> state;  ///< Always set for clients. A node without the room leaves it empty.
    std::vector<PlayedMove> moves;

    static void fields(auto& m, auto& field) {
        field("state", m.state);
        field("moves", m.moves);
    }
};

}  // namespace marienbad::protocol
