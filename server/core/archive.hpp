#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "server/core/room.hpp"
#include "server/game/rating.hpp"

namespace marienbad::core {

struct PlayerRecord {
    Player player;
    game::Rating rating;
    int matches = 0;
    int wins = 0;
    int losses = 0;
};

struct PastGame {
    std::int64_t serial = 0;  ///< Rises with each game stored.
    Room room;                ///< As it was when the game ended. A deleted player has the id 0.
    WallTime finished;
};

/// What the core may read from the store. Calls block, and throw when the store fails: they are made by a Reader.
class Archive {
public:
    virtual ~Archive() = default;
    virtual std::optional<Player> player_by_token(const Digest& token) = 0;
    virtual std::optional<PlayerRecord> player(PlayerId id) = 0;
    /// The open rooms where a player has a seat.
    virtual std::vector<Room> seats_of(PlayerId id, std::size_t most) = 0;
    /// Whether an open room or a past game has this code.
    virtual bool code_taken(RoomCode code) = 0;
    /// A player's games with a serial below `before`, newest first.
    virtual std::vector<PastGame> games_of(PlayerId id, std::int64_t before, std::size_t most) = 0;
    virtual std::optional<PastGame> game(RoomCode code, std::int64_t number) = 0;
    /// The best of the players whose rating is settled.
    virtual std::vector<PlayerRecord> leaders(std::size_t most) = 0;
    virtual std::vector<std::string> lessons_passed(PlayerId id) = 0;
};

/// Runs queries somewhere that live games do not wait for.
class Reader {
public:
    virtual ~Reader() = default;

    /// Later, `done` gets what `query` returned, or nothing if the store failed. `query` runs on another thread,
    /// and so must own all that it uses.
    template <class Query, class Done>
    void read(Query query, Done done) {
        auto found = std::make_shared<std::optional<std::invoke_result_t<Query, Archive&>>>();
        submit([found, query = std::move(query)](Archive& archive) { *found = query(archive); },
               [found, done = std::move(done)]() mutable { done(std::move(*found)); });
    }

protected:
    /// Runs `job` unless the store is down, then `done` on the core's thread, and never from within this call.
    virtual void submit(std::function<void(Archive&)> job, std::function<void()> done) = 0;
};

}  // namespace marienbad::core
