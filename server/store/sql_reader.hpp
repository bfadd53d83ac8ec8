#pragma once

#include <functional>

#include "server/core/ports/store_reader.hpp"
#include "server/store/database.hpp"

namespace marienbad::store {

/// Every read, for both engines. Each query is served by an index, so its cost follows its result.
class SqlReader final : public core::StoreReader {
public:
    explicit SqlReader(Database& database) : database_(database) {}

    std::optional<core::Player> player_by_token(const core::Digest& token) override;
    std::optional<core::PlayerStats> player(core::PlayerId id) override;
    std::vector<core::Room> seats_of(core::PlayerId id, std::size_t most) override;
    bool code_taken(core::RoomCode code) override;
    std::vector<core::PastGame> games_of(core::PlayerId id, std::int64_t before, std::size_t most) override;
    std::optional<core::PastGame> game(core::RoomCode code, std::int64_t number) override;
    std::vector<core::PlayerStats> leaders(std::size_t most) override;
    std::vector<std::string> lessons_passed(core::PlayerId id) override;

    void each_open_room(const std::function<void(core::Room)>& each);
    std::optional<core::Room> open_room(core::RoomCode code);
    /// Throws Failure unless every open room can be read.
    void check_open_rooms();

private:
    Database& database_;
};

}  // namespace marienbad::store
