#pragma once

#include <map>
#include <string>
#include <utility>

#include "tests/support/rig.hpp"

namespace marienbad::test {

/// Throws std::logic_error unless `holds`.
void ensure(bool holds, const char* otherwise);

/// The real store, plus an in-memory copy of its rooms, games and tournaments that the simulation's checks can read
/// quickly. It throws std::logic_error at a write that breaks an invariant. It also fakes PostgreSQL's leases.
class ObservedDisk final : public Disk, public cluster::LeaseTable {
public:
    using Stored = std::shared_ptr<const core::Room>;

    bool write(const core::Records& records, std::optional<store::Epoch> lease) override;
    /// Adds a room that cannot be unpacked.
    void add_damaged_room(core::RoomCode code, store::Epoch owner);
    /// Throws unless each open room and tournament reads back from the database as it was written.
    void check_reads_back();
    /// The player's identity as it is currently stored.
    [[nodiscard]] core::Player current(core::PlayerId id);

    std::set<std::string> tables_written;
    std::map<core::RoomCode, Stored> rooms;
    std::map<core::RoomCode, std::int64_t> versions;  ///< Each room's latest version, kept after it closes.
    std::map<std::pair<core::RoomCode, int>, Stored> games;
    std::map<core::RoomCode, store::Epoch> owners;
    std::set<core::RoomCode> damaged;  ///< Rows of `rooms` that cannot be read, until they are set aside.
    std::map<core::RoomCode, std::vector<core::ChatMessage>> chat;
    std::map<core::RoomCode, core::StoredTournament> tournaments;
    std::map<core::RoomCode, core::Pairing> results;  ///< Decided pairings by room, until they are counted.
    /// Called before each change to a tournament is stored.
    std::function<void(const core::StoredTournament& before, const core::TournamentChange& change)> on_tournament;

    int matches_rated = 0;
    core::Instant now;  ///< The clock that times leases.
    /// Called before each change to a room is stored.
    std::function<void(const core::Room& before, const core::Room& after)> on_change;
    /// Called before each new room is stored.
    std::function<void(const core::Room& room)> on_open;
    std::uint64_t writes = 0;

private:
    void observe_room(const core::Record& record, store::Epoch lease);
    void observe_result(const core::Pairing& decided);
    void observe_tournament(const core::TournamentChange& change, std::optional<store::Epoch> lease);
    void note_tables();

    store::Epoch take() override;
    void renew(store::Epoch epoch) override;
    void give_up(store::Epoch epoch) override;
    void reap() override;
    std::vector<store::Epoch> members() override;
    std::vector<store::StoredRoom> adopt(store::Epoch epoch, std::size_t most) override;
    void set_aside(core::RoomCode room) override;
    std::optional<store::Epoch> owner_of(core::RoomCode room) override;

    std::map<store::Epoch, core::Instant> leases_;
    std::int64_t last_epoch_ = 0;
};

}  // namespace marienbad::test
