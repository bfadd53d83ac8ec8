#include "server/store/writer.hpp"

#include <algorithm>

#include "protocol/text.hpp"
#include "server/store/columns.hpp"
#include "server/store/desk.hpp"
#include "server/store/lease.hpp"
#include "server/store/ratings.hpp"
#include "server/store/rivals.hpp"
#include "server/store/room_format.hpp"
#include "server/store/sql_reader.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::store {
namespace {

namespace record = core::record;

class RecordWriter {
public:
    RecordWriter(Database& database, std::optional<Epoch> epoch) : database_(database), epoch_(epoch) {}

    void operator()(const record::RoomOpened& opened) const {
        const Room& room = *opened.room;
        database_.run(
            "INSERT INTO rooms (code, seat0, seat1, host, owner, state, invited) VALUES ($1, $2, $3, $4, $5, $6, $7)",
            {column(room.code), column(room.person_id(Seat::first)), column(room.person_id(Seat::second)),
             column(room.host), epoch_ ? Value{static_cast<std::int64_t>(*epoch_)} : Value{}, Blob{pack(room)},
             column(room.invited)});
    }

    void operator()(const record::RoomChanged& changed) const {
        const Room& room = *changed.room;
        database_.run("UPDATE rooms SET state = $2 WHERE code = $1", {column(room.code), Blob{pack(room)}});
        if (changed.reseated) {
            database_.run(
                "UPDATE rooms SET seat0 = $2, seat1 = $3, invited = NULL WHERE code = $1",
                {column(room.code), column(room.person_id(Seat::first)), column(room.person_id(Seat::second))});
        }
    }

    void operator()(const record::RoomClosed& closed) const {
        database_.run("DELETE FROM rooms WHERE code = $1", {column(closed.code)});
        database_.run(R"(INSERT INTO closed_chat (closed, room, player, seat, aside_in, text)
                         SELECT $2, room, player, seat, aside_in, text FROM chat WHERE room = $1 ORDER BY serial)",
                      {column(closed.code), column(closed.at)});
        database_.run("DELETE FROM chat WHERE room = $1", {column(closed.code)});
    }

    void operator()(const record::ChatSent& said) const {
        const ChatMessage& line = said.line;
        database_.run(
            "INSERT INTO chat (room, player, seat, aside_in, text) SELECT $1, id, $3, $4, $5 FROM players WHERE id = "
            "$2",
            {column(said.room), column(line.speaker.id),
             line.seat ? Value{static_cast<std::int64_t>(*line.seat)} : Value{}, std::int64_t{line.aside_in},
             line.text});
        database_.run(
            "DELETE FROM chat WHERE serial IN (SELECT serial FROM chat WHERE room = $1"
            " AND (aside_in = 0) = (CAST($2 AS BIGINT) = 0) ORDER BY serial DESC LIMIT $3 OFFSET $3)",
            {column(said.room), std::int64_t{line.aside_in}, column(chat_messages_kept)});
    }

    void operator()(const record::ChallengeUnmet& unmet) const {
        database_.run("INSERT INTO unmet_challenges (player, invited, ended) VALUES ($1, $2, $3)",
                      {column(unmet.from), column(unmet.to), column(unmet.at)});
    }

    void operator()(const record::DeclaredProgram& declared) const {
        database_.run("UPDATE players SET program = 1 WHERE id = $1", {column(declared.player)});
    }

    void operator()(const record::TournamentChanged& changed) const { write_change(database_, *changed.change); }

    void operator()(const record::PairingDecided& decided) const { write_result(database_, decided.pairing); }

    /// The records that desk.cpp and ratings.cpp write.
    template <class Record>
        requires requires(Database& database, const Record& given) { write(database, given); }
    void operator()(const Record& given) const {
        write(database_, given);
    }

    void operator()(const record::BlockSet& block) const {
        database_.run(block.blocked ? "INSERT INTO blocks (player, whom) VALUES ($1, $2) ON CONFLICT DO NOTHING"
                                    : "DELETE FROM blocks WHERE player = $1 AND whom = $2",
                      {column(block.player), column(block.whom)});
    }

    void operator()(const record::RoomReleased& released) const {
        database_.run("UPDATE rooms SET owner = NULL WHERE code = $1", {column(released.code)});
    }

