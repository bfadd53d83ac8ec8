#include "server/core/room/room.hpp"

#include "server/game/match.hpp"

namespace marienbad::core {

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

bool Room::match_continues() const {
    return rated && game < game::games_in_match && result && result->winner;
}

void Room::sit(Seat seat, Occupant occupant, game::Random& random) {
    seats[seat] = std::move(occupant);
    if (!is_free(other(seat))) {
        starter = first ? *first : random.pick(game::both_seats);
        status = Status::playing;
    }
}

void Room::vacate(Seat seat) {
    seats[seat] = {};
    if (status == Status::finished) {
        reset_board();
        score = {};
        status = Status::waiting;
    }
}

void Room::play(game::Move move, Millis spent) {
    const Seat mover = turn();
    if (clock && clock_runs()) {
        clock = clock->after_move(mover, spent);
    }
    board = board.after(move);
    moves.push_back(move);
    if (board.items() == 0) {
        finish({winner_after_last_item(rules, mover), EndReason::last_item}, Millis{0});
    }
}

void Room::finish(Result outcome, Millis spent) {
    if (clock && clock_runs()) {
        clock = clock->charged(turn(), spent);
    }
    if (outcome.winner) {
        ++score[*outcome.winner];
    }
    result = outcome;
    status = Status::finished;
}

void Room::start_next_game() {
    reset_board();
    // A lesson can only be won from the side that starts, so trying again keeps it.
    starter = lesson.empty() ? other(starter) : starter;
    status = Status::playing;
}

void Room::reset_board() {
    ++game;
    board = rules.start;
    moves.clear();
    result.reset();
    rematch = {};
    if (clock) {
        clock = game::Clock::fresh(clock->initial, clock->increment);
    }
}

}  // namespace marienbad::core
