#include "server/model/room.hpp"

#include <numeric>
#include <utility>

namespace marienbad::model {
namespace {

void reset_board(Room& room) {
    ++room.game;
    room.board = room.rules.start;
    room.moves.clear();
    room.result.reset();
    room.missed.reset();
    room.offer.reset();
    room.offers_unmet = {};
    room.undone = 0;
    room.hinted = false;
    if (room.clock) {
        room.clock = game::Clock::fresh(room.clock->initial, room.clock->increment);
    }
}

}  // namespace

std::optional<PlayerId> Room::person_id(Seat seat) const {
    return person(seat) != nullptr ? std::optional{person(seat)->id} : std::nullopt;
}

std::optional<Seat> Room::seat_of(PlayerId player) const {
    for (const Seat seat : game::both_seats) {
        if (person_id(seat) == player) {
            return seat;
        }
    }
    return std::nullopt;
}

Player Room::as_named_here(Player player) const {
    const auto* match = get_if<TournamentMatch>(&format);
    const auto seat = match != nullptr && !player.deleted ? seat_of(player.id) : std::nullopt;
    if (seat && !match->aliases[*seat].empty()) {
        player.name = match->aliases[*seat];
    }
    return player;
}

std::span<const PlayerId> Room::waiting_list() const {
    const auto* table = get_if<Table>(&format);
    return table != nullptr ? table->waiting_list : std::span<const PlayerId>{};
}

std::optional<int> Room::position_of(PlayerId player) const {
    const auto found = std::ranges::find(waiting_list(), player);
    return found == waiting_list().end() ? std::nullopt
                                         : std::optional{static_cast<int>(found - waiting_list().begin()) + 1};
}

void Room::leave_waiting_list(PlayerId player) {
    if (auto* table = get_if<Table>(&format)) {
        std::erase(table->waiting_list, player);
    }
}

bool Room::keeps_busy(PlayerId player) const {
    const auto seat = seat_of(player);
    return seat && !person(*seat)->program && (clock || format->is_match()) && status != Status::waiting && !is_over();
}

bool Room::began_since(const Room& before) const {
    return status == Status::playing && (before.status != Status::playing || before.game != game);
}

bool Room::reseated_since(const Room& before) const {
    return std::ranges::any_of(game::both_seats, [&](Seat seat) { return person_id(seat) != before.person_id(seat); });
}

bool Room::turned_since(const Room& before) const {
    return status == Status::playing && (began_since(before) || turn() != before.turn());
}

std::optional<Seat> Room::series_winner() const {
    const auto* winner = std::ranges::find_if(game::both_seats, [&](Seat seat) { return score[seat] >= first_to; });
    return first_to == 0 || winner == game::both_seats.end() ? std::nullopt : std::optional{*winner};
}

bool Room::series_goes_on() const {
    return first_to > 0 && result && result->winner && !series_winner() && !why_no_rematch();
}

std::optional<protocol::Error> Room::why_no_rematch() const {
    if (status != Status::finished) {
        return refusal("rematch_too_early");
    }
    if (closing) {
        return refusal("room_closing");
    }
    if (std::ranges::any_of(game::both_seats,
                            [&](Seat seat) { return person(seat) != nullptr && person(seat)->deleted; })) {
        return refusal("opponent_deleted");
    }
    return format->why_no_rematch();
}

std::optional<std::string_view> Room::fault() const {
    const auto rows = rules.start.rows();
    const int cap = rules.max_take.value_or(1);
    const bool full = !is_free(Seat::first) && !is_free(Seat::second);
    const int taken =
        std::accumulate(moves.begin(), moves.end(), 0, [](int sum, game::Move move) { return sum + move.take; });
    const std::initializer_list<std::pair<bool, std::string_view>> invariants{
        {!rows.empty() && std::ranges::min(rows) >= 1 && cap >= 1 && cap <= game::max_row_size,
         "its rules are impossible"},
        {version >= 1 && game >= 1 && std::ranges::min(score.values) >= 0 &&
             score[Seat::first] <= game - score[Seat::second],
         "its counts are impossible"},
        {full == (status != Status::waiting), "its status does not fit its seats"},
        {!person_id(Seat::first) || person_id(Seat::first) != person_id(Seat::second), "one player has both seats"},
        {result.has_value() == (status == Status::finished) && (full || moves.empty()),
         "its status does not fit its game"},
        {taken + board.items() == rules.start.items(), "its board does not fit its moves"},
        {(board.items() == 0) == (result && result->reason == EndReason::last_item),
         "its result does not fit its board"},
        {!result || result->winner.has_value() == (result->reason != EndReason::aborted), "its result has no winner"},
        {!offer || (person(*offer) != nullptr && (status != Status::playing || has_moved(*offer))),
         "its offer is impossible"},
        {invited.has_value() == (offer && status == Status::waiting), "its challenge does not fit its status"},
        {first_to == 0 || std::ranges::max(score.values) + (result ? 0 : 1) <= first_to, "its series has overrun"},
        {!closing || status != Status::playing, "it is closing in mid-game"},
        {!clock || std::ranges::min(clock->remaining.values) >= Millis{0}, "a clock is below zero"},
        {format->fits(*this), "it does not fit its format"}};
    const auto* broken = std::ranges::find(invariants, false, &std::pair<bool, std::string_view>::first);
    return broken == invariants.end() ? std::nullopt : std::optional{broken->second};
}

void Room::sit(Seat seat, Occupant occupant, game::Random& random) {
    require(is_free(seat), "only a free seat is taken");
    seats[seat] = std::move(occupant);
    leave_waiting_list(person_id(seat).value_or(PlayerId{}));
    if (!is_free(other(seat))) {
        starter = first ? *first : random.pick(game::both_seats);
        status = Status::playing;
        unseen = {{true, true}};
        invited.reset();
        offer.reset();
    }
}

void Room::vacate(Seat seat) {
    require(status != Status::playing, "nobody gets up during a game");
    seats[seat] = {};
    if (status == Status::finished) {
        reset_board(*this);
        score = {};
        status = Status::waiting;
    }
}

void Room::play(game::Move move, Millis spent) {
    require(status == Status::playing && !game::why_illegal(rules, board, move.row, move.take), "a move is legal");
    const Seat mover = turn();
    if (clock && clock_runs()) {
        clock = clock->after_move(mover, spent);
    }
    board = board.after(move);
    moves.push_back(move);
    drop_offer();
    if (board.items() == 0) {
        finish({winner_after_last_item(rules, mover), EndReason::last_item}, Millis{0});
    }
}

void Room::take_back(Seat asker, Millis spent) {
    require(status == Status::playing && has_moved(asker), "only a move of a game under way is taken back");
    if (clock) {
        clock = clock->charged(turn(), spent);
    }
    do {
        moves.pop_back();
        if (clock && clock_runs()) {
            clock = clock->without_increment(turn());
        }
    } while (turn() != asker);
    board = rules.start;
    for (const game::Move move : moves) {
        board = board.after(move);
    }
    ++undone;
    offer.reset();
}

void Room::drop_offer() {
    if (const auto maker = std::exchange(offer, std::nullopt)) {
        ++offers_unmet[*maker];
    }
}

void Room::finish(Result outcome, Millis spent) {
    require(status == Status::playing, "only a game under way ends");
    if (clock && clock_runs()) {
        clock = clock->charged(turn(), spent);
    }
    if (outcome.winner) {
        ++score[*outcome.winner];
    }
    offer.reset();
    offers_unmet = {};
    result = outcome;
    status = Status::finished;
    format->count_game(*this);
}

void Room::start_next_game() {
    require(status == Status::finished, "a game starts after the last has ended");
    reset_board(*this);
    score = series_winner() ? PerSeat<int>{} : score;
    starter = format->next_starter(starter);
    status = Status::playing;
    unseen = {{true, true}};
}

}  // namespace marienbad::model
