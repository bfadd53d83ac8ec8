#include "server/store/tournaments.hpp"

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "server/model/analysis.hpp"
#include "server/store/games.hpp"
#include "server/store/players.hpp"

namespace marienbad::store {
namespace {

Pairing pairing_from(const row::Pairing& row) {
    const auto ruling = row.ended && row.room ? std::optional{Ruling{*row.room, row.forfeiter}} : std::nullopt;
    return {row.room, row.round, row.player, row.points, row.used, row.absent, row.stage == 2, row.mistakes, ruling};
}

/// Returns nothing if the row is damaged, since the pairings can always be read instead.
std::optional<SavedScores> scores_from(const row::Standings& row) {
    SavedScores saved{row.is_final, static_cast<std::size_t>(row.entrants)};
    try {
        for (protozero::pbf_reader message(row.scores.bytes);
             message.next(1, protozero::pbf_wire_type::length_delimited);) {
            const auto packed = message.get_packed_int64();
            const SmallVector<std::int64_t, 7> numbers(packed.begin(), packed.end());
            const auto at = [&](std::size_t index) { return static_cast<int>(numbers.at(index)); };
            saved.scores.push_back({at(0), at(1), at(2), at(3), at(4), at(5), Millis{numbers.at(6)}});
        }
    } catch (const std::exception&) {
        return std::nullopt;
    }
    return saved;
}

}  // namespace

std::optional<StoredTournament> tournament(Database& database, RoomCode code, UseScores use) {
    const auto row = find<row::Tournament>(database, code);
    if (!row) {
        return std::nullopt;
    }
    StoredTournament stored{*row};
    const bool is_finished = row->status == TournamentStatus::finished;
    if (use == UseScores::always || (use == UseScores::if_finished && is_finished)) {
        const auto standings = find<row::Standings>(database, code);
        stored.saved = standings && (standings->is_final || !is_finished) ? scores_from(*standings) : std::nullopt;
    }
    // The pairings are read before the entrants. Then no pairing names a missing entrant, even if both are being added.
    const std::string_view pairings = stored.saved
                                          ? "SELECT pairings.* FROM pairings WHERE tournament = $1 AND stage < 2"
                                          : "SELECT pairings.* FROM pairings WHERE tournament = $1 ORDER BY serial";
    for (const auto& pairing : select<row::Pairing>(database, pairings, code)) {
        stored.pairings.push_back(pairing_from(pairing));
    }
    constexpr std::string_view entrants = R"(SELECT entrants.*, players.* FROM entrants LEFT JOIN players ON id = player
        WHERE tournament = $1 ORDER BY serial)";
    for (const auto& [entrant, player] : select<row::Entrant, std::optional<row::Player>>(database, entrants, code)) {
        stored.entrants.push_back(
            {player_from(player, entrant.player), entrant.withdrawn, entrant.removed, entrant.pause, entrant.alias});
    }
    return stored;
}

std::vector<row::Tournament> unfinished_tournaments(Database& database) {
    return select<row::Tournament>(database, "SELECT tournaments.* FROM tournaments WHERE status < 2");
}

std::size_t count_unfinished_tournaments(Database& database, std::optional<PlayerId> organiser) {
    return static_cast<std::size_t>(
        organiser ? database.number("SELECT count(*) FROM tournaments WHERE organiser = $1 AND status < 2", *organiser)
                  : database.number("SELECT count(*) FROM tournaments WHERE status < 2"));
}

std::vector<row::Tournament> tournaments_for(Database& database, PlayerId id, std::size_t most) {
    // Each subquery gets a quarter of the page, so that public tournaments cannot crowd out the player's own. In the
    // first, the address groups take turns.
    constexpr std::string_view sql = R"(SELECT tournaments.* FROM tournaments WHERE code IN (
        SELECT code FROM (
            SELECT code FROM tournaments WHERE is_public + 0 = 1 AND status < 2
            ORDER BY row_number() OVER (PARTITION BY address_group ORDER BY created DESC), created DESC LIMIT $2) a
        UNION SELECT code FROM (SELECT code FROM tournaments WHERE is_public = 1 ORDER BY created DESC LIMIT $2) b
        UNION SELECT code FROM (SELECT code FROM tournaments WHERE organiser = $1 ORDER BY created DESC LIMIT $2) c
        UNION SELECT tournament FROM (SELECT tournament FROM entrants WHERE player = $1 ORDER BY serial DESC LIMIT $2) d
        ) ORDER BY status = 2, created DESC)";
    return select<row::Tournament>(database, sql, id, most / 4);
}

std::vector<std::tuple<row::Tournament, bool>> tournaments_entered(Database& database, PlayerId id, std::size_t most) {
    // Only the latest entries are looked at, since a player's earlier ones may be very many and are long finished.
    constexpr std::string_view sql = R"(SELECT tournaments.*, withdrawn FROM (
        SELECT serial, tournament, withdrawn, removed FROM entrants WHERE player = $1 ORDER BY serial DESC LIMIT 200) e
        JOIN tournaments ON code = tournament WHERE removed = 0 AND status < 2 ORDER BY serial DESC LIMIT $2)";
    return select<row::Tournament, bool>(database, sql, id, most);
}

