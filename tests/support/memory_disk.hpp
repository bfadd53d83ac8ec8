#pragma once

#include <map>
#include <string>
#include <utility>

#include "tests/support/rig.hpp"

namespace marienbad::test {

/// Throws std::logic_error unless `holds`.
void ensure(bool holds, const char* otherwise);

/// A database that is fast enough to simulate and fuzz against. It keeps rooms, games, identities and leases, and
/// throws std::logic_error at a write that the real store would refuse or should never see.
class MemoryDisk final : public Disk, public cluster::LeaseTable, core::StoreReader {
public:
    using Stored = std::shared_ptr<const core::Room>;

    bool write(const core::Records& records, std::optional<store::Epoch> lease) override;
    core::StoreReader& reader() override { return *this; }
    /// Each goes through the real stored format on its way out.
    std::vector<core::Room> open_rooms() override;
    /// As the store would give it now.
    [[nodiscard]] core::Player current(core::PlayerId id) const;

    std::map<core::RoomCode, Stored> rooms;
    std::map<core::RoomCode, std::int64_t> versions;  ///< Also of rooms that have closed.
    std::map<std::pair<core::RoomCode, int>, Stored> games;
    std::map<core::RoomCode, store::Epoch> owners;
    std::map<core::RoomCode, std::string> damaged;  ///< Rows of `rooms` that cannot be read, until they are set aside.
    std::map<core::RoomCode, std::vector<core::ChatMessage>> chat;
    std::map<core::RoomCode, core::StoredTournament> tournaments;
    std::map<core::RoomCode, core::Pairing> results;  ///< By room, until they are counted.
    /// Sees each change to a tournament before it is made.
    std::function<void(const core::StoredTournament& before, const core::TournamentChange& change)> on_tournament;
    std::map<core::PlayerId, core::Sanctions> sanctions;
    int matches_rated = 0;
    core::Instant now;  ///< The clock that times leases.
    /// Sees each change to a room before it is made.
    std::function<void(const core::Room& before, const core::Room& after)> on_change;

private:
    void write_room(const core::Record& record, store::Epoch lease);
    void write_tournament(const core::Record& record);
    void write_identity(const core::Record& record);
    [[nodiscard]] store::StoredRoom row_of(const core::Room& room) const;
    [[nodiscard]] std::vector<core::Room> rooms_where(const std::function<bool(const core::Room&)>& wanted) const;

    std::optional<core::Player> player_by_token(const core::Digest& token) override;
    std::optional<core::PlayerStats> player(core::PlayerId id) override;
    core::Credentials credentials(core::PlayerId id) override;
    std::vector<core::PlayerId> changed_since(core::WallTime time, std::size_t most) override;
    std::optional<core::WallTime> guest_last_seen(core::PlayerId /*id*/) override { return std::nullopt; }
    std::vector<core::Room> hosted_by(core::PlayerId id, std::size_t most) override;
    std::vector<core::Room> seats_of(core::PlayerId id, std::size_t most) override;
    std::vector<core::Room> challenges_to(core::PlayerId id, std::size_t most) override;
    int unmet_challenges(core::PlayerId /*from*/, core::PlayerId /*to*/, core::WallTime /*time*/) override { return 0; }
    int wins_against(core::PlayerId /*winner*/, core::PlayerId /*loser*/) override { return 0; }
    std::vector<core::ChatMessage> chat_of(core::RoomCode room) override;
    bool is_open(core::RoomCode code) override { return rooms.contains(code); }
    int last_game_in(core::RoomCode code) override;
    bool code_taken(core::RoomCode code) override { return versions.contains(code); }
    std::vector<core::PastGame> games_of(core::PlayerId id, std::int64_t before, std::size_t most) override;
    std::optional<core::PastGame> game(core::RoomCode code, std::int64_t number) override;
    std::vector<core::PlayerStats> leaders(std::size_t /*most*/) override { return {}; }
    std::vector<std::string> lessons_passed(core::PlayerId /*id*/) override { return {}; }

    std::optional<core::StoredTournament> tournament(core::RoomCode code) override;
    std::vector<core::Tournament> unfinished_tournaments() override;
    std::vector<std::pair<core::RoomCode, core::Pairing>> uncounted_results(std::size_t most) override;
    std::vector<std::pair<core::Tournament, std::size_t>> tournaments_for(core::PlayerId id, std::size_t most) override;

    std::size_t entrants_in(core::RoomCode code) override { return tournaments.at(code).entrants.size(); }
    core::Announcement announcement() override { return announcement_; }
    bool is_name_withheld(const std::string& /*name*/, core::WallTime /*now*/) override { return false; }
    std::optional<core::Sanction> bar_on(const std::string& /*address*/, core::WallTime /*now*/) override {
        return std::nullopt;
    }
    std::vector<core::PlayerId> players_called(const std::string& /*part*/, std::size_t /*most*/) override {
        return {};
    }
    std::vector<core::Room> rooms_from(core::RoomCode first, std::size_t /*most*/) override {
        return rooms_where([&](const core::Room& room) { return room.code >= first; });
    }
    std::optional<std::vector<core::ChatMessage>> chat_involving(core::RoomCode /*room*/,
                                                                 core::PlayerId /*player*/) override {
        return {};
    }
    std::size_t open_reports() override { return 0; }
    std::vector<protocol::Report> reports(std::int64_t /*before*/, std::size_t /*most*/) override { return {}; }
    std::vector<std::pair<std::int64_t, protocol::Action>> actions(std::int64_t /*before*/,
                                                                   std::size_t /*most*/) override {
        return {};
    }

    store::Epoch take() override;
    void renew(store::Epoch epoch) override;
    void give_up(store::Epoch epoch) override;
    void reap() override;
    std::vector<store::Epoch> members() override;
    std::vector<store::StoredRoom> adopt(store::Epoch epoch, std::size_t most) override;
    void set_aside(core::RoomCode room) override;
    std::optional<store::Epoch> owner_of(core::RoomCode room) override;

    std::map<std::string, core::PlayerId> tokens_;
    std::map<std::string, core::PlayerId> links_;
    std::map<core::PlayerId, std::string> names_;
    core::Announcement announcement_;
    std::set<core::PlayerId> programs_;
    std::map<core::PlayerId, core::Blocked> blocks_;
    std::map<core::PlayerId, core::WallTime> changes_;
    std::map<core::PlayerId, Stored> last_games_;
    std::map<store::Epoch, core::Instant> leases_;
    std::int64_t last_epoch_ = 0;
};

}  // namespace marienbad::test
