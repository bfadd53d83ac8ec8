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
/// A player who queued within this time is likely to queue again.
constexpr std::chrono::minutes recent_player_period{5};

/// Returns nothing for a deleted player.
std::optional<Seeker> read_seeker(Database& database, PlayerId id) {
    const auto stats = store::player_stats(database, id);
    if (!stats) {
        return std::nullopt;
    }
    Seeker seeker{stats->player, stats->rating.value, store::credentials(database, id).blocked};
    for (const PastGame& last : store::games_of(database, id, std::numeric_limits<std::int64_t>::max(), 1)) {
        seeker.last_opponent = last.room.person_id(last.room.seat_of(id) == Seat::first ? Seat::second : Seat::first);
    }
    return seeker;
}

/// Finds a room that the previous leader stored for this player, in case that node died before it sent the invitation.
std::optional<RoomCode> unannounced_room(Database& database, PlayerId id) {
    for (const Room& room : store::rooms_seating(database, id, protocol::page_size)) {
        const Seat seat = room.seat_of(id).value();
        if (!room.host && is<Casual, Match>(room.format) && room.status == Status::playing && room.game == 1 &&
            room.unseen[seat] && !room.has_moved(seat)) {
            return room.code;
        }
    }
    return std::nullopt;
}

std::pair<std::optional<Seeker>, std::optional<RoomCode>> read_restored(Database& database, PlayerId id) {
    return {read_seeker(database, id), unannounced_room(database, id)};
}

}  // namespace

void Matchmaker::call(Call call) {
    dispatch<protocol::Destination::queue, void>(call.request, [&](const auto& asked) { handle(asked, call); });
}

void Matchmaker::handle(const protocol::request::Queue& asked, const Call& call) {
    if (const auto error = rooms_.check_opening(call.player.id)) {
        return context_.listener->answer(call.connection, {*error});
    }
    context_.run_call(
        call.connection,
        admit({call.connection, call.player.id, {.rated = asked.rated, .ip_hash = call.options.ip_hash}}));
}

void Matchmaker::handle(const protocol::request::Unqueue& /*asked*/, const Call& call) {
    if (const auto found = members_.find(call.connection); found != members_.end()) {
        invite(found->second);  // If the player is already paired, the invitation must precede the answer.
    }
    unsubscribe(call.to, call.connection);
    context_.listener->answer(call.connection, {protocol::Ok{}, Answer::Then::unsubscribe, Topic::queue()});
}

void Matchmaker::subscribe(Topic /*to*/, const Subscription& subscription) {
    if (const auto [entry, is_new] = members_.try_emplace(subscription.connection, Member{subscription}); is_new) {
        entry->second.looking_up = true;
        context_.tasks.start(restore(subscription));
    }
}

Task<> Matchmaker::admit(Subscription subscription) {
    std::optional<Seeker> seeker = co_await context_.reads.read(read_seeker, subscription.player);
    if (!seeker) {
        throw Unavailable{};
    }
    Member& member = members_[subscription.connection];
    member.subscription = subscription;
    context_.listener->answer(subscription.connection,
                              {protocol::Ok{}, Answer::Then::subscribe, Topic::queue(), subscription.options});
    enqueue(member, std::move(*seeker));
}

/// Restores a connection that was waiting before the queue moved to this node.
Task<> Matchmaker::restore(Subscription subscription) {
    auto found = co_await attempt(context_.reads.read(read_restored, subscription.player));
    const auto entry = members_.find(subscription.connection);
    if (entry == members_.end()) {
        co_return;
    }
    Member& member = entry->second;
    member.looking_up = false;
    if (found && found->first) {
        member.invitation = found->second && !member.queued ? found->second : member.invitation;
        enqueue(member, std::move(*found->first));
    }
}

void Matchmaker::enqueue(Member& member, Seeker seeker) {
    if (member.invitation) {
        return invite(member);
    }
    const Instant now = context_.now.instant;
    const PlayerId id = seeker.player.id;
    seeker.since = now;
    seeker.rated = member.subscription.options.rated;
    QueueEntry& entry = entries_.try_emplace(id, QueueEntry{seeker}).first->second;
    // The latest choice of rated or casual applies, and cancels a pairing made for the earlier choice.
    if (entry.seeker.rated != seeker.rated) {
        entry.seeker = std::move(seeker);
        entry.pending_pairing.reset();
    }
    if (!std::exchange(member.queued, true)) {
        entry.connections.push_back(member.subscription.connection);
    }
    std::erase_if(recent_players_, [&](const auto& each) { return each.first == id; });
    recent_players_.emplace_front(id, now);
    recent_players_.resize(std::min<std::size_t>(recent_players_.size(), 3));
    search();
}

