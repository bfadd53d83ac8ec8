#include "server/core/lobby/directory.hpp"

#include <array>

#include "server/core/refusals.hpp"
#include "server/core/room/views.hpp"

namespace marienbad::core {
namespace {

/// A cursor is the room's date and then its code, both of fixed width, so cursors sort as the list does.
constexpr unsigned date_digits = 12;

std::array<std::optional<PlayerId>, 3> tenants_of(const Room& room) {
    return {room.host, room.person_id(Seat::first), room.person_id(Seat::second)};
}

/// Nobody should be led from the list into a game with someone who has gone.
bool is_listed(const LiveRoom& live) {
    const bool haunted =
        live.room->status == Status::waiting && (live.is_away(Seat::first) || live.is_away(Seat::second));
    return live.room->is_public && !haunted;
}

}  // namespace

void Directory::add(const LiveRoom& live) {
    for (const auto tenant : tenants_of(*live.room)) {
        if (tenant) {
            tenants_.emplace(*tenant, live.room->code);
        }
    }
    relist(live);
}

void Directory::remove(const LiveRoom& live) {
    for (const auto tenant : tenants_of(*live.room)) {
        if (tenant) {
            tenants_.erase({*tenant, live.room->code});
        }
    }
    listed_.erase({live.room->created, live.room->code});
}

void Directory::relist(const LiveRoom& live) {
    const Place place{live.room->created, live.room->code};
    if (is_listed(live)) {
        listed_.emplace(place, &live);
    } else {
        listed_.erase(place);
    }
}

protocol::Message Directory::page(const std::optional<std::string>& after) const {
    auto entry = listed_.begin();
    if (after) {
        const auto date = protocol::from_base32(after->substr(0, date_digits), date_digits);
        const auto code = date ? RoomCode::parse(after->substr(date_digits)) : std::nullopt;
        if (!date || !code) {
            return refusal::bad_cursor();
        }
        entry = listed_.upper_bound({WallTime{WallTime::duration{*date}}, *code});
    }
    protocol::Rooms page;
    for (; entry != listed_.end() && page.rooms.size() < protocol::page_size; ++entry) {
        const auto date = static_cast<std::uint64_t>(entry->first.first.time_since_epoch().count());
        protocol::RoomSummary& summary = page.rooms.emplace_back(view::summary(*entry->second->room));
        summary.spectators = view::spectators(*entry->second);
        summary.cursor = protocol::to_base32(date, date_digits) + summary.room;
    }
    if (entry != listed_.end()) {
        page.next = page.rooms.back().cursor;
    }
    return page;
}

std::vector<RoomCode> Directory::rooms_of(PlayerId player, std::size_t most) const {
    std::vector<RoomCode> codes;
    for (auto entry = tenants_.lower_bound({player, RoomCode{}});
         entry != tenants_.end() && entry->first == player && codes.size() < most; ++entry) {
        codes.push_back(entry->second);
    }
    return codes;
}

}  // namespace marienbad::core
