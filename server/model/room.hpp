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
#include "server/model/format/daily.hpp"
#include "server/model/format/lesson.hpp"
#include "server/model/format/match.hpp"
#include "server/model/format/side_game.hpp"
#include "server/model/format/table.hpp"
#include "server/model/format/tournament_match.hpp"

namespace marienbad::model {

using protocol::DeadlineReason;
using protocol::EndReason;
using protocol::Status;

using Occupant = std::variant<std::monostate, Player, game::BotLevel>;

/// The kind of room. Call its hooks as in `room.format->continues(room)`. The index is stored, so never reorder these.
using AnyFormat = std::variant<Casual, Table, Match, Lesson, ByDays, TournamentMatch, SideGame, Daily>;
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

struct MissedDeadline {
    Seat seat = Seat::first;
    DeadlineReason reason = DeadlineReason::first_move;

    bool operator==(const MissedDeadline&) const = default;
};

/// Everything about a room that is stored: a plain value. A change is made to a copy, which replaces the room
/// once it is on disk.
struct Room {
    RoomCode code;
    std::int64_t version = 1;
    WallTime created;
    game::Rules rules;
    std::optional<Seat> first;  ///< The seat that starts once both are taken. Empty to choose at random.
    std::optional<PlayerId> host;
    bool is_public = false;
    std::string title;
    bool chat_off = false;
    Format format;
    std::vector<PlayerId> banned;
    int first_to = 0;                 ///< The score that wins a series, if this is one.
    std::optional<PlayerId> invited;  ///< The challenged player, for whom the free seat is reserved.
    WallTime due;                     ///< A deadline that must survive restarts, for games by days and standing tables.
    bool closing = false;             ///< The host closed the room during a game, which is aborted first.
    AddressGroup address_group{};     ///< Where a room that may be listed was opened from.

    PerSeat<Occupant> seats;
    PerSeat<int> score;
    /// The seat with a pending offer: a challenge before a game, a take-back during one, or a rematch after one.
    std::optional<Seat> offer;
    PerSeat<int> offers_unmet;  ///< Each seat's unaccepted offers during this game, or since it ended.
    int undone = 0;             ///< Take-backs in this game.
    bool hinted = false;        ///< This game has had a hint. It is noted only if the format keeps a record.
    Status status = Status::waiting;
    int game = 1;
    Seat starter = Seat::first;
    SmallVector<game::Move, 16> moves;
    game::Board board;
    std::optional<game::Clock> clock;
    std::optional<Result> result;
    std::optional<MissedDeadline> missed;  ///< Set if the game was ended by a deadline other than its time limit.
    PerSeat<bool> unseen;                  ///< Which players had not seen this game when the room was last stored.
    std::string unknown_fields;            ///< Fields that a later version stored. They are written back unchanged.

    [[nodiscard]] static Room with(const game::Rules& rules) { return {.rules = rules, .board = rules.start}; }
    bool operator==(const Room&) const = default;

    /// Describes the first invariant that the room breaks, if any. Such a room is never stored or loaded.
    [[nodiscard]] std::optional<std::string_view> fault() const;

    [[nodiscard]] const Player* person(Seat seat) const { return get_if<Player>(&seats[seat]); }
    [[nodiscard]] const game::BotLevel* bot(Seat seat) const { return get_if<game::BotLevel>(&seats[seat]); }
    [[nodiscard]] bool is_free(Seat seat) const { return holds_alternative<std::monostate>(seats[seat]); }
    [[nodiscard]] std::optional<PlayerId> person_id(Seat seat) const;
    [[nodiscard]] PerSeat<std::optional<PlayerId>> person_ids() const {
        return {{person_id(Seat::first), person_id(Seat::second)}};
    }
    [[nodiscard]] std::optional<Seat> seat_of(PlayerId player) const;
    /// The player, with any other name that the room's tournament has given them.
    [[nodiscard]] Player as_named_here(Player player) const;
    /// The code of the room's tournament, or an empty string.
    [[nodiscard]] std::string tournament() const {
        return is<TournamentMatch>(format) ? get<TournamentMatch>(format).tournament.str() : "";
    }
    /// The code of a side game's table, or an empty string.
    [[nodiscard]] std::string at_table() const { return is<SideGame>(format) ? get<SideGame>(format).table.str() : ""; }
    /// Whether the game is left out of its format's record, because it has had a hint or a take-back.
    [[nodiscard]] bool is_assisted() const { return (hinted || undone > 0) && format->keeps_record(*this); }
    /// Whether the game has been won, and belongs in its format's record.
    [[nodiscard]] bool counts_for_record() const {
        return result && result->winner && format->keeps_record(*this) && !is_assisted();
    }
    [[nodiscard]] bool is_bots_table() const { return is<Table>(format) && bot(Seat::second) != nullptr; }
    [[nodiscard]] std::span<const PlayerId> waiting_list() const;
    /// The player's place on the waiting list, counting from 1.
    [[nodiscard]] std::optional<int> position_of(PlayerId player) const;
    [[nodiscard]] bool bans(PlayerId player) const { return std::ranges::count(banned, player) > 0; }
    [[nodiscard]] Seat mover_of(std::size_t ply) const { return ply % 2 == 0 ? starter : other(starter); }
    [[nodiscard]] Seat turn() const { return mover_of(moves.size()); }
    [[nodiscard]] bool clock_runs() const { return clock && status == Status::playing && !moves.empty(); }
    [[nodiscard]] bool has_moved(Seat seat) const { return moves.size() > (seat == starter ? 0U : 1U); }
    /// Whether the game has finished and the format does not start another by itself.
    [[nodiscard]] bool is_over() const { return status == Status::finished && !format->continues(*this); }
    /// Whether the player is a person in a timed game here, or in a match that is not over.
    [[nodiscard]] bool keeps_busy(PlayerId player) const;
    /// Whether the first seat passes to the next challenger once its player has gone.
    [[nodiscard]] bool passes_seat_on() const { return status == Status::finished && is_bots_table(); }
    [[nodiscard]] bool starts_afresh() const { return format->starts_afresh(*this); }
    [[nodiscard]] bool began_since(const Room& before) const;
    [[nodiscard]] bool reseated_since(const Room& before) const;
    /// Whether a new turn has started since `before`, because a game began or the other seat is now to move.
    [[nodiscard]] bool turned_since(const Room& before) const;
    /// The error for a request that needs a game in progress.
    [[nodiscard]] protocol::Error not_playing() const {
        return status == Status::waiting ? refusal("game_not_started") : refusal("game_over");
    }
    [[nodiscard]] std::optional<protocol::Error> why_no_rematch() const;

    [[nodiscard]] std::optional<Seat> series_winner() const;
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
    /// Cancels the pending offer, and counts it in `offers_unmet`.
    void drop_offer();
    /// Ends the game while the seat whose turn it is has been thinking for `spent`.
    void finish(Result outcome, Millis spent);
    void start_next_game();
};

}  // namespace marienbad::model