    void operator()(const record::GameFinished& finished) const {
        Room game = *finished.room;
        game.host.reset();
        game.banned.clear();
        if (is<Table>(game.format)) {
            game.format = Table{};
        }
        database_.run("INSERT INTO games (code, game, seat0, seat1, finished, state) VALUES ($1, $2, $3, $4, $5, $6)",
                      {column(game.code), std::int64_t{game.game}, column(game.person_id(Seat::first)),
                       column(game.person_id(Seat::second)), column(finished.at), Blob{pack(game)}});
        require(game.result.has_value(), "a past game has a result");
        count_rivals(database_, game);
        const auto winner = game.result->winner;
        for (const Seat seat : game::both_seats) {
            if (const auto player = game.person_id(seat)) {
                database_.run(
                    "UPDATE players SET games = games + 1, wins = wins + $2, losses = losses + $3 WHERE id = $1",
                    {column(*player), std::int64_t{winner == seat ? 1 : 0},
                     std::int64_t{winner == other(seat) ? 1 : 0}});
            }
        }
    }

    void operator()(const record::LessonPassed& passed) const {
        database_.run("INSERT INTO lessons (player, lesson) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                      {column(passed.player), passed.lesson});
    }

    void operator()(const record::GuestCreated& guest) const {
        database_.run(
            "INSERT INTO players (id, name, folded_name, created, seen, program) VALUES ($1, $2, $3, $4, $4, $5)",
            {column(guest.player.id), guest.player.name, protocol::folded(guest.player.name), column(guest.at),
             column(guest.player.program)});
        add_token(guest.token, column(guest.player.id));
    }

    void operator()(const record::Renamed& renamed) const {
        database_.run("UPDATE players SET name = $2, folded_name = $3 WHERE id = $1",
                      {column(renamed.player.id), renamed.player.name, protocol::folded(renamed.player.name)});
    }

    void operator()(const record::LinkOffered& link) const {
        database_.run(
            "INSERT INTO links (player, hash, expires) VALUES ($1, $2, $3)"
            " ON CONFLICT (player) DO UPDATE SET hash = $2, expires = $3",
            {column(link.player), column(link.code), column(link.expires)});
    }

    void operator()(const record::LinkRedeemed& link) const {
        const std::int64_t player =
            database_.number("DELETE FROM links WHERE hash = $1 AND expires > $2 RETURNING player",
                             {column(link.code), column(link.at)});
        if (player != 0) {
            add_token(link.token, player);
        }
    }

    void operator()(const record::TokenAdded& added) const {
        database_.run("INSERT INTO tokens (hash, player) SELECT $2, player FROM tokens WHERE hash = $1",
                      {column(added.existing), column(added.token)});
    }

    void operator()(const record::OthersSignedOut& out) const {
        database_.run("DELETE FROM tokens WHERE player = $1 AND hash <> $2", {column(out.player), column(out.kept)});
        database_.run("DELETE FROM links WHERE player = $1", {column(out.player)});
    }

    void operator()(const record::PlayerDeleted& deleted) const {
        database_.run(R"(INSERT INTO withheld_names
                         SELECT folded_former_name, CASE WHEN until < $2 THEN until ELSE $2 END FROM sanctions
                         WHERE player = $1 AND former_name <> '')",
                      {column(deleted.player), column(deleted.at + std::chrono::days{1})});
        for (const char* sql : {"DELETE FROM tokens WHERE player = $1", "DELETE FROM links WHERE player = $1",
                                "DELETE FROM lessons WHERE player = $1", "DELETE FROM sanctions WHERE player = $1",
                                "DELETE FROM chat WHERE player = $1", "DELETE FROM closed_chat WHERE player = $1",
                                "DELETE FROM blocks WHERE player = $1", "DELETE FROM rivals WHERE winner = $1",
                                "DELETE FROM players WHERE id = $1"}) {
            database_.run(sql, {column(deleted.player)});
        }
        // A match under way is still rated against them, so then their rating goes later, in ChangesPruned.
        database_.run(
            "DELETE FROM ratings WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM rooms WHERE seat0 = $1 OR seat1 = $1)",
            {column(deleted.player)});
    }

