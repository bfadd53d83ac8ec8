#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/game/board.hpp"
#include "tests/bench/load/line.hpp"

namespace marienbad::load {

/// What every member of a room must be shown.
struct Position {
    int change = 0;  ///< Counts moves and requests for a rematch.
    int game = 1;
    int ply = 0;
    game::Board board = game::Rules{}.start;
    bool operator==(const Position&) const = default;
};

struct RoomName {
    std::uint32_t number = 0;
    std::string id;  ///< Assigned by the server when the first member enters.
};

/// One connection, speaking one server's protocol. Members 0 and 1 play, and 0 starts the first game.
class Dialect {
public:
    virtual ~Dialect() = default;
    /// Enters the room. Must be called for member 0 first, then member 1, and so on.
    virtual Task<> enter(Line& line, RoomName& room, int member) = 0;
    /// Sends `move`, or asks for a rematch if `move` is empty.
    virtual void act(Line& line, const RoomName& room, const Position& position, std::optional<game::Move> move) = 0;
    /// The position that a frame shows, if it shows a new one. `expected` fills in what this protocol does not carry.
    virtual std::optional<Position> read(Line& line, std::string_view frame, const Position& expected) = 0;
};

[[nodiscard]] std::unique_ptr<Dialect> speak_marienbad();
/// Every member also follows their inbox, as the page does.
[[nodiscard]] std::unique_ptr<Dialect> speak_marienbad_with_inbox();
[[nodiscard]] std::unique_ptr<Dialect> speak_floor();
[[nodiscard]] std::unique_ptr<Dialect> speak_colyseus();
[[nodiscard]] std::unique_ptr<Dialect> speak_boardgame();

/// Parses `game`, and the `ply` and `rows` that follow it in the JSON.
[[nodiscard]] Position position_in(std::string_view json, int change);

}  // namespace marienbad::load
