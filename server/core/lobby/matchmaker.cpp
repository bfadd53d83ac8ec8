#include "server/core/lobby/matchmaker.hpp"

#include <algorithm>
#include <limits>

#include "server/core/room/notices.hpp"
#include "server/store/games.hpp"
#include "server/store/players.hpp"
#include "server/store/rooms.hpp"

namespace marienbad::core {
namespace {

constexpr Millis search_interval{250};
/// Somebody who queued within this time is likely to come again.
constexpr std::chrono::minutes still_about{5};

struct Found {
    Seeker seeker;
    std::optional<RoomCode> untold;  ///< A pairing that the queue's last owner made, and may not have lived to tell.
};

std::optional<Found> read_seeker(PlayerId id, bool restored, Database& database) {
    const auto stats = store::player_stats(database, id);
    if (!stats) {
        return std::nullopt;
    }
    Seeker seeker{stats->player, stats->rating.value, store::credentials(database, id).blocked};
    for (const PastGame& last : store::games_of(database, id, std::numeric_limits<std::int64_t>::max(), 1)) {
        seeker.last_opponent = last.room.person_id(last.room.seat_of(id) == Seat::first ? Seat::second : Seat::first);
    }
    for (const Room& room : restored ? store::rooms_seating(database, id, protocol::page_size) : std::vector<Room>{}) {
        const Seat seat = room.seat_of(id).value();
        if (!room.host && is<Casual, Match>(room.format) && room.status == Status::playing && room.game == 1 &&
            room.unseen[seat] && !room.has_moved(seat)) {
            return Found{std::move(seeker), room.code};
        }
    }
    return Found{std::move(seeker), std::nullopt};
}

}  // namespace

void Matchmaker::call(Call call) {
    dispatch<protocol::Destination::queue, void>(call.request, [&](const auto& asked) { handle(asked, call); });
}

void Matchmaker::handle(const protocol::request::Queue& asked, const Call& call) {
    if (const auto error = rooms_.check_opening(call.player.id)) {
        return context_.listener->answer(call.connection, {*error});
    }
    look_up({call.connection, call.player.id, {.rated = asked.rated}}, true);
}

void Matchmaker::handle(const protocol::request::Unqueue& /*asked*/, const Call& call) {
    if (const auto found = members_.find(call.connection); found != members_.end()) {
        invite(found->second);  // If it is too late, the connection learns that first.
    }
    unsubscribe(call.to, call.connection);
    context_.listener->answer(call.connection, {protocol::Ok{}, Answer::Then::unsubscribe, Topic::queue()});
}

void Matchmaker::subscribe(Topic /*to*/, const Subscription& subscription) {
    if (const auto [entry, is_new] = members_.try_emplace(subscription.connection, Member{subscription}); is_new) {
        entry->second.looking_up = true;
        look_up(subscription, false);
    }
}

void Matchmaker::look_up(const Subscription& subscription, bool asked) {
    const auto read = [id = subscription.player, asked](Database& database) {
        return read_seeker(id, !asked, database);
    };
    context_.reads.read(read, [this, subscription, asked](std::optional<std::optional<Found>> result) {
        const ConnectionId connection = subscription.connection;
        std::optional<Found> found = std::move(result).value_or(std::nullopt);
        if (asked && !found) {
            return context_.listener->answer(connection, {refusal("unavailable")});
        }
        if (asked) {
            members_[connection].subscription = subscription;
            context_.listener->answer(connection,
                                      {protocol::Ok{}, Answer::Then::subscribe, Topic::queue(), subscription.options});
        }
        if (const auto member = members_.find(connection); member != members_.end()) {
            member->second.looking_up = false;
            if (found && found->untold && !member->second.placed) {
                member->second.invitation = found->untold;
            }
            invite(member->second);
            if (found && !member->second.invitation) {
                place(member->second, std::move(found->seeker));
            }
        }
    });
}

void Matchmaker::place(Member& member, Seeker seeker) {
    const Instant now = context_.now.instant;
    const PlayerId id = seeker.player.id;
    seeker.since = now;
    seeker.rated = member.subscription.options.rated;
    Place& entry = places_.try_emplace(id, Place{seeker}).first->second;
    if (entry.seeker.rated != seeker.rated) {  // The latest wish counts, and any pairing for the other is off.
        entry.seeker = std::move(seeker);
        entry.pairing = 0;
    }
    if (!std::exchange(member.placed, true)) {
        entry.connections.push_back(member.subscription.connection);
    }
    std::erase_if(latest_, [&](const auto& each) { return each.first == id; });
    latest_.emplace_front(id, now);
    latest_.resize(std::min<std::size_t>(latest_.size(), 3));
    search();
}

void Matchmaker::unsubscribe(Topic /*from*/, ConnectionId connection) {
    const auto member = members_.extract(connection);
    if (member && member.mapped().placed) {
        const auto entry = places_.find(member.mapped().subscription.player);
        std::erase(entry->second.connections, connection);
        if (entry->second.connections.empty()) {
            places_.erase(entry);
        }
    }
}

void Matchmaker::search() {
    const Instant now = context_.now.instant;
    next_search_ = now + search_interval;
    if (rooms_.clock().is_stopped()) {
        return;
    }
    std::vector<const Seeker*> waiting;
    for (const auto& [id, entry] : places_) {
        if (entry.pairing == 0) {
            waiting.push_back(&entry.seeker);
        }
    }
    std::ranges::stable_sort(waiting, {}, &Seeker::since);
    const bool others_about = latest_.size() == 3 && now < latest_.back().second + still_about;
    while (const auto two = choose_pair(waiting, others_about, now)) {
        std::erase_if(waiting, [&](const Seeker* each) {
            return each->player.id == two->first || each->player.id == two->second;
        });
        pair({{two->first, two->second}});
    }
}

void Matchmaker::pair(PerSeat<PlayerId> players) {
    Place& one = places_.at(players[Seat::first]);
    Place& another = places_.at(players[Seat::second]);
    one.pairing = another.pairing = ++last_pairing_;
    const PerSeat<Player> people{{one.seeker.player, another.seeker.player}};
    opener_.store(
        one.seeker.rated ? Match::open(people, context_.random) : Casual::open(people, context_.random),
        [this, players, number = last_pairing_](const Opener::Stored& room) { finish_pairing(players, number, room); });
}

void Matchmaker::finish_pairing(PerSeat<PlayerId> players, std::uint64_t number, const Opener::Stored& room) {
    int still_waiting = 0;
    for (const PlayerId id : players.values) {
        if (const auto entry = places_.find(id); entry != places_.end() && entry->second.pairing == number) {
            entry->second.pairing = 0;
            ++still_waiting;
        }
    }
    if (!room) {
        return;
    }
    if (still_waiting < 2) {
        return opener_.discard(room);
    }
    opener_.place(room);
    for (const Seat seat : game::both_seats) {
        const auto entry = places_.extract(players[seat]);
        for (const ConnectionId connection : entry.mapped().connections) {
            Member& member = members_.at(connection);
            member.placed = false;
            member.invitation = room->code;
            invite(member);
        }
        context_.listener->publish(notice::started(*room, seat));
    }
}

/// Says nothing to one who has no invitation.
void Matchmaker::invite(const Member& member) const {
    if (member.invitation) {
        context_.listener->publish(
            {Topic::queue(), Invite{*member.invitation}, {.connection = member.subscription.connection}});
    }
}

void Matchmaker::repeat(Topic /*topic*/) {
    for (const auto& [connection, member] : members_) {
        invite(member);
    }
}

void Matchmaker::update(const Credentials& credentials) {
    if (const auto entry = places_.find(credentials.player.id); entry != places_.end()) {
        entry->second.seeker.player = credentials.player;
        entry->second.seeker.blocked = credentials.blocked;
    }
}

void Matchmaker::clear() {
    members_.clear();
    places_.clear();
}

void Matchmaker::advance() {
    if (context_.now.instant < next_deadline()) {
        return;
    }
    for (auto& [connection, member] : members_) {
        if (!member.placed && !member.invitation && !std::exchange(member.looking_up, true)) {
            look_up(member.subscription, false);  // The store failed the last time.
        }
    }
    search();
}

}  // namespace marienbad::core
