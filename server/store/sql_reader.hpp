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

    std::optional<core::Player> player_by_token(const core::Digest& token) override;
    std::optional<core::PlayerStats> player(core::PlayerId id) override;
    core::Credentials credentials(core::PlayerId id) override;
    std::vector<core::PlayerId> changed_since(core::WallTime time, std::size_t most) override;
    std::optional<core::WallTime> guest_last_seen(core::PlayerId id) override;
    std::vector<core::Room> hosted_by(core::PlayerId id, std::size_t most) override;
    std::vector<core::Room> seats_of(core::PlayerId id, std::size_t most) override;
    std::vector<core::Room> challenges_to(core::PlayerId id, std::size_t most) override;
    int unmet_challenges(core::PlayerId from, core::PlayerId to, core::WallTime time) override;
    int wins_against(core::PlayerId winner, core::PlayerId loser) override;
    std::vector<core::ChatMessage> chat_of(core::RoomCode room) override;
    bool is_open(core::RoomCode code) override;
    int last_game_in(core::RoomCode code) override;
    bool code_taken(core::RoomCode code) override;
    std::vector<core::PastGame> games_of(core::PlayerId id, std::int64_t before, std::size_t most) override;
    std::optional<core::PastGame> game(core::RoomCode code, std::int64_t number) override;
    std::vector<core::PlayerStats> leaders(std::size_t most) override;
    std::vector<std::string> lessons_passed(core::PlayerId id) override;
    std::optional<core::StoredTournament> tournament(core::RoomCode code) override;
    std::vector<core::Tournament> unfinished_tournaments() override;
    std::vector<std::pair<core::RoomCode, core::Pairing>> uncounted_results(std::size_t most) override;
    std::vector<std::pair<core::Tournament, std::size_t>> tournaments_for(core::PlayerId id, std::size_t most) override;
    core::Announcement announcement() override;
    bool is_name_withheld(const std::string& name, core::WallTime now) override;
    std::optional<core::Sanction> bar_on(const std::string& address, core::WallTime now) override;
    std::vector<core::PlayerId> players_called(const std::string& part, std::size_t most) override;
    std::vector<core::Room> rooms_from(core::RoomCode first, std::size_t most) override;
    std::optional<std::vector<core::ChatMessage>> chat_involving(core::RoomCode room, core::PlayerId player) override;
    std::size_t open_reports() override;
    std::vector<protocol::Report> reports(std::int64_t before, std::size_t most) override;
    std::vector<std::pair<std::int64_t, protocol::Action>> actions(std::int64_t before, std::size_t most) override;
    std::size_t entrants_in(core::RoomCode tournament) override;

    /// Also of a deleted player, while an open room still needs it.
    game::Rating rating(core::PlayerId id);
    /// Open rooms in the order of their codes, from `first` on.
    std::vector<StoredRoom> open_rooms(core::RoomCode first, std::size_t most);

private:
    core::Sanctions sanctions_of(core::PlayerId id);
    std::vector<core::ChatMessage> read_chat(const char* sql, core::RoomCode room);
    std::vector<core::Room> read_rooms(const std::string& sql, Database::Values values);

    Database& database_;
};

}  // namespace marienbad::store
