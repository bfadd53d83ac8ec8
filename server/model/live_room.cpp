#include "server/model/live_room.hpp"

#include <utility>

namespace marienbad::model {
namespace {

Instant instant_of(WallTime date, Moment now) {
    constexpr WallTime::duration furthest = std::chrono::years{1};  // So that no stored date can overflow.
    return now.instant + std::clamp(date - now.wall, WallTime::duration{}, furthest);
}

PerSeat<game::LagQuota> fresh_quotas(const Room& room) {
    const game::LagQuota each = room.clock ? game::LagQuota(*room.clock) : game::LagQuota();
    return {{each, each}};
}

}  // namespace

LiveRoom::LiveRoom(std::shared_ptr<const Room> stored, Moment now)
    : room(std::move(stored)),
      phase_began(now.instant),
      clock_starts(now.instant),
      last_used(now.instant),
      emptied(now.instant),
      due(instant_of(room->due, now)),
      away_since{{now.instant, now.instant}},
      gone_since{{now.instant, now.instant}},
      unseen(room->unseen),
      lag_quota(fresh_quotas(*room)) {
    waiting.update(room->waiting_list(), presence, now.instant);
}

bool LiveRoom::shuts_out(PlayerId player, WallTime created, std::uint32_t ip_hash, Instant now) const {
    const auto applies = [&](const Bar& bar) {
        return bar.ip_hash == ip_hash && created >= bar.created_after && now < bar.until;
    };
    return room->bans(player) || std::ranges::any_of(bars, applies);
}

void LiveRoom::bar_ip_addresses_of(PlayerId player, Moment now) {
    constexpr std::chrono::minutes barred_for{10};
    constexpr std::size_t most_bars = 200;
    std::erase_if(bars, [&](const Bar& bar) { return bar.until <= now.instant; });
    for (const ConnectionId connection : presence.list_connections_of(player)) {
        if (bars.size() < most_bars) {
            bars.push_back({presence.ip_hash_of(connection), now.wall, now.instant + barred_for});
        }
    }
}

bool LiveRoom::is_next_in_line(PlayerId player) const {
    const auto ready = waiting.first_ready(room->waiting_list());
    return !ready || (room->position_of(player) && room->position_of(player) <= room->position_of(*ready));
}

bool LiveRoom::is_spared(Seat seat) const {
    return never_saw_game(seat) || room->format->spares(*room, seat);
}

Room LiveRoom::lost_by(Seat loser, EndReason reason, Instant now) const {
    Room next = *room;
    const bool stands = reason == EndReason::resigned ? !never_saw_game(loser) : !is_spared(loser);
    if (!stands || reason == EndReason::abandoned || (reason == EndReason::timeout && !room->has_moved(loser))) {
        room->format->note_absence(next, loser);
    }
    next.finish(stands ? Result{other(loser), reason} : Result{std::nullopt, EndReason::aborted}, spent(now));
    return next;
}

void LiveRoom::become(std::shared_ptr<const Room> next, Moment moment) {
    const Instant now = moment.instant;
    const std::shared_ptr<const Room> before = std::exchange(room, std::move(next));
    for (const Seat seat : game::both_seats) {
        if (room->person_id(seat) != before->person_id(seat)) {
            gone_since[seat] = now;
            excused_until[seat] = {};
            is_banned[seat] = false;
        }
        if (room->began_since(*before)) {
            unseen[seat] = is_away(seat);
            away_since[seat] = room->starts_afresh() ? now : away_since[seat];
        }
    }
    last_used = now;
    waiting.update(room->waiting_list(), presence, now);
    if (room->began_since(*before)) {
        waiting.end_calls();
    }
    due = room->due == before->due ? due : instant_of(room->due, moment);
    lag_quota = room->began_since(*before) ? fresh_quotas(*room) : lag_quota;
    if (room->status != before->status || room->game != before->game || room->moves.size() != before->moves.size()) {
        phase_began = now;
        clock_starts = std::max(now, excused_until[room->turn()]);
        hints_given = 0;
        evictable = false;
    }
    if (order && order->is_met_by(*room)) {
        order.reset();
    }
    std::erase_if(renames, [&](const Player& player) {
        const auto seat = room->seat_of(player.id);
        return !seat || *room->person(*seat) == player;
    });
}

void LiveRoom::enter(const Subscription& subscription, Instant now) {
    if (const auto seat = room->seat_of(subscription.player)) {
        sent_leave[*seat] = false;
    }
    const auto& [connection, player, options] = subscription;
    const bool was_present = presence.is_present(player);
    presence.enter(subscription);
    waiting.update(room->waiting_list(), presence, now);
    last_entered = now;
    has_had_visitor = has_had_visitor || player != room->host;
    if (options.attention == Attention::present && !was_present) {
        waiting.make_ready(player);
    }
    const auto seat = room->seat_of(player);
    if (!seat) {
        return;
    }
    ip_hashes[*seat] = options.ip_hash;
    is_banned[*seat] = is_banned[*seat] && was_present;
    if (options.attention == Attention::present) {
        unseen[*seat] = false;
        player_returned = was_present ? player_returned : now;
        end_excuse(player, now);
    } else if (was_present && is_away(*seat)) {
        away_since[*seat] = now;
        unseen[*seat] = unseen[*seat] || options.attention == Attention::silent;
    }
}

std::optional<PlayerId> LiveRoom::leave(ConnectionId connection, Instant now) {
    const PerSeat<bool> was_away{{is_away(Seat::first), is_away(Seat::second)}};
    const auto player = presence.leave(connection);
    if (const auto seat = player ? room->seat_of(*player) : std::nullopt) {
        away_since[*seat] = was_away[*seat] ? away_since[*seat] : now;
        gone_since[*seat] = now;
    }
    waiting.update(room->waiting_list(), presence, now);
    emptied = player ? now : emptied;
    return player;
}

void LiveRoom::excuse(PlayerId player, Instant until) {
    if (const auto seat = room->seat_of(player)) {
        excused_until[*seat] = until;
        clock_starts = room->turn() == *seat ? until : clock_starts;
    }
}

void LiveRoom::end_excuse(PlayerId player, Instant now) {
    if (const auto seat = room->seat_of(player)) {
        excused_until[*seat] = {};
        clock_starts = room->turn() == *seat ? std::min(clock_starts, now) : clock_starts;
    }
}

}  // namespace marienbad::model
