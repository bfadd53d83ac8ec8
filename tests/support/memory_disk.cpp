#include "tests/support/memory_disk.hpp"

#include <stdexcept>
#include <utility>

#include "server/store/lease.hpp"
#include "server/store/room_format.hpp"

namespace marienbad::test {

namespace record = core::record;
using store::Epoch;

void ensure(bool holds, const char* otherwise) {
    if (!holds) {
        throw std::logic_error(otherwise);
    }
}

bool MemoryDisk::write(const core::Records& records, std::optional<Epoch> lease) {
    if (lease && !(leases_.contains(*lease) && now < leases_.at(*lease))) {
        return false;
    }
    for (const core::Record& each : records) {
        write_room(each, lease.value_or(Epoch{}));
        write_identity(each);
        write_tournament(each);
    }
    for (const core::Record& each : records) {
        if (const auto* changed = get_if<record::TournamentChanged>(&each)) {
            ensure(!lease || lease == leases_.begin()->first,
                   "a tournament was written by a node that is not the eldest");
            ensure(std::ranges::all_of(
                       changed->change->opened,
                       [&](const auto& pairing) { return !pairing.room || rooms.contains(*pairing.room); }),
                   "a pairing was stored without its room");
        }
    }
    return true;
}

void MemoryDisk::write_room(const core::Record& record, Epoch lease) {
    const auto own = [&](core::RoomCode code) -> Stored& {
        ensure(owners.contains(code) && owners.at(code) == lease, "a room was written by a node that does not own it");
        return rooms.at(code);
    };
    const protocol::Overloaded apply{
        [&](const record::RoomOpened& opened) {
            ensure(rooms.emplace(opened.room->code, opened.room).second, "a room was opened twice");
            owners[opened.room->code] = lease;
            versions[opened.room->code] = opened.room->version;
        },
        [&](const record::RoomChanged& changed) {
            Stored& stored = own(changed.room->code);
            ensure(changed.room->version == stored->version + 1, "a version was skipped or written twice");
            if (on_change) {
                on_change(*stored, *changed.room);
            }
            stored = changed.room;
            versions[stored->code] = stored->version;
        },
        [&](const record::RoomReleased& released) { owners[own(released.code)->code] = {}; },
        [&](const record::RoomClosed& closed) {
            // A pairing that was called off before anybody heard of it is still at its first version.
            ensure(own(closed.code)->status != core::Status::playing || own(closed.code)->version == 1,
                   "a room was closed in mid-game");
            rooms.erase(closed.code);
            owners.erase(closed.code);
            chat.erase(closed.code);
        },
        [&](const record::ChatSent& said) { chat[own(said.room)->code].push_back(said.line); },
        [&](const record::GameFinished& finished) {
            ensure(games.emplace(std::pair{finished.room->code, finished.room->game}, finished.room).second,
                   "a game was stored twice");
            for (const core::Seat seat : game::both_seats) {
                last_games_[finished.room->person_id(seat).value_or(core::PlayerId{})] = finished.room;
            }
        },
        [&](const record::MatchRated& /*match*/) { ++matches_rated; },
        [](const auto& /*other*/) {},
    };
    visit(apply, record);
}

void MemoryDisk::write_identity(const core::Record& record) {
    const auto sign_out = [&](core::PlayerId player, const std::string& kept) {
        std::erase_if(tokens_, [&](const auto& token) { return token.second == player && token.first != kept; });
        std::erase_if(links_, [&](const auto& link) { return link.second == player; });
    };
    const protocol::Overloaded apply{
        [&](const record::GuestCreated& guest) {
            tokens_[guest.token.hex] = guest.player.id;
            names_[guest.player.id] = guest.player.name;
            if (guest.player.program) {
                programs_.insert(guest.player.id);
            }
        },
        [&](const record::Renamed& renamed) {
            if (names_.contains(renamed.player.id)) {
                names_[renamed.player.id] = renamed.player.name;
            }
        },
        [&](const record::LinkOffered& link) { links_[link.code.hex] = link.player; },
        [&](const record::LinkRedeemed& link) {
            if (const auto found = links_.extract(link.code.hex)) {
                tokens_[link.token.hex] = found.mapped();
            }
        },
        [&](const record::TokenAdded& added) {
            if (tokens_.contains(added.existing.hex)) {
                tokens_[added.token.hex] = tokens_.at(added.existing.hex);
            }
        },
        [&](const record::OthersSignedOut& out) { sign_out(out.player, out.kept.hex); },
        [&](const record::PlayerDeleted& deleted) {
            sign_out(deleted.player, "");
            names_.erase(deleted.player);
        },
        [&](const record::DeclaredProgram& declared) { programs_.insert(declared.player); },
        [&](const record::Sanctioned& given) {
            std::erase_if(sanctions[given.player],
                          [&](const core::Sanction& each) { return each.kind == given.sanction.kind; });
            sanctions[given.player].push_back(given.sanction);
        },
        [&](const record::Pardoned& given) { sanctions.erase(given.player); },
        [&](const record::Announced& given) { announcement_ = given.announcement; },
        [&](const record::BlockSet& block) {
            blocks_[block.player].erase(block.whom);
            if (block.blocked) {
                blocks_[block.player].insert(block.whom);
            }
        },
        [&](const record::IdentityChanged& changed) { changes_[changed.player] = changed.at; },
        [](const auto& /*other*/) {},
    };
    visit(apply, record);
}

core::Player MemoryDisk::current(core::PlayerId id) const {
    return names_.contains(id) ? core::Player{id, names_.at(id), false, programs_.contains(id)}
                               : core::deleted_player(id);
}

store::StoredRoom MemoryDisk::row_of(const core::Room& room) const {
    store::StoredRoom row{room.code, store::pack(room)};
    for (const core::Seat seat : game::both_seats) {
        row.people[seat] = room.person(seat) != nullptr ? *room.person(seat) : core::Player{};
    }
    ensure(store::unpack(row) == room, "a room changed on its way through the stored format");
    for (core::Player& person : row.people.values) {
        person = current(person.id);
    }
    return row;
}

std::vector<core::Room> MemoryDisk::open_rooms() {
    std::vector<core::Room> found;
    found.reserve(rooms.size());
    for (const auto& [code, room] : rooms) {
        found.push_back(store::unpack(row_of(*room)));
    }
    return found;
}

std::optional<core::Player> MemoryDisk::player_by_token(const core::Digest& token) {
    const auto found = tokens_.find(token.hex);
    return found == tokens_.end() || !names_.contains(found->second) ? std::nullopt
                                                                     : std::optional{current(found->second)};
}

std::optional<core::PlayerStats> MemoryDisk::player(core::PlayerId id) {
    const game::Rating rating{1300 + static_cast<double>(static_cast<std::uint64_t>(id) % 400)};
    return names_.contains(id) ? std::optional{core::PlayerStats{current(id), rating}} : std::nullopt;
}

core::Credentials MemoryDisk::credentials(core::PlayerId id) {
    core::Credentials found{.player = current(id), .blocked = blocks_[id], .sanctions = sanctions[id]};
    for (const auto& [token, player] : tokens_) {
        if (player == id && !found.player.deleted) {
            found.tokens.push_back({token});
        }
    }
    return found;
}

std::vector<core::PlayerId> MemoryDisk::changed_since(core::WallTime time, std::size_t /*most*/) {
    std::vector<core::PlayerId> players;
    for (const auto& [player, at] : changes_) {
        if (at >= time) {
            players.push_back(player);
        }
    }
    return players;
}

std::vector<core::Room> MemoryDisk::rooms_where(const std::function<bool(const core::Room&)>& wanted) const {
    std::vector<core::Room> found;
    for (const auto& [code, room] : rooms) {
        if (wanted(*room)) {
            found.push_back(*room);
        }
    }
    return found;
}

std::vector<core::Room> MemoryDisk::hosted_by(core::PlayerId id, std::size_t /*most*/) {
    return rooms_where([&](const core::Room& room) { return room.host == id; });
}

std::vector<core::Room> MemoryDisk::seats_of(core::PlayerId id, std::size_t /*most*/) {
    return rooms_where([&](const core::Room& room) { return room.seat_of(id).has_value(); });
}

std::vector<core::Room> MemoryDisk::challenges_to(core::PlayerId id, std::size_t /*most*/) {
    return rooms_where([&](const core::Room& room) { return room.invited == id; });
}

std::vector<core::ChatMessage> MemoryDisk::chat_of(core::RoomCode room) {
    std::vector<core::ChatMessage> lines = chat.contains(room) ? chat.at(room) : std::vector<core::ChatMessage>{};
    for (core::ChatMessage& line : lines) {
        line.speaker = current(line.speaker.id);
    }
    std::erase_if(lines, [](const core::ChatMessage& line) { return line.speaker.deleted; });
    return lines;
}

int MemoryDisk::last_game_in(core::RoomCode code) {
    const auto after = games.lower_bound({{code.bits + 1}, 0});
    return after != games.begin() && std::prev(after)->first.first == code ? std::prev(after)->first.second : 0;
}

std::vector<core::PastGame> MemoryDisk::games_of(core::PlayerId id, std::int64_t /*before*/, std::size_t /*most*/) {
    return last_games_.contains(id) ? std::vector{core::PastGame{.room = *last_games_.at(id)}}
                                    : std::vector<core::PastGame>{};
}

std::optional<core::PastGame> MemoryDisk::game(core::RoomCode code, std::int64_t number) {
    const auto found = games.find({code, static_cast<int>(number)});
    return found == games.end() ? std::nullopt : std::optional{core::PastGame{.room = *found->second}};
}

Epoch MemoryDisk::take() {
    leases_[Epoch{++last_epoch_}] = now + store::lease_term;
    return Epoch{last_epoch_};
}

void MemoryDisk::renew(Epoch epoch) {
    if (!leases_.contains(epoch)) {
        throw store::LeaseLost("the lease is gone");
    }
    leases_[epoch] = now + store::lease_term;
}

void MemoryDisk::give_up(Epoch epoch) {
    leases_.erase(epoch);
    for (auto& [code, owner] : owners) {
        owner = owner == epoch ? Epoch{} : owner;
    }
}

void MemoryDisk::reap() {
    for (const Epoch epoch : members()) {
        if (leases_.at(epoch) < now) {
            give_up(epoch);
        }
    }
}

std::vector<Epoch> MemoryDisk::members() {
    std::vector<Epoch> epochs;
    epochs.reserve(leases_.size());
    for (const auto& [epoch, expires] : leases_) {
        epochs.push_back(epoch);
    }
    return epochs;
}

std::vector<store::StoredRoom> MemoryDisk::adopt(Epoch epoch, std::size_t most) {
    std::vector<store::StoredRoom> rows;
    for (auto& [code, owner] : owners) {
        if (owner == Epoch{} && rows.size() < most) {
            owner = epoch;
            rows.push_back(damaged.contains(code) ? store::StoredRoom{code, damaged.at(code)}
                                                  : row_of(*rooms.at(code)));
        }
    }
    return rows;
}

void MemoryDisk::set_aside(core::RoomCode room) {
    ensure(damaged.erase(room) == 1, "a sound room was set aside");
    owners.erase(room);
}

std::optional<Epoch> MemoryDisk::owner_of(core::RoomCode room) {
    return owners.contains(room) ? std::optional{owners.at(room)} : std::nullopt;
}

}  // namespace marienbad::test
