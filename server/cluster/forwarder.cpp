#include "server/cluster/forwarder.hpp"

#include <algorithm>
#include <span>

#include "server/core/refusals.hpp"
#include "server/store/lease.hpp"

namespace marienbad::cluster {
namespace {

using core::ConnectionId;
using core::RoomCode;

constexpr core::Millis retry_interval{100};
/// Walking every known room is too slow for each retry. An owner that is remembered too long says "not mine".
constexpr core::Millis sweep_interval{5000};
constexpr std::size_t visitors_per_dispatch = 1000;

dispatch::Visitor as_visitor(ConnectionId connection, const core::Player& player) {
    return {static_cast<std::uint64_t>(connection), static_cast<std::uint64_t>(player.id), player.name};
}

std::optional<core::PlayerId> as_player(std::optional<std::uint64_t> bits) {
    return bits ? std::optional{core::PlayerId{*bits}} : std::nullopt;
}

/// Whether a request that may already have been carried out can go to another owner. A move without its ply cannot.
bool is_safe_to_repeat(const protocol::Request& request) {
    const auto* move = std::get_if<protocol::request::Move>(&request);
    return move == nullptr || move->ply;
}

protocol::Error unanswered() {
    return {protocol::ErrorCode::unavailable,
            "The node that holds this room did not answer. Check the board, then try again."};
}

}  // namespace

void Forwarder::call(core::Call call) {
    const auto room = core::room_named_by(call.request);
    if (room ? hub_.rooms().has(*room) : !core::is<protocol::request::Queue>(call.request)) {
        return hub_.games().call(std::move(call));
    }
    const ConnectionId connection = call.connection;
    pending_[connection] = {std::move(call), room, ++last_number_, std::nullopt};
    timeouts_.emplace_back(context_.now.instant + call_timeout, connection, last_number_);
    route(connection);
}

void Forwarder::route(ConnectionId connection) {
    Pending& pending = pending_.at(connection);
    if (pending.room ? hub_.rooms().has(*pending.room) : links_.matchmaker() == links_.self()) {
        hub_.games().call(std::move(pending_.extract(connection).mapped().call));
    } else if (!pending.room) {
        transmit(pending, links_.matchmaker());
    } else if (const auto owner = owners_.find(*pending.room); owner != owners_.end()) {
        transmit(pending, owner->second);
    } else if (unplaced_.insert(*pending.room).second) {
        look_up(*pending.room);
    }
}

void Forwarder::transmit(Pending& pending, Epoch to) {
    pending.sent_to = to;
    const core::Call& call = pending.call;
    const bool inside = pending.room && hub_.sessions().is_in(call.connection, *pending.room);
    links_.send(to, dispatch::Call{pending.number, as_visitor(call.connection, call.player), call.request, inside});
}

void Forwarder::finish(ConnectionId connection, const protocol::Message& reply) {
    pending_.erase(connection);
    hub_.sessions().answer(connection, reply);
}

std::vector<ConnectionId> Forwarder::unsent_calls(std::optional<RoomCode> room) const {
    std::vector<ConnectionId> connections;
    for (const auto& [connection, pending] : pending_) {
        if (!pending.sent_to && pending.room == room) {
            connections.push_back(connection);
        }
    }
    return connections;
}

void Forwarder::depart(ConnectionId connection, RoomCode room) {
    if (const auto owner = owners_.find(room); owner != owners_.end()) {
        links_.send(owner->second, dispatch::Depart{static_cast<std::uint64_t>(connection), room.bits});
    }
    hub_.games().depart(connection, room);
}

void Forwarder::withdraw(ConnectionId connection) {
    links_.send(links_.matchmaker(), dispatch::Withdraw{static_cast<std::uint64_t>(connection)});
    hub_.games().withdraw(connection);
}

void Forwarder::handle(Epoch from, const dispatch::Answer& answer) {
    const ConnectionId connection{answer.connection};
    const auto found = pending_.find(connection);
    if (found != pending_.end() && found->second.number == answer.number && found->second.sent_to == from) {
        finish(connection, answer.reply);
    }
}

void Forwarder::handle(Epoch from, const dispatch::NotMine& not_mine) {
    const auto found = pending_.find(ConnectionId{not_mine.connection});
    if (found != pending_.end() && found->second.number == not_mine.number) {
        found->second.sent_to.reset();
    }
    if (const auto owner = owners_.find({not_mine.room}); owner != owners_.end() && owner->second == from) {
        misplace(owner->first);
    }
}

void Forwarder::handle(Epoch from, dispatch::Event event) {
    const RoomCode room{event.room};
    const bool closes = core::is<protocol::Closed>(event.event);
    const auto members =
        closes ? hub_.sessions().subscribers().members(room) : std::span<const core::Subscribers::Member>{};
    for (const auto& member : members) {  // The owner's core knows that they are out; its list of visitors does not.
        if (as_player(event.only_player) == member.player) {
            links_.send(from, dispatch::Depart{static_cast<std::uint64_t>(member.connection), room.bits});
        }
    }
    hub_.sessions().publish({.room = room,
                             .event = std::move(event.event),
                             .seated = {{as_player(event.seated[0]), as_player(event.seated[1])}},
                             .spectators_only = event.spectators_only,
                             .only_player = as_player(event.only_player),
                             .only_connection = event.only_connection
                                                    ? std::optional{ConnectionId{*event.only_connection}}
                                                    : std::nullopt});
}

void Forwarder::handle(Epoch /*from*/, const dispatch::Paired& paired) {
    hub_.sessions().paired(ConnectionId{paired.connection}, {paired.room});
}

void Forwarder::look_up(RoomCode room) {
    if (!being_looked_up_.insert(room).second) {
        return;
    }
    const auto owner = std::make_shared<std::optional<Epoch>>();
    lookups_.submit([owner, room](store::Database& database) { *owner = store::owner_of(database, room); },
                    [this, owner, room](const std::exception_ptr& failure) {
                        being_looked_up_.erase(room);
                        if (!failure && unplaced_.contains(room)) {
                            place(room, *owner);
                        }
                    });
}

void Forwarder::place(RoomCode room, std::optional<Epoch> owner) {
    if (owner && !links_.is_peer(*owner)) {
        return;  // It is changing hands. It stays unplaced, and is looked up again.
    }
    unplaced_.erase(room);
    if (owner) {
        owners_[room] = *owner;
        send_attendance(room, *owner);
    } else {
        hub_.sessions().publish({.room = room, .event = protocol::Closed{room.str(), protocol::CloseReason::idle}});
    }
    for (const ConnectionId connection : unsent_calls(room)) {
        owner ? route(connection) : finish(connection, core::refusal::no_such_room());
    }
}

void Forwarder::misplace(RoomCode room) {
    owners_.erase(room);
    unplaced_.insert(room);
}

void Forwarder::on_adopted(RoomCode room) {
    owners_.erase(room);
    unplaced_.erase(room);
    const auto members = hub_.sessions().subscribers().members(room);
    for (const auto& member : std::vector(members.begin(), members.end())) {
        owner_.readmit(member.connection, member.player, room);
    }
    hub_.rooms().repeat(room);
}

void Forwarder::send_attendance(RoomCode room, Epoch to) {
    for (auto members = hub_.sessions().subscribers().members(room); !members.empty();) {
        dispatch::Attend attend{.room = room.bits};
        for (const auto& member : members.first(std::min(members.size(), visitors_per_dispatch))) {
            attend.visitors.push_back(as_visitor(member.connection, {member.player, {}}));
        }
        members = members.subspan(attend.visitors.size());
        links_.send(to, attend);
    }
}

void Forwarder::send_roster(Epoch to) {
    dispatch::RosterBegins begins;
    for (const auto& [connection, pending] : pending_) {
        if (pending.sent_to == to &&
            core::is<protocol::request::Join, protocol::request::Watch, protocol::request::Queue>(
                pending.call.request)) {
            begins.calling.push_back(static_cast<std::uint64_t>(connection));
        }
    }
    links_.send(to, begins);
    // Calls come first, so that an answer which was lost still precedes the state that it caused.
    for (auto& [connection, pending] : pending_) {
        if (pending.sent_to == to) {
            transmit(pending, to);
        }
    }
    for (const auto& [room, owner] : owners_) {
        if (owner == to) {
            send_attendance(room, to);
        }
    }
    if (to == links_.matchmaker()) {
        restore_queue();
    }
    links_.send(to, dispatch::RosterEnds{});
}

void Forwarder::restore_queue() {
    queue_held_at_ = links_.matchmaker();
    for (const auto& seeker : hub_.sessions().seekers()) {
        if (queue_held_at_ == links_.self()) {
            hub_.games().matchmaker().seek(seeker, false);
        } else {
            hub_.games().withdraw(seeker.connection);
            links_.send(queue_held_at_, dispatch::Seek{as_visitor(seeker.connection, seeker.player), seeker.rated});
        }
    }
}

void Forwarder::on_gone(Epoch node) {
    std::vector<ConnectionId> in_doubt;
    for (auto& [connection, pending] : pending_) {
        if (pending.sent_to == node) {
            pending.sent_to.reset();
            if (!is_safe_to_repeat(pending.call.request)) {
                in_doubt.push_back(connection);
            }
        }
    }
    for (const ConnectionId connection : in_doubt) {
        finish(connection, unanswered());
    }
    for (const auto& [room, owner] : owners_) {
        if (owner == node) {
            unplaced_.insert(room);
        }
    }
    std::erase_if(owners_, [&](const auto& entry) { return entry.second == node; });
}

void Forwarder::start_over() {
    for (const auto& [room, members] : hub_.sessions().subscribers().all()) {
        misplace(room);
    }
    queue_held_at_ = {};
}

/// Picks up whatever waits for an owner, and lets go of the rooms that nobody here uses any more.
void Forwarder::retry() {
    std::unordered_set<RoomCode> called;
    std::vector<ConnectionId> unsent;
    for (const auto& [connection, pending] : pending_) {
        called.insert(pending.room.value_or(RoomCode{}));
        if (!pending.sent_to) {
            unsent.push_back(connection);
        }
    }
    const auto unused = [&](RoomCode room) {
        return !called.contains(room) && hub_.sessions().subscribers().members(room).empty();
    };
    if (next_sweep_ <= context_.now.instant) {
        next_sweep_ = context_.now.instant + sweep_interval;
        std::erase_if(owners_, [&](const auto& entry) { return unused(entry.first); });
    }
    std::erase_if(unplaced_, unused);
    for (const RoomCode room : unplaced_) {
        look_up(room);
    }
    for (const ConnectionId connection : unsent) {
        route(connection);
    }
}

void Forwarder::advance() {
    const core::Instant now = context_.now.instant;
    if (queue_held_at_ != links_.matchmaker()) {
        restore_queue();
    }
    if (next_retry_ <= now) {
        next_retry_ = now + retry_interval;
        retry();
    }
    std::unordered_set<Epoch> silent;
    for (; !timeouts_.empty(); timeouts_.pop_front()) {
        const auto [when, connection, number] = timeouts_.front();
        const auto found = pending_.find(connection);
        if (found != pending_.end() && found->second.number == number) {
            if (when > now) {
                break;
            }
            const auto sent_to = found->second.sent_to;
            finish(connection, sent_to ? unanswered() : core::refusal::unavailable());
            silent.insert(sent_to.value_or(Epoch{}));
        }
    }
    silent.erase(Epoch{});
    for (const Epoch node : silent) {
        send_roster(node);  // If it does serve those calls late, this takes back the places that they won.
    }
}

core::Instant Forwarder::next_deadline() const {
    return pending_.empty() && unplaced_.empty() ? core::never : next_retry_;
}

}  // namespace marienbad::cluster
