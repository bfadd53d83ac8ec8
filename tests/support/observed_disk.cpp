#include "tests/support/observed_disk.hpp"

#include <stdexcept>
#include <utility>

#include "server/store/lease.hpp"
#include "server/store/players.hpp"
#include "server/store/rooms.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::test {

namespace record = core::record;
using store::Epoch;

void ensure(bool holds, const char* otherwise) {
    if (!holds) {
        throw std::logic_error(otherwise);
    }
}

bool ObservedDisk::write(const core::Records& records, std::optional<Epoch> lease) {
    if (lease && !(leases_.contains(*lease) && now < leases_.at(*lease))) {
        return false;
    }
    for (const core::Record& each : records) {
        observe_room(each, lease.value_or(Epoch{}));
    }
    for (const core::Record& each : records) {
        if (const auto* decided = get_if<record::PairingDecided>(&each)) {
            observe_result(decided->pairing);
        } else if (const auto* changed = get_if<record::TournamentChanged>(&each)) {
            observe_tournament(*changed->change, lease);
        }
    }
    Disk::write(records, lease);
    ++writes;
    const auto is_move = [](const core::Record& each) { return core::is<record::RoomChanged>(each); };
    if (!std::ranges::all_of(records, is_move)) {
        note_tables();
    }
    return true;
}

void ObservedDisk::note_tables() {
    for (const store::Layout* layout : store::all_layouts()) {
        const std::string table(layout->table.name);
        if (!tables_written.contains(table) && database.number("SELECT 1 FROM " + table + " LIMIT 1") != 0) {
            tables_written.insert(table);
        }
    }
}

void ObservedDisk::observe_room(const core::Record& record, Epoch lease) {
    const auto own = [&](core::RoomCode code) -> Stored& {
        ensure(owners.contains(code) && owners.at(code) == lease, "a room was written by a node that does not own it");
        return rooms.at(code);
    };
    const protocol::Overloaded apply{
        [&](const record::RoomOpened& opened) {
            if (on_open) {
                on_open(*opened.room);
            }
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
            // The exception is a room at its first version: a pairing that was called off before its players were told.
            ensure(own(closed.code)->status != core::Status::playing || own(closed.code)->version == 1,
                   "a room was closed in mid-game");
            rooms.erase(closed.code);
            owners.erase(closed.code);
            chat.erase(closed.code);
        },
        [&](const record::ChatSent& said) { chat[own(said.room)->code].push_back(said.message); },
        [&](const record::GameFinished& finished) {
            ensure(games.emplace(std::pair{finished.room->code, finished.room->game}, finished.room).second,
                   "a game was stored twice");
        },
        [&](const record::MatchRated& /*match*/) { ++matches_rated; },
        [](const auto& /*other*/) {},
    };
    visit(apply, record);
}

void ObservedDisk::observe_result(const core::Pairing& decided) {
    const core::RoomCode room = decided.room.value();
    const auto& pairings = tournaments.at(get<core::TournamentMatch>(games.at({room, 1})->format).tournament).pairings;
    const auto pairing = std::ranges::find(pairings, room, &core::Pairing::room);
    ensure(pairing != pairings.end() && !pairing->counted && !results.contains(room), "a pairing was decided twice");
    core::Pairing& result = results[room] = decided;
    result.round = pairing->round;
    result.players = pairing->players;
}

void ObservedDisk::observe_tournament(const core::TournamentChange& change, std::optional<Epoch> lease) {
    ensure(!lease || lease == leases_.begin()->first, "a tournament was written by a node that is not the leader");
    ensure(
        std::ranges::all_of(change.opened, [&](const auto& each) { return !each.room || rooms.contains(*each.room); }),
        "a pairing was stored without its room");
    core::StoredTournament& stored =
        tournaments.try_emplace(change.next.code, core::StoredTournament{change.next}).first->second;
    if (on_tournament) {
        on_tournament(stored, change);
    }
    stored.tournament = change.next;
    for (const core::Entrant& entrant : change.entrants) {
        const auto found =
            std::ranges::find(stored.entrants, entrant.player.id, [](const auto& each) { return each.player.id; });
        core::Entrant& kept = found == stored.entrants.end() ? stored.entrants.emplace_back() : *found;
        kept = {entrant.player, entrant.withdrawn, entrant.removed || kept.removed, entrant.pause};
    }
    for (const core::Pairing& counted : change.counted) {
        const auto result = results.extract(counted.room.value());
        ensure(!result.empty(), "a result was counted twice, or before it was decided");
        core::Pairing& pairing = *std::ranges::find(stored.pairings, counted.room, &core::Pairing::room);
        pairing = result.mapped();
        pairing.counted = true;
    }
    std::erase_if(stored.pairings, [&](const core::Pairing& each) {
        return each.room ? each.counted && each.is_void() : change.cancels_byes && each.round == change.next.round;
    });
    stored.pairings.insert(stored.pairings.end(), change.opened.begin(), change.opened.end());
}

