#include "server/core/inbox/stored_inbox.hpp"

#include "server/model/views.hpp"
#include "server/store/games.hpp"
#include "server/store/news.hpp"
#include "server/store/rooms.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::core {
namespace {

using protocol::InboxItem;
using protocol::InboxKind;

constexpr std::size_t rooms_read_for_inbox = 1000;
constexpr std::size_t news_shown = 30;

std::optional<InboxItem> result_item(Database& database, const row::News& news) {
    const auto past = store::past_game(database, news.room, news.number);
    const auto seat = past ? past->room.seat_of(news.player) : std::nullopt;
    if (!seat) {
        return std::nullopt;
    }
    const Room& room = past->room;
    return InboxItem{.kind = InboxKind::result,
                     .room = room.code.str(),
                     .tournament = room.tournament(),
                     .from = view::counterpart(room, other(*seat)),
                     .seat = view::seat(*seat),
                     .game = room.game,
                     .title = room.title,
                     .result = view::result(room.result.value()),
                     .missed = view::missed(room)};
}

std::optional<InboxItem> item_for(Database& database, const row::News& news) {
    using Kind = row::News::Kind;
    InboxItem item{.kind = InboxKind::lapsed, .room = news.room.str()};
    if (news.source) {
        item.from = {view::person(store::player_from(store::find<row::Player>(database, *news.source)))};
    }
    switch (news.kind) {
        case Kind::result:
            return result_item(database, news);
        case Kind::declined:
        case Kind::unanswered:
            item.kind = InboxKind::declined;
            item.unanswered = news.kind == Kind::unanswered;
            item.text = news.text;
            return item;
        case Kind::lost_place:
            item.lost = protocol::Lost::place;
            return item;
        case Kind::lost_seat:
            item.lost = protocol::Lost::seat;
            return item;
        case Kind::lost_room:
            item.lost = protocol::Lost::room;
            return item;
        case Kind::removed:
            item.lost = protocol::Lost::entry;
            item.tournament = item.room;
            item.title = store::find<row::Tournament>(database, news.room).value_or(row::Tournament{}).title;
            return item;
        case Kind::chat:
            item.kind = InboxKind::chat;
            item.unread = news.number;
            return item;
    }
    return std::nullopt;  // A later version has stored it.
}

InboxItem item_for(const Tournament& tournament, bool paused, WallTime now) {
    InboxItem item{.kind = InboxKind::tournament,
                   .tournament = tournament.code.str(),
                   .title = tournament.title,
                   .started = tournament.status == TournamentStatus::running,
                   .paused = paused};
    if (!item.started && tournament.starts > now) {
        item.in_ms = std::chrono::ceil<Millis>(*tournament.starts - now).count();
    }
    return item;
}

}  // namespace

StoredInbox read_inbox(Database& database, PlayerId player, WallTime now) {
    StoredInbox inbox;
    for (const auto find :
         {store::rooms_seating, store::challenges_to, store::tables_awaited_by, store::rooms_hosted_by}) {
        for (const Room& room : find(database, player, rooms_read_for_inbox)) {
            inbox.rooms.push_back(view::inbox_entry(room, player, now));
        }
    }
    for (const row::News& news : store::news_for(database, player, news_shown)) {
        if (auto item = item_for(database, news)) {
            inbox.rest.push_back(std::move(*item));
        }
    }
    for (const auto& [tournament, paused] : store::tournaments_entered(database, player, protocol::page_size)) {
        inbox.rest.push_back(item_for(tournament, paused, now));
    }
    return inbox;
}

}  // namespace marienbad::core
