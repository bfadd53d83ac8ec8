#pragma once

#include "server/core/ports/store_reader.hpp"
#include "server/store/database.hpp"
#include "server/store/room_format.hpp"

namespace marienbad::store {

/// Every read, for both engines. Each query is served by an index, so its cost follows its result.
/// A room or game that cannot be unpacked is logged and left out.
class SqlReader final : public core::StoreReader {
public:
    explicit SqlReader(Database& database) : database_(database) {}

    std::optional<Player> player_by_token(const Digest& token) override;
    std::optional<core::PlayerStats> player(PlayerId id) override;
    core::Credentials credentials(PlayerId id) override;
    std::vector<PlayerId> changed_since(WallTime time, std::size_t most) override;
    std::optional<WallTime> guest_last_seen(PlayerId id) override;
    std::vector<Room> hosted_by(PlayerId id, std::size_t most) override;
    std::vector<Room> seats_of(PlayerId id, std::size_t most) override;
    std::vector<Room> challenges_to(PlayerId id, std::size_t most) override;
    int unmet_challenges(PlayerId from, PlayerId to, WallTime time) override;
    int wins_against(PlayerId winner, PlayerId loser) override;
    std::vector<ChatMessage> chat_of(RoomCode room) override;
    bool is_open(RoomCode code) override;
    int last_game_in(RoomCode code) override;
    bool code_taken(RoomCode code) override;
    std::vector<core::PastGame> games_of(PlayerId id, std::int64_t before, std::size_t most) override;
    std::optional<core::PastGame> game(RoomCode code, std::int64_t number) override;
    std::vector<core::PlayerStats> leaders(std::size_t most) override;
    std::vector<std::string> lessons_passed(PlayerId id) override;
    std::optional<StoredTournament> tournament(RoomCode code) override;
    std::vector<Tournament> unfinished_tournaments() override;
    std::vector<std::pair<RoomCode, Pairing>> uncounted_results(std::size_t most) override;
    std::vector<std::pair<Tournament, std::size_t>> tournaments_for(PlayerId id, std::size_t most) override;
    Announcement announcement() override;
    bool is_name_withheld(const std::string& name, WallTime now) override;
    std::optional<Sanction> bar_on(const std::string& address, WallTime now) override;
    std::vector<PlayerId> players_called(const std::string& part, std::size_t most) override;
    std::vector<Room> rooms_from(RoomCode first, std::size_t most) override;
    std::optional<std::vector<ChatMessage>> chat_involving(RoomCode room, PlayerId player) override;
    std::size_t open_reports() override;
    std::vector<protocol::Report> reports(std::int64_t before, std::size_t most) override;
    std::vector<std::pair<std::int64_t, protocol::Action>> actions(std::int64_t before, std::size_t most) override;
    std::size_t entrants_in(RoomCode tournament) override;

    /// Also of a deleted player, while an open room still needs it.
    game::Rating rating(PlayerId id);
    /// Open rooms in the order of their codes, from `first` on.
    std::vector<StoredRoom> open_rooms(RoomCode first, std::size_t most);

private:
    Sanctions sanctions_of(PlayerId id);
    std::vector<ChatMessage> read_chat(const char* sql, RoomCode room);
    std::vector<Room> read_rooms(const std::string& sql, Database::Values values);

    Database& database_;
};

}  // namespace marienbad::store
