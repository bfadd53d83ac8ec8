#include "tests/simulation/inbox_checker.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace marienbad::test {
namespace {

using News = store::row::News;

std::string label(std::string_view kind, const std::string& code, int number = 0, std::span<const int> rows = {}) {
    return fmt::format("{} {} {} {}", kind, code, number, fmt::join(rows, "-"));
}

std::string label(const protocol::InboxItem& item) {
    const bool is_tournament = item.kind == protocol::InboxKind::tournament;
    return label(name_of(item.kind), is_tournament ? item.tournament : item.room,
                 item.game + item.position + (item.paused ? 1 : 0), item.rows);
}

std::string label(const News& news) {
    if (news.kind == News::Kind::result) {
        return label("result", news.room.str(), news.number);
    }
    return label(news.kind <= News::Kind::unanswered ? "declined" : "lapsed", news.room.str());
}

}  // namespace

void InboxChecker::note_inbox(core::PlayerId player, const protocol::Inbox& inbox, core::Instant now) {
    for (const protocol::InboxItem& item : inbox.items) {
        for (int game = 1; item.result && game <= item.game; ++game) {  // A room's later result replaces the earlier.
            untold_.erase({player, core::RoomCode::parse(item.room).value(), game});
        }
        if (!item.rows.empty()) {
            auto& earliest =
                announced_.try_emplace({player, item.room, item.game, item.rows}, core::never).first->second;
            earliest = std::min(earliest, item.in_ms ? now - transit_ + core::Millis{*item.in_ms} : core::never);
        }
    }
}

void InboxChecker::note_state(core::PlayerId player, const protocol::State& state) {
    if (state.result) {
        untold_.erase({player, core::RoomCode::parse(state.room).value(), state.game});
    }
}

void InboxChecker::note_ending(const core::Room& game) {
    const core::Result result = game.result.value();
    for (const core::Seat seat : game::both_seats) {
        // A player who has resigned, or a host who has closed the room, needs no telling.
        const bool may_be_own_doing =
            result.winner ? result.reason == core::EndReason::resigned && result.winner != seat : !game.missed;
        if (game.person(seat) != nullptr && !may_be_own_doing) {
            untold_.emplace(game.person(seat)->id, game.code, game.game);
        }
    }
}

std::set<std::string> InboxChecker::items_of_rooms(core::PlayerId player) const {
    std::set<std::string> items;
    for (const auto& [code, room] : disk_.rooms) {
        const auto seat = room->closing ? std::nullopt : room->seat_of(player);
        if (seat && room->status == core::Status::playing) {
            items.insert(
                label(room->turn() == seat ? "your_turn" : "playing", code.str(), room->game, room->board.to_vector()));
        }
        if (seat && room->offer == other(*seat)) {
            items.insert(label("offer", code.str()));
        }
        if (const auto position = room->position_of(player); position && !room->closing) {
            items.insert(label("line", code.str(), *position));
        }
        if (room->invited == player &&
            disk_.database.number("SELECT 1 FROM blocks WHERE player = $1 AND whom = $2", player, room->host) == 0) {
            items.insert(label("challenge", code.str()));
        }
    }
    return items;
}

std::set<std::string> InboxChecker::stored_items(core::PlayerId player) const {
    std::set<std::string> items = items_of_rooms(player);
    for (const auto& [code, stored] : disk_.tournaments) {
        for (const core::Entrant& entrant : stored.entrants) {
            if (entrant.player.id == player && !entrant.removed &&
                stored.tournament.status != core::TournamentStatus::finished) {
                items.insert(label("tournament", code.str(), entrant.withdrawn ? 1 : 0));
            }
        }
    }
    for (const News& news : store::select<News>(
             disk_.database, "SELECT news.* FROM news WHERE player = $1 AND kind <> $2", player, News::Kind::chat)) {
        items.insert(label(news));
    }
    return items;
}

std::set<std::string> InboxChecker::differences(core::PlayerId player, const protocol::Inbox& inbox) const {
    constexpr int most_news_shown = 30;
    if (disk_.database.number("SELECT count(*) FROM news WHERE player = $1", player) > most_news_shown) {
        return {};
    }
    std::set<std::string> shown;
    for (const protocol::InboxItem& item : inbox.items) {
        ensure(shown.insert(label(item)).second || item.kind == protocol::InboxKind::lapsed,
               "an inbox has an item twice");
    }
    std::set<std::string> different;
    std::ranges::set_symmetric_difference(shown, stored_items(player), std::inserter(different, different.end()));
    return different;
}

std::optional<core::PlayerId> InboxChecker::late_player(const core::Room& game) {
    if (game.missed) {
        return game.person_id(game.missed->seat);
    }
    const core::Result result = game.result.value();
    return result.reason == core::EndReason::timeout ? game.person_id(other(result.winner.value())) : std::nullopt;
}

void InboxChecker::check_announced(const core::Room& game, core::Instant now) const {
    constexpr core::Millis rounding{300};
    const auto shown = announced_.find({late_player(game).value(), game.code.str(), game.game, game.board.to_vector()});
    ensure(shown != announced_.end() && shown->second <= now + rounding,
           "someone lost to a deadline that was not announced");
}

void InboxChecker::check_results_told() {
    for (const auto& [player, room, game] : std::exchange(untold_, {})) {
        constexpr std::string_view sql =
            "SELECT 1 FROM news WHERE player = $1 AND room = $2 AND kind = $3 AND number >= $4";
        ensure(disk_.database.number(sql, player, room, News::Kind::result, game) != 0 || disk_.current(player).deleted,
               "a player was never told how their game ended");
    }
}

}  // namespace marienbad::test
