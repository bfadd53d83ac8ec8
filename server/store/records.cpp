#include "server/store/records.hpp"

#include "server/store/chat.hpp"
#include "server/store/games.hpp"
#include "server/store/lease.hpp"
#include "server/store/moderation.hpp"
#include "server/store/ratings.hpp"
#include "server/store/rooms.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::store {

void commit(Database& database, const Records& records, std::optional<Epoch> epoch) {
    const protocol::Overloaded write{
        [&](const record::RoomOpened& opened) { open_room(database, *opened.room, epoch); },
        [&](const record::RoomChanged& changed) { change_room(database, *changed.room, changed.reseated); },
        [&](const record::RoomClosed& closed) { close_room(database, closed.code, closed.at); },
        [&](const record::RoomReleased& released) { update(database, released.code, &row::Room::owner, {}); },
        [&](const record::GameFinished& finished) { add_game(database, *finished.room, finished.at); },
        [&](const record::MatchRated& match) { rate_match(database, match); },
        [&](const record::ChatSent& sent) { add_chat(database, sent.room, sent.message); },
        [&](const record::TournamentChanged& changed) { change_tournament(database, *changed.change); },
        [&](const record::PairingDecided& decided) { decide_pairing(database, decided.pairing); },
        [&](const record::Reported& reported) { add_report(database, reported); },
        [&](const row::Action& action) { insert(database, action); },
        [&](const record::Write& other) { other(database); },
    };
    database.transaction([&] {
        if (epoch) {
            hold_lease(database, *epoch);
        }
        for (const Record& record : records) {
            visit(write, record);
        }
    });
}

}  // namespace marienbad::store
