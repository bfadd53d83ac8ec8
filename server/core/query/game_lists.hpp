// The lists of finished games that anybody may read. These functions run on the store's low-priority thread.
#pragma once

#include "server/core/ports/context.hpp"
#include "server/model/history.hpp"

namespace marienbad::core {

/// Decodes a cursor: the page holds the rows whose serial numbers are below the result. Empty if `after` is invalid.
[[nodiscard]] std::optional<std::int64_t> serial_before(const std::optional<std::string>& after);
/// Whether the match that this game belongs to has changed ratings, or still may.
[[nodiscard]] bool is_rated(const PastGame& past, Database& database);

/// Whose games a list has.
struct GameSource {
    enum class Kind : std::uint8_t { public_rooms, room, tournament } kind = Kind::public_rooms;
    std::string code{};
    std::optional<PlayerId> entrant{};  ///< For a tournament: only this player's games.
};

/// Up to `most` games after the cursor, newest first. A room that has closed still has its list. A page of a
/// tournament's list has the moves too, so it ends early if its games are very long.
[[nodiscard]] std::variant<protocol::GameList, protocol::Error> list_games(Database& database, const GameSource& source,
                                                                           const std::optional<std::string>& after,
                                                                           std::size_t most);

/// All of a tournament's games, oldest first, unless there are too many for one response.
[[nodiscard]] std::variant<protocol::GameList, protocol::Error> all_games_of(Database& database,
                                                                             const std::string& tournament);

/// Adds a table's recent results and its winners to what the nodes have reported of its side games.
[[nodiscard]] protocol::Message complete_table(Database& database, protocol::TableActivity activity);

}  // namespace marienbad::core
