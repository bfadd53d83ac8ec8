// MemoryDisk's tournaments.

#include <algorithm>

#include "tests/support/memory_disk.hpp"

namespace marienbad::test {

void MemoryDisk::write_tournament(const core::Record& record) {
    if (const auto* decided = get_if<core::record::PairingDecided>(&record)) {
        const core::RoomCode room = decided->pairing.room.value();
        const auto& pairings = tournaments.at(get<core::TournamentMatch>(rooms.at(room)->format).tournament).pairings;
        const auto pairing = std::ranges::find(pairings, room, &core::Pairing::room);
        ensure(pairing != pairings.end() && !pairing->counted && !results.contains(room),
               "a pairing was decided twice");
        core::Pairing& result = results[room] = decided->pairing;
        result.round = pairing->round;
        result.players = pairing->players;
    }
    const auto* changed = get_if<core::record::TournamentChanged>(&record);
    if (changed == nullptr) {
        return;
    }
    const core::TournamentChange& change = *changed->change;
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
        kept = {entrant.player, entrant.withdrawn, entrant.removed || kept.removed};
    }
    for (const core::Pairing& counted : change.counted) {
        const auto result = results.extract(counted.room.value());
        ensure(!result.empty(), "a result was counted twice, or before it was decided");
        core::Pairing& pairing = *std::ranges::find(stored.pairings, counted.room, &core::Pairing::room);
        pairing = result.mapped();
        pairing.counted = true;
    }
    stored.pairings.insert(stored.pairings.end(), change.opened.begin(), change.opened.end());
}

std::optional<core::StoredTournament> MemoryDisk::tournament(core::RoomCode code) {
    if (!tournaments.contains(code)) {
        return std::nullopt;
    }
    core::StoredTournament stored = tournaments.at(code);
    for (core::Entrant& entrant : stored.entrants) {
        entrant.player = current(entrant.player.id);
    }
    return stored;
}

std::vector<core::Tournament> MemoryDisk::unfinished_tournaments() {
    std::vector<core::Tournament> found;
    for (const auto& [code, stored] : tournaments) {
        if (stored.tournament.status != core::TournamentStatus::finished) {
            found.push_back(stored.tournament);
        }
    }
    return found;
}

std::vector<std::pair<core::RoomCode, core::Pairing>> MemoryDisk::uncounted_results(std::size_t /*most*/) {
    std::vector<std::pair<core::RoomCode, core::Pairing>> found;
    found.reserve(results.size());
    for (const auto& [room, result] : results) {
        const core::Room& game = *games.at({room, 1});
        found.emplace_back(get<core::TournamentMatch>(game.format).tournament, result);
    }
    return found;
}

std::vector<std::pair<core::Tournament, std::size_t>> MemoryDisk::tournaments_for(core::PlayerId /*id*/,
                                                                                  std::size_t /*most*/) {
    return {};
}

}  // namespace marienbad::test
