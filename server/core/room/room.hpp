#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/values.hpp"
#include "server/core/basics.hpp"
#include "server/core/containers.hpp"
#include "server/game/bots.hpp"
#include "server/game/clock.hpp"

namespace marienbad::core {

using protocol::EndReason;
using protocol::Status;

/// Who is in a seat: nobody, a person or a bot.
using Occupant = std::variant<std::monostate, Player, game::BotLevel>;

struct Result {
    std::optional<Seat> winner;
    EndReason reason = EndReason::aborted;
    bool operator==(const Result&) const = default;
};

/// Everything about a room that is stored: a plain value. A change is made to a copy, which replaces the room
/// once it is on disk.
struct Room {
    RoomCode code;
    std::int64_t version = 1;
    WallTime created;
    game::Rules rules;
    std::optional<Seat> first;  ///< Who starts when two sit down. Empty for a toss.
    std::optional<PlayerId> host;
    bool is_public = false;
    bool is_table = false;  ///< Its host did not sit down, so its seats are for whoever comes.
    bool rated = false;
    std::string lesson;
    std::vector<PlayerId> banned;

    PerSeat<Occupant> seats;
    PerSeat<int> score;
    PerSeat<bool> rematch;
    Status status = Status::waiting;
    int game = 1;
    Seat starter = Seat::first;
    SmallVector<game::Move, 16> moves;
    game::Board board;
    std::optional<game::Clock> clock;
    std::optional<Result> result;

    bool operator==(const Room&) const = default;

    [[nodiscard]] const Player* person(Seat seat) const { return std::get_if<Player>(&seats[seat]); }
    [[nodiscard]] const game::BotLevel* bot(Seat seat) const { return std::get_if<game::BotLevel>(&seats[seat]); }
    [[nodiscard]] bool is_free(Seat seat) const { return std::holds_alternative<std::monostate>(seats[seat]); }
    [[nodiscard]] std::optional<PlayerId> person_id(Seat seat) const;
    [[nodiscard]] std::optional<Seat> seat_of(PlayerId player) const;
    [[nodiscard]] bool is_bot_table() const { return is_table && bot(Seat::second) != nullptr; }
    [[nodiscard]] Seat mover_of(std::size_t ply) const { return ply % 2 == 0 ? starter : other(starter); }
    [[nodiscard]] Seat turn() const { return mover_of(moves.size()); }
    [[nodiscard]] bool clock_runs() const { return clock && status == Status::playing && !moves.empty(); }
    /// A rated match has another game to come.
    [[nodiscard]] bool match_continues() const;

    /// Seats someone in a free seat. The game starts when both are taken.
    void sit(Seat seat, Occupant occupant, game::Random& random);
    /// Frees a seat outside a game. Whoever comes next starts from 0-0.
    void vacate(Seat seat);
    /// Plays a legal move for the seat whose turn it is, who thought for `spent`.
    void play(game::Move move, Millis spent);
    /// Ends the game while the seat whose turn it is has been thinking for `spent`.
    void finish(Result outcome, Millis spent);
    /// Starts the game after a finished one.
    void start_next_game();

private:
    void reset_board();
};

}  // namespace marienbad::core
