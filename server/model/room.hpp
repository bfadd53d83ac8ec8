#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "protocol/values.hpp"
#include "server/game/bots.hpp"
#include "server/game/clock.hpp"
#include "server/model/basics.hpp"
#include "server/model/containers.hpp"
#include "server/model/format/by_days.hpp"
#include "server/model/format/lesson.hpp"
#include "server/model/format/match.hpp"
#include "server/model/format/table.hpp"
#include "server/model/format/tournament_match.hpp"

namespace marienbad::model {

using protocol::EndReason;
using protocol::Status;

/// Who is in a seat: nobody, a person or a bot.
using Occupant = std::variant<std::monostate, Player, game::BotLevel>;

/// What kind of room it is. Its hooks are reached as in `room.format->continues(room)`. The order is stored.
using AnyFormat = std::variant<Casual, Table, Match, Lesson, ByDays, TournamentMatch>;
struct Format : AnyFormat {
    using AnyFormat::operator=;
    const Casual* operator->() const {
        return visit([](const Casual& each) { return &each; }, *this);
    }
};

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
    std::string title;
    bool chat_off = false;
    Format format;
    std::vector<PlayerId> banned;
    int first_to = 0;                 ///< The score that wins a series, if this is one.
    std::optional<PlayerId> invited;  ///< Whom the free seat is kept for.
    WallTime due;                     ///< The deadline of a format that must keep one across restarts.
    bool closing = false;             ///< Its host has closed it in mid-game, and that game is aborted first.

    PerSeat<Occupant> seats;
    PerSeat<int> score;
    /// Who has made an offer. Before a game that is a challenge, during one a take-back, and after one a rematch.
    std::optional<Seat> offer;
    PerSeat<int> offers_unmet;  ///< In this game, or since it.
    int undone = 0;             ///< Take-backs in this game.
    bool hinted = false;        ///< This game has had a hint, and so does not count towards a table's record.
    Status status = Status::waiting;
    int game = 1;
    Seat starter = Seat::first;
    SmallVector<game::Move, 16> moves;
    game::Board board;
    std::optional<game::Clock> clock;
    std::optional<Result> result;
    PerSeat<bool> unseen;        ///< Who had not been shown this game when it was last stored.
    std::string unknown_fields;  ///< What a later version stored with it, to be stored again as it is.

    [[nodiscard]] static Room with(const game::Rules& rules) { return {.rules = rules, .board = rules.start}; }
    bool operator==(const Room&) const = default;

    /// Which invariant it breaks, if any. No such room is stored or loaded.
    [[nodiscard]] std::optional<std::string_view> fault() const;

    [[nodiscard]] const Player* person(Seat seat) const { return get_if<Player>(&seats[seat]); }
    [[nodiscard]] const game::BotLevel* bot(Seat seat) const { return get_if<game::BotLevel>(&seats[seat]); }
    [[nodiscard]] bool is_free(Seat seat) const { return holds_alternative<std::monostate>(seats[seat]); }
    [[nodiscard]] std::optional<PlayerId> person_id(Seat seat) const;
    [[nodiscard]] PerSeat<std::optional<PlayerId>> person_ids() const {
        return {{person_id(Seat::first), person_id(Seat::second)}};
    }
    [[nodiscard]] std::optional<Seat> seat_of(PlayerId player) const;
    /// The code of its tournament, or nothing.
    [[nodiscard]] std::string tournament() const {
        return is<TournamentMatch>(format) ? get<TournamentMatch>(format).tournament.str() : "";
    }
    [[nodiscard]] bool is_bots_table() const { return is<Table>(format) && bot(Seat::second) != nullptr; }
    /// Who waits for its seat, first to last.
    [[nodiscard]] std::span<const PlayerId> waiting_list() const;
    /// From 1.
    [[nodiscard]] std::optional<int> position_of(PlayerId player) const;
    [[nodiscard]] bool bans(PlayerId player) const { return std::ranges::count(banned, player) > 0; }
    [[nodiscard]] Seat mover_of(std::size_t ply) const { return ply % 2 == 0 ? starter : other(starter); }
    [[nodiscard]] Seat turn() const { return mover_of(moves.size()); }
    [[nodiscard]] bool clock_runs() const { return clock && status == Status::playing && !moves.empty(); }
    [[nodiscard]] bool has_moved(Seat seat) const { return moves.size() > (seat == starter ? 0U : 1U); }
    /// Nothing more happens in it unless somebody asks.
    [[nodiscard]] bool is_over() const { return status == Status::finished && !format->continues(*this); }
    /// Whether the first seat is for whoever comes next, once its player has gone.
    [[nodiscard]] bool passes_seat_on() const { return status == Status::finished && is_bots_table(); }
    [[nodiscard]] bool starts_afresh() const { return format->starts_afresh(*this); }
    /// Whether a game has begun that was not under way in `before`.
    [[nodiscard]] bool began_since(const Room& before) const;
    /// Whether someone has sat down or got up.
    [[nodiscard]] bool reseated_since(const Room& before) const;
    /// Whether somebody has come to move who was not to move in `before`.
    [[nodiscard]] bool turned_since(const Room& before) const;
    /// For a room whose game is not under way.
    [[nodiscard]] protocol::Error not_playing() const {
        return status == Status::waiting ? refusal("game_not_started") : refusal("game_over");
    }
    [[nodiscard]] std::optional<protocol::Error> why_no_rematch() const;

    [[nodiscard]] std::optional<Seat> series_winner() const;
    /// The game is over, and the series that it belongs to is not.
    [[nodiscard]] bool series_goes_on() const;

    /// Seats someone in a free seat. The game starts when both are taken.
    void sit(Seat seat, Occupant occupant, game::Random& random);
    /// Frees a seat outside a game. Whoever comes next starts from 0-0.
    void vacate(Seat seat);
    /// Plays a legal move for the seat whose turn it is, who thought for `spent`.
    void play(game::Move move, Millis spent);
    /// Undoes the last move of `asker` and any reply, while the seat whose turn it is has been thinking for `spent`.
    void take_back(Seat asker, Millis spent);
    void leave_waiting_list(PlayerId player);
    /// Ends the offer that stands, with nothing coming of it.
    void drop_offer();
    /// Ends the game while the seat whose turn it is has been thinking for `spent`.
    void finish(Result outcome, Millis spent);
    /// Starts the game after a finished one.
    void start_next_game();
};

}  // namespace marienbad::model