void ObservedDisk::add_damaged_room(core::RoomCode code, Epoch owner) {
    store::insert(database, store::row::Room{.code = code, .state = {"\2 junk"}});
    damaged.insert(code);
    owners[code] = owner;
}

core::Player ObservedDisk::current(core::PlayerId id) {
    return store::player_from(store::find<store::row::Player>(database, id), id);
}

void ObservedDisk::check_reads_back() {
    for (const auto& [code, written] : rooms) {
        core::Room expected = *written;
        for (const core::Seat seat : game::both_seats) {
            if (const auto id = expected.person_id(seat)) {
                expected.seats[seat] = current(*id);
            }
        }
        ensure(store::rooms_from(database, code, 1).at(0) == expected, "a room changed on its way through the store");
    }
    for (const auto& [code, written] : tournaments) {
        if (written.tournament.deserted) {  // The store deletes it after a while.
            ensure(written.entrants.empty(), "a tournament that has an entrant is to be deleted");
            continue;
        }
        const core::StoredTournament read = store::tournament(database, code).value();
        const auto points = [](const core::Pairing& each) {
            return std::pair{each.room, each.counted ? each.points : core::PerSeat<int>{}};
        };
        ensure(read.tournament == written.tournament && read.entrants.size() == written.entrants.size() &&
                   std::ranges::equal(read.pairings, written.pairings, {}, points, points),
               "a tournament changed on its way through the store");
        const auto scores_of = [](const core::StoredTournament& stored) {
            const core::Scoreboard scoreboard(stored, {});
            return std::vector<core::Score>(scoreboard.rows().begin(), scoreboard.rows().end());
        };
        ensure(scores_of(store::tournament(database, code, store::UseScores::if_finished).value()) == scores_of(read),
               "a tournament's saved scores are not those of its pairings");
    }
}

Epoch ObservedDisk::take() {
    leases_[Epoch{++last_epoch_}] = now + store::lease_term;
    return Epoch{last_epoch_};
}

void ObservedDisk::renew(Epoch epoch) {
    if (!leases_.contains(epoch)) {
        throw store::LeaseLost("the lease is gone");
    }
    leases_[epoch] = now + store::lease_term;
}

void ObservedDisk::give_up(Epoch epoch) {
    leases_.erase(epoch);
    for (auto& [code, owner] : owners) {
        owner = owner == epoch ? Epoch{} : owner;
    }
}

void ObservedDisk::reap() {
    for (const Epoch epoch : members()) {
        if (leases_.at(epoch) < now) {
            give_up(epoch);
        }
    }
}

std::vector<Epoch> ObservedDisk::members() {
    std::vector<Epoch> epochs;
    epochs.reserve(leases_.size());
    for (const auto& [epoch, expires] : leases_) {
        epochs.push_back(epoch);
    }
    return epochs;
}

std::vector<store::StoredRoom> ObservedDisk::adopt(Epoch epoch, std::size_t most) {
    std::vector<store::StoredRoom> rows;
    for (auto& [code, owner] : owners) {
        if (owner == Epoch{} && rows.size() < most) {
            owner = epoch;
            rows.push_back(store::packed_rooms_from(database, code, 1).at(0));
        }
    }
    return rows;
}

void ObservedDisk::set_aside(core::RoomCode room) {
    ensure(damaged.erase(room) == 1, "a sound room was set aside");
    owners.erase(room);
    store::set_aside(database, room);
}

std::optional<Epoch> ObservedDisk::owner_of(core::RoomCode room) {
    return owners.contains(room) ? std::optional{owners.at(room)} : std::nullopt;
}

}  // namespace marienbad::test
