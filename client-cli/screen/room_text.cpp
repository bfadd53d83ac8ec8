#include "client-cli/screen/room_text.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "client-cli/screen/inbox_text.hpp"
#include "client-cli/screen/listings.hpp"
#include "client-cli/screen/table_text.hpp"

namespace marienbad::client::render {
namespace {

Lines game_over(const RoomModel& room, const Style& style, Output output) {
    const protocol::State& state = room.state().value();
    Lines lines{style.bold(result(state.players, state.result.value()))};
    if (state.missed && output != Output::pipe) {
        const int seat = state.missed->seat;
        lines.push_back(
            missed_deadline(state.missed->reason, seat == room.seat() ? "You" : player(state.players, seat)));
    }
    const Ending ending = ending_of(state);
    if (ending == Ending::match_forfeited) {
        lines.emplace_back("Somebody did not come, and forfeits the match.");
    } else if (ending == Ending::match_called_off && state.match->ended_by_organiser) {
        const auto forfeiter = state.match->forfeiter;
        lines.push_back("The organiser has ended the match. " +
                        (forfeiter ? player(state.players, 1 - *forfeiter) + " gets the points of the unfinished games."
                                   : "Only the games that were finished count."));
    } else if (ending == Ending::match_called_off) {
        lines.emplace_back("The match is called off, and is not rated.");
    } else if (ending == Ending::series_over) {
        lines.push_back(
            style.bold(fmt::format("{} wins the series, {}-{}.", player(state.players, *state.series_winner),
                                   std::ranges::max(state.score), std::ranges::min(state.score))));
    }
    if (ending == Ending::match_goes_on) {
        lines.emplace_back("The second game starts in a moment.");
    } else if (ending == Ending::series_goes_on) {
        lines.emplace_back("The next game starts in a moment, if both players are here.");
    } else if (output != Output::pipe && (state.tournament.empty() || !room.seat())) {
        lines.push_back(
            style.dim(room.seat() && state.can_rematch ? "Type rematch, analyse or quit." : "Type analyse or quit."));
    }
    return lines;
}

std::string not_started(const RoomModel& room, const Style& style, Output output) {
    const protocol::State& state = room.state().value();
    if (state.opponent == room.user_id()) {
        const auto clock = state.clock ? fmt::format(", with {} s added a move", state.clock->increment_ms / 1000) : "";
        return style.bold(player(state.players, 0) + " challenges you" + clock + ".") + " Type accept or decline.";
    }
    if (!state.opponent.empty()) {
        return "Waiting for an answer to the challenge.";
    }
    return room.seat() ? "Waiting for an opponent."
                       : "Waiting for players." + std::string(output != Output::pipe ? " Type sit to play." : "");
}

std::string whose_turn(const RoomModel& room, const Style& style, Output output) {
    const protocol::State& state = room.state().value();
    if (!room.my_turn()) {
        const bool may_wait = state.table && !room.seat() && !room.waiting_position() && output != Output::pipe;
        const char* tip = state.standing ? " Type bot to play now, or line." : " Type line to play next.";
        return player(state.players, state.turn.value()) + " to move." + (may_wait ? style.dim(tip) : "");
    }
    const bool newcomer = state.game == 1 && state.ply < 2 && output != Output::full_screen;
    return style.bold("Your move.") + (newcomer ? " Type the row, then how many to take. Or: help" : "");
}

}  // namespace

std::string seat_name(const RoomModel& room, int seat, const Style& style) {
    const std::string name = player(room.players(), seat, room.remembered());
    return of_seat(room.players(), seat).value_or(protocol::Player{}).bot ? style.accent(name) : style.bold(name);
}

std::string seat_notes(const RoomModel& room, int seat) {
    const char* absence = room.has_left(seat) ? " (left)" : " (away)";
    return std::string(seat == room.seat() ? " (you)" : "") + (room.is_away(seat) ? absence : "") +
           (lag_ms(room.presence(), seat) ? " (poor connection)" : "") +
           (room.state().value().clock ? " " + time(room.time_left(seat)) : "");
}

std::string offer(const RoomModel& room, Output output) {
    const protocol::State& state = room.state().value();
    const char* what = state.result ? "a rematch" : "a take-back";
    if (offerer(state) == room.seat()) {
        return fmt::format("You have asked for {}.{}", what,
                           output != Output::pipe ? " Type decline to withdraw it." : "");
    }
    return fmt::format(
        "{} wants {}.{}", player(state.players, offerer(state).value()), what,
        room.seat() ? fmt::format(" Type {} to accept, or decline.", state.result ? "rematch" : "takeback") : "");
}

Lines status(const RoomModel& room, const Style& style, Output output) {
    const protocol::State& state = room.state().value();
    const auto& moves = room.moves();
    if (const std::size_t ply = moves.size() - room.plies_back(); room.plies_back() > 0) {
        return {ply == 0 ? "The start. Type back, next or live."
                         : fmt::format("Move {} of {}: {}. Type back, next or live.", ply, moves.size(),
                                       move(state.players, moves[ply - 1]))};
    }
    Lines lines;
    if (state.table && !state.turn) {
        lines.push_back(style.dim(table_record(*state.table)));
    }
    if (state.last_move) {
        lines.push_back(move(state.players, *state.last_move) + ".");
    }
    if (state.result && !state.turn) {
        std::ranges::copy(game_over(room, style, output), std::back_inserter(lines));
    } else {
        lines.push_back(state.turn ? whose_turn(room, style, output) : not_started(room, style, output));
    }
    if (state.assisted && room.seat() && output != Output::pipe) {
        lines.push_back(style.dim("With a hint or a take-back, this game does not count."));
    }
    if (state.due_in_ms) {
        lines.push_back(fmt::format("{} {}.", state.turn ? "The move is due in" : "The invitation lasts",
                                    rough_duration(std::chrono::milliseconds{*state.due_in_ms})));
    }
    if (offerer(state)) {
        lines.push_back(offer(room, output));
    }
    return lines;
}

}  // namespace marienbad::client::render