void Matchmaker::unsubscribe(Topic /*from*/, ConnectionId connection) {
    const auto member = members_.extract(connection);
    if (member && member.mapped().queued) {
        const auto entry = entries_.find(member.mapped().subscription.player);
        std::erase(entry->second.connections, connection);
        if (entry->second.connections.empty()) {
            entries_.erase(entry);
        }
    }
}

void Matchmaker::search() {
    const Instant now = context_.now.instant;
    next_search_ = now + search_interval;
    if (rooms_.clock().is_stopped() || context_.storage.disk_is_low) {
        return;
    }
    if (rechecking_.idle()) {
        rechecking_.start(recheck_busy());
    }
    std::vector<const Seeker*> waiting;
    for (const auto& [id, entry] : entries_) {
        if (!entry.pending_pairing && !entry.busy) {
            waiting.push_back(&entry.seeker);
        }
    }
    std::ranges::stable_sort(waiting, {}, &Seeker::since);
    const bool others_about = recent_players_.size() == 3 && now < recent_players_.back().second + recent_player_period;
    while (const auto two = choose_pair(waiting, others_about, now)) {
        std::erase_if(waiting, [&](const Seeker* each) {
            return each->player.id == two->first || each->player.id == two->second;
        });
        context_.tasks.start(pair({{two->first, two->second}}));
    }
}

Task<> Matchmaker::recheck_busy() {
    std::vector<PlayerId> busy;
    for (const auto& [id, entry] : entries_) {
        if (entry.busy) {
            busy.push_back(id);
        }
    }
    auto holding = availability_.hold(busy);
    const Availability::Hold free = co_await holding;
    for (const PlayerId id : *free) {
        if (const auto entry = entries_.find(id); entry != entries_.end()) {
            entry->second.busy = false;
        }
    }
}

Task<> Matchmaker::pair(PerSeat<PlayerId> players) {
    QueueEntry& one = entries_.at(players[Seat::first]);
    QueueEntry& another = entries_.at(players[Seat::second]);
    const std::uint64_t number = ++last_pairing_;
    one.pending_pairing = another.pending_pairing = number;
    const PerSeat<Player> people{{one.seeker.player, another.seeker.player}};
    Room unstored = one.seeker.rated ? Match::open(people, context_.random) : Casual::open(people, context_.random);
    unstored.address_group = group_of_address(members_.at(one.connections.front()).subscription.options.ip_hash);
    const std::vector<PlayerId> both(players.values.begin(), players.values.end());
    auto holding = attempt(availability_.hold(both));
    const auto free = co_await holding;
    std::optional<Opener::Stored> stored;
    if (free && (*free)->size() == both.size()) {
        stored = co_await attempt(opener_.store(unstored));
    }
    int still_waiting = 0;
    for (const PlayerId id : players.values) {
        if (const auto entry = entries_.find(id); entry != entries_.end() && entry->second.pending_pairing == number) {
            entry->second.pending_pairing.reset();
            entry->second.busy = free && !(*free)->contains(id);
            ++still_waiting;
        }
    }
    if (!stored) {
        co_return;
    }
    const Opener::Stored& room = *stored;
    if (still_waiting < 2) {
        co_return context_.tasks.start(opener_.discard(room));
    }
    context_.tasks.start(opener_.place(room));
    for (const Seat seat : game::both_seats) {
        const auto entry = entries_.extract(players[seat]);
        for (const ConnectionId connection : entry.mapped().connections) {
            Member& member = members_.at(connection);
            member.queued = false;
            member.invitation = room->code;
            invite(member);
        }
        context_.listener->publish(notice::started(*room, seat));
    }
}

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
    if (const auto entry = entries_.find(credentials.player.id); entry != entries_.end()) {
        entry->second.seeker.player = credentials.player;
        entry->second.seeker.blocked = credentials.blocked;
    }
}

void Matchmaker::clear() {
    members_.clear();
    entries_.clear();
}

void Matchmaker::advance() {
    if (context_.now.instant < next_deadline()) {
        return;
    }
    for (auto& [connection, member] : members_) {
        if (!member.queued && !member.invitation && !std::exchange(member.looking_up, true)) {
            context_.tasks.start(restore(member.subscription));  // Retry, because the last read failed.
        }
    }
    search();
}

}  // namespace marienbad::core
