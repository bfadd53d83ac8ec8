#include "tests/support/memory_disk.hpp"

#include <stdexcept>
#include <utility>

#include "server/store/room_format.hpp"

namespace marienbad::test {
namespace {

void insist(bool holds, const char* otherwise) {
    if (!holds) {
        throw std::logic_error(otherwise);
    }
}

}  // namespace

void MemoryDisk::write(const core::Records& records) {
    namespace record = core::record;
    const protocol::Overloaded apply{
        [&](const record::RoomOpened& opened) {
            insist(rooms.emplace(opened.room->code, opened.room).second, "a room was opened twice");
        },
        [&](const record::RoomChanged& changed) {
            auto& stored = rooms.at(changed.room->code);
            insist(changed.room->version == stored->version + 1, "a version was skipped or written twice");
            if (on_change) {
                on_change(*stored, *changed.room);
            }
            stored = changed.room;
        },
        [&](const record::RoomClosed& closed) {
            insist(rooms.at(closed.code)->status != core::Status::playing, "a room was closed in mid-game");
            rooms.erase(closed.code);
        },
        [&](const record::GameFinished& finished) {
            insist(games.emplace(std::pair{finished.room->code, finished.room->game}, finished.room).second,
                   "a game was stored twice");
        },
        [&](const record::MatchRated& /*match*/) { ++matches_rated; },
        [&](const record::GuestCreated& guest) {
            tokens_[guest.token.hex] = guest.player.id;
            names_[guest.player.id] = guest.player.name;
        },
        [&](const record::Renamed& renamed) { names_[renamed.player.id] = renamed.player.name; },
        [](const auto& /*other*/) {},
    };
    for (const core::Record& each : records) {
        std::visit(apply, each);
    }
}

std::vector<core::Room> MemoryDisk::open_rooms() {
    std::vector<core::Room> found;
    for (const auto& [code, room] : rooms) {
        core::Room& loaded = found.emplace_back(store::unpack(store::pack(*room)));
        for (const core::Seat seat : game::both_seats) {
            if (room->person(seat) != nullptr) {
                loaded.seats[seat] = room->seats[seat];
            }
        }
        insist(loaded == *room, "a room changed on its way through the stored format");
    }
    return found;
}

std::optional<core::Player> MemoryDisk::player_by_token(const core::Digest& token) {
    const auto found = tokens_.find(token.hex);
    return found == tokens_.end() ? std::nullopt : std::optional{core::Player{found->second, names_.at(found->second)}};
}

std::optional<core::PlayerStats> MemoryDisk::player(core::PlayerId id) {
    return core::PlayerStats{.player = {id, names_.at(id)}};
}

std::vector<core::Room> MemoryDisk::seats_of(core::PlayerId id, std::size_t most) {
    std::vector<core::Room> found;
    for (const auto& [code, room] : rooms) {
        if (room->seat_of(id) && found.size() < most) {
            found.push_back(*room);
        }
    }
    return found;
}

std::vector<core::PastGame> MemoryDisk::games_of(core::PlayerId id, std::int64_t /*before*/, std::size_t most) {
    std::vector<core::PastGame> found;
    for (const auto& [key, room] : games) {
        if (room->seat_of(id) && found.size() < most) {
            found.push_back({.room = *room});
        }
    }
    return found;
}

std::optional<core::PastGame> MemoryDisk::game(core::RoomCode code, std::int64_t number) {
    const auto found = games.find({code, static_cast<int>(number)});
    return found == games.end() ? std::nullopt : std::optional{core::PastGame{.room = *found->second}};
}

}  // namespace marienbad::test
