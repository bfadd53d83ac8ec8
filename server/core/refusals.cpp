#include "server/core/refusals.hpp"

namespace marienbad::core::refusal {

using protocol::Error;
using protocol::ErrorCode;

Error unavailable() {
    return {ErrorCode::unavailable, "The server cannot do that right now. Try again in a moment."};
}

Error no_such_room() {
    return {ErrorCode::no_such_room, "No open room has that code. Check it, or ask for a new link.", "room"};
}

Error no_such_player(std::string field) {
    return {ErrorCode::no_such_player, "Nobody has that id. Check it, or ask them for their link.", std::move(field)};
}

Error no_such_tournament() {
    return {ErrorCode::no_such_tournament, "No tournament has that code. Check it, or ask for its link.", "tournament"};
}

Error bad_cursor() {
    return {ErrorCode::bad_request, R"(The field "after" must be the "next" of an earlier page.)", "after"};
}

Error not_playing(const Room& room) {
    return {ErrorCode::not_playing, room.status == Status::waiting
                                        ? "The game has not started. Wait for the other seat to be taken."
                                        : "The game is over."};
}

Error illegal_move(const Room& room, const protocol::request::Move& move, game::Illegal why) {
    using std::to_string;
    const auto rows = room.board.rows();
    switch (why) {
        case game::Illegal::no_such_row:
            return {ErrorCode::illegal_move, "There is no such row. This board has " + to_string(rows.size()) + ".",
                    "row"};
        case game::Illegal::row_empty:
            return {ErrorCode::illegal_move, "Row " + to_string(move.row + 1) + " is empty. Choose another.", "row"};
        case game::Illegal::takes_nothing:
            return {ErrorCode::illegal_move, "Take at least one item.", "take"};
        case game::Illegal::more_than_row:
            return {ErrorCode::illegal_move,
                    "Row " + to_string(move.row + 1) + " has only " +
                        to_string(rows[static_cast<std::size_t>(move.row)]) + " left. Take fewer.",
                    "take"};
        case game::Illegal::more_than_cap:
            break;
    }
    return {ErrorCode::illegal_move,
            "This room allows at most " + to_string(room.rules.max_take.value_or(0)) + " a move.", "take"};
}

}  // namespace marienbad::core::refusal
