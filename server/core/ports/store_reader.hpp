#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "server/model/announcement.hpp"
#include "server/model/chat_message.hpp"
#include "server/model/history.hpp"
#include "server/model/room.hpp"
#include "server/model/sanction.hpp"
#include "server/model/tournament.hpp"

namespace marienbad::core {

/// Who a player is now, by which tokens, and whom they have blocked.
struct Credentials {
    Player player;
    std::vector<Digest> tokens;
    Blocked blocked;
    WallTime born{};
    Sanctions sanctions{};
};

/// What the core may read from the store. Calls block, and throw when the store fails: they are made by a ReadQueue.
class StoreReader {
public:
    virtual ~StoreReader() = default;
    virtual std::optional<Player> player_by_token(const Digest& token) = 0;
    virtual std::optional<PlayerStats> player(PlayerId id) = 0;
    /// Of a player who may have been deleted.
    virtual Credentials credentials(PlayerId id) = 0;
    /// The latest first.
    virtual std::vector<PlayerId> changed_since(WallTime time, std::size_t most) = 0;
    /// When a guest who could yet be pruned was last seen.
    virtual std::optional<WallTime> guest_last_seen(PlayerId id) = 0;
    /// The open rooms that a player hosts.
    virtual std::vector<Room> hosted_by(PlayerId id, std::size_t most) = 0;
    /// The open rooms where a player has a seat.
    virtual std::vector<Room> seats_of(PlayerId id, std::size_t most) = 0;
    /// The open rooms that keep a seat for a player.
    virtual std::vector<Room> challenges_to(PlayerId id, std::size_t most) = 0;
    /// How many challenges from one player to another are open, or have come to nothing since `time`.
    virtual int unmet_challenges(PlayerId from, PlayerId to, WallTime time) = 0;
    virtual int wins_against(PlayerId winner, PlayerId loser) = 0;
    /// Oldest first.
    virtual std::vector<ChatMessage> chat_of(RoomCode room) = 0;
    virtual bool is_open(RoomCode code) = 0;
    /// The number of the last finished game with this code, or 0.
    virtual int last_game_in(RoomCode code) = 0;
    /// Whether an open room, a past game or a tournament has this code.
    virtual bool code_taken(RoomCode code) = 0;
    /// A player's games with a serial below `before`, newest first.
    virtual std::vector<PastGame> games_of(PlayerId id, std::int64_t before, std::size_t most) = 0;
    virtual std::optional<PastGame> game(RoomCode code, std::int64_t number) = 0;
    /// The best of the players whose rating is settled, and rests on enough different opponents.
    virtual std::vector<PlayerStats> leaders(std::size_t most) = 0;
    virtual std::vector<std::string> lessons_passed(PlayerId id) = 0;

    virtual std::optional<StoredTournament> tournament(RoomCode code) = 0;
    virtual std::size_t entrants_in(RoomCode tournament) = 0;
    virtual std::vector<Tournament> unfinished_tournaments() = 0;
    /// Each with its tournament's code.
    virtual std::vector<std::pair<RoomCode, Pairing>> uncounted_results(std::size_t most) = 0;
    /// The public ones and the player's own, unfinished and then newest first, each with its number of entrants.
    virtual std::vector<std::pair<Tournament, std::size_t>> tournaments_for(PlayerId id, std::size_t most) = 0;

    virtual Announcement announcement() = 0;
    /// Whether the operator replaced this name, and its owner has since deleted their identity. See `PlayerDeleted`.
    virtual bool is_name_withheld(const std::string& name, WallTime now) = 0;
    virtual std::optional<Sanction> bar_on(const std::string& address, WallTime now) = 0;
    /// By part of a name, or of one that a sanction has replaced; or, with none, those who have a sanction.
    virtual std::vector<PlayerId> players_called(const std::string& part, std::size_t most) = 0;
    /// In the order of their codes, from `first` on.
    virtual std::vector<Room> rooms_from(RoomCode first, std::size_t most) = 0;
    /// The chat of a room that is open or has closed lately, oldest first. Nothing unless `player` has spoken there,
    /// has played there, or hosts it.
    virtual std::optional<std::vector<ChatMessage>> chat_involving(RoomCode room, PlayerId player) = 0;
    virtual std::size_t open_reports() = 0;
    /// This and the next are newest first.
    virtual std::vector<protocol::Report> reports(std::int64_t before, std::size_t most) = 0;
    virtual std::vector<std::pair<std::int64_t, protocol::Action>> actions(std::int64_t before, std::size_t most) = 0;
};

/// Runs queries somewhere that live games do not wait for.
class ReadQueue {
public:
    virtual ~ReadQueue() = default;

    /// Later, `done` gets what `query` returned, or nothing if the store failed. `query` runs on another thread,
    /// and so must own all that it uses.
    template <class Query, class Done>
    void read(Query query, Done done) {
        auto found = std::make_shared<std::optional<std::invoke_result_t<Query, StoreReader&>>>();
        submit([found, query = std::move(query)](StoreReader& reader) { *found = query(reader); },
               [found, done = std::move(done)]() mutable { done(std::move(*found)); });
    }

protected:
    /// Runs `job` unless the store is down, then `done` on the core's thread, and never from within this call.
    virtual void submit(std::function<void(StoreReader&)> job, std::function<void()> done) = 0;
};

}  // namespace marienbad::core