std::size_t count_entrants(Database& database, RoomCode tournament) {
    constexpr std::string_view sql = R"(SELECT coalesce(
        (SELECT s.entrants FROM standings s JOIN tournaments ON code = tournament
            WHERE code = $1 AND (is_final = 1 OR status < 2)),
        (SELECT count(*) FROM entrants WHERE tournament = $1 AND removed = 0)))";
    return static_cast<std::size_t>(database.number(sql, tournament));
}

std::optional<RoomCode> latest_pairing_room(Database& database, RoomCode tournament) {
    return first_of(select<RoomCode>(
        database, "SELECT room FROM pairings WHERE tournament = $1 AND room IS NOT NULL ORDER BY serial DESC LIMIT 1",
        tournament));
}

std::vector<std::pair<RoomCode, Pairing>> uncounted_results(Database& database, std::size_t most) {
    std::vector<std::pair<RoomCode, Pairing>> found;
    for (const auto& row : select<row::Pairing>(
             database, "SELECT pairings.* FROM pairings WHERE stage = 1 ORDER BY serial LIMIT $1", most)) {
        found.emplace_back(row.tournament, pairing_from(row));
    }
    return found;
}

void change_tournament(Database& database, const TournamentChange& change) {
    const RoomCode code = change.next.code;
    insert(database, row::Tournament{change.next}, layout_of<row::Tournament>()->replace);
    for (const Entrant& entrant : change.entrants) {
        insert(database, row::Entrant{0, code, entrant.player.id, entrant.withdrawn, entrant.removed, entrant.pause},
               R"(ON CONFLICT (tournament, player) DO UPDATE
                  SET withdrawn = excluded.withdrawn, pause = excluded.pause, removed = entrants.removed | excluded.removed)");
    }
    for (const auto& [player, name] : change.aliases) {
        database.run(R"(UPDATE entrants SET alias = $3 WHERE tournament = $1 AND player = $2
            AND EXISTS (SELECT 1 FROM players WHERE id = $2))",
                     code, player, name);
    }
    for (const Pairing& each : change.opened) {
        insert(database, row::Pairing{0, each.room, code, each.round, each.players, each.points, each.used, each.absent,
                                      each.counted ? 2 : 0});
    }
    for (const auto& [room, forfeiter] : change.rulings) {
        database.run("UPDATE pairings SET ended = 1, forfeiter = $2 WHERE room = $1", room, forfeiter);
    }
    for (const Pairing& each : change.counted) {
        database.run(
            each.is_void() ? "DELETE FROM pairings WHERE room = $1" : "UPDATE pairings SET stage = 2 WHERE room = $1",
            each.room);
    }
    if (change.cancels_byes) {
        database.run("DELETE FROM pairings WHERE tournament = $1 AND round = $2 AND room IS NULL", code,
                     change.next.round);
    }
}

void save_scores(Database& database, RoomCode tournament, const SavedScores& saved) {
    row::Standings row{tournament, saved.is_final, static_cast<std::int64_t>(saved.entrants)};
    protozero::pbf_writer message(row.scores.bytes);
    for (const Score& each : saved.scores) {
        const std::array<std::int64_t, 7> numbers{each.points,    each.opponents_points, each.played,      each.byes,
                                                  each.bye_round, each.mistakes,         each.used.count()};
        message.add_packed_int64(1, numbers.begin(), numbers.end());
    }
    insert(database, row, layout_of<row::Standings>()->replace);
}

void prune_tournaments(Database& database, WallTime before) {
    database.run("DELETE FROM tournaments WHERE deserted = 1 AND created < $1", before);
}

void decide_pairing(Database& database, const Pairing& decided) {
    const bool was_under_way =
        database.number(R"(UPDATE pairings SET points0 = $2, points1 = $3, used0 = $4, used1 = $5,
        absent0 = $6, absent1 = $7, stage = 1 WHERE room = $1 AND stage = 0 RETURNING 1)",
                        decided.room, decided.points[Seat::first], decided.points[Seat::second],
                        decided.used[Seat::first], decided.used[Seat::second], decided.absent[Seat::first],
                        decided.absent[Seat::second]) != 0;
    for (const StoredRoom& row :
         was_under_way ? packed_games_in(database, decided.room.value()) : std::vector<StoredRoom>{}) {
        if (const auto game = unpack_or_warn(row)) {
            count_mistakes(database, *game);
        }
    }
}

void count_mistakes(Database& database, const Room& game) {
    PerSeat<int> mistakes;
    for (const int ply : mistakes_in(game)) {
        ++mistakes[game.mover_of(static_cast<std::size_t>(ply))];
    }
    if (mistakes != PerSeat<int>{}) {
        database.run(
            "UPDATE pairings SET mistakes0 = mistakes0 + $2, mistakes1 = mistakes1 + $3 WHERE room = $1 AND stage > 0",
            game.code, mistakes[Seat::first], mistakes[Seat::second]);
    }
}

std::optional<row::Pairing> pairing_in(Database& database, RoomCode room) {
    return first_of(select<row::Pairing>(database, "SELECT pairings.* FROM pairings WHERE room = $1", room));
}

}  // namespace marienbad::store