    void operator()(const record::IdentityChanged& changed) const {
        database_.run(
            "INSERT INTO identity_changes (player, changed) VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET changed "
            "= $2",
            {column(changed.player), column(changed.at)});
    }

    void operator()(const record::ChangesPruned& pruned) const {
        static const std::string settled =
            " NOT EXISTS (SELECT 1 FROM rooms WHERE seat0 = player) AND NOT EXISTS (SELECT 1 FROM rooms WHERE seat1 = "
            "player)";
        static const std::string exists = " EXISTS (SELECT 1 FROM players WHERE id = player)";
        static const std::string ratings =
            "DELETE FROM ratings WHERE player IN (SELECT player FROM identity_changes WHERE NOT" + exists + " AND" +
            settled + ")";
        static const std::string changes =
            "DELETE FROM identity_changes WHERE changed < $1 AND (" + exists + " OR" + settled + ")";
        database_.run(ratings.c_str());
        database_.run("DELETE FROM unmet_challenges WHERE ended < $1", {column(pruned.before)});
        database_.run(changes.c_str(), {column(pruned.before)});
    }

    void operator()(const record::GuestSeen& seen) const {
        database_.run("UPDATE players SET seen = $2 WHERE id = $1", {column(seen.player), column(seen.at)});
    }

    void operator()(const record::GuestsPruned& pruned) const {
        std::vector<PlayerId> unused;
        database_.query(
            "SELECT id FROM players p WHERE games = 0 AND seen < $1"
            " AND NOT EXISTS (SELECT 1 FROM rooms WHERE host = p.id)"
            " AND NOT EXISTS (SELECT 1 FROM tournaments WHERE organiser = p.id AND status < 2)"
            " AND NOT EXISTS (SELECT 1 FROM entrants WHERE player = p.id)"
            " AND NOT EXISTS (SELECT 1 FROM sanctions WHERE player = p.id)"
            " AND NOT EXISTS (SELECT 1 FROM rooms WHERE seat0 = p.id)"
            " AND NOT EXISTS (SELECT 1 FROM rooms WHERE seat1 = p.id) ORDER BY seen LIMIT $2",
            {column(pruned.before), std::int64_t{pruned.most}},
            [&](const Row& row) { unused.push_back(static_cast<PlayerId>(row.integer(0))); });
        for (const PlayerId player : unused) {
            // Another node may be greeting them at this moment. The row's lock decides.
            if (database_.number("DELETE FROM players WHERE id = $1 AND seen < $2 RETURNING 1",
                                 {column(player), column(pruned.before)}) != 0) {
                (*this)(record::PlayerDeleted{player});
            }
        }
    }

    void operator()(const record::Probe& /*probe*/) const {
        database_.run("UPDATE meta SET value = value + 1 WHERE name = 'probes'");
    }

private:
    void add_token(const Digest& token, const Value& player) const {
        database_.run("INSERT INTO tokens (hash, player) VALUES ($1, $2)", {column(token), player});
    }

    Database& database_;
    std::optional<Epoch> epoch_;
};

}  // namespace

void commit(Database& database, const core::Records& records, std::optional<Epoch> epoch) {
    database.transaction([&] {
        if (epoch) {
            hold_lease(database, *epoch);
        }
        const RecordWriter writer(database, epoch);
        for (const core::Record& each : records) {
            visit(writer, each);
        }
    });
}

void set_aside(Database& database, RoomCode code) {
    database.transaction([&] {
        database.run("INSERT INTO damaged_rooms SELECT code, seat0, seat1, state FROM rooms WHERE code = $1",
                     {column(code)});
        RecordWriter(database, std::nullopt)(record::RoomClosed{code});
        write_result(database, {code});  // So that no tournament waits for it.
    });
}

void load_open_rooms(Database& database, const std::function<void(Room)>& each) {
    constexpr std::size_t at_once = 1000;
    SqlReader reader(database);
    for (auto rows = reader.open_rooms({}, at_once); !rows.empty();
         rows = reader.open_rooms({rows.back().code.bits + 1}, at_once)) {
        for (Room& room : unpack_all(rows, [&](RoomCode code) { set_aside(database, code); })) {
            each(std::move(room));
        }
    }
}

}  // namespace marienbad::store
