#pragma once

#include <map>
#include <string>
#include <utility>

#include "tests/support/rig.hpp"

namespace marienbad::test {

/// A disk that is fast enough to simulate and fuzz against. It keeps rooms, games and identities, and throws
/// std::logic_error at a write that the real store would refuse or should never see.
class MemoryDisk final : public Disk, core::StoreReader {
public:
    void write(const core::Records& records) override;
    core::StoreReader& reader() override { return *this; }
    /// Each goes through the real stored format on its way out.
    std::vector<core::Room> open_rooms() override;

    std::map<core::RoomCode, std::shared_ptr<const core::Room>> rooms;
    std::map<std::pair<core::RoomCode, int>, std::shared_ptr<const core::Room>> games;
    int matches_rated = 0;
    /// Sees each change to a room before it is made.
    std::function<void(const core::Room& before, const core::Room& after)> on_change;

private:
    std::optional<core::Player> player_by_token(const core::Digest& token) override;
    std::optional<core::PlayerStats> player(core::PlayerId id) override;
    std::vector<core::Room> seats_of(core::PlayerId id, std::size_t most) override;
    bool code_taken(core::RoomCode code) override { return rooms.contains(code); }
    std::vector<core::PastGame> games_of(core::PlayerId id, std::int64_t before, std::size_t most) override;
    std::optional<core::PastGame> game(core::RoomCode code, std::int64_t number) override;
    std::vector<core::PlayerStats> leaders(std::size_t /*most*/) override { return {}; }
    std::vector<std::string> lessons_passed(core::PlayerId /*id*/) override { return {}; }

    std::map<std::string, core::PlayerId> tokens_;
    std::map<core::PlayerId, std::string> names_;
};

}  // namespace marienbad::test
