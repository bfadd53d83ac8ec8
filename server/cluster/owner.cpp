#include "server/cluster/owner.hpp"

#include <algorithm>

#include "server/core/refusals.hpp"

namespace marienbad::cluster {
namespace {

using core::ConnectionId;
using core::PlayerId;
using core::RoomCode;

constexpr unsigned connection_bits = 40;
/// Longer than any node goes on sending a call again.
constexpr std::chrono::seconds answers_kept{10};

ConnectionId global_id(Epoch node, std::uint64_t connection) {
    return ConnectionId{static_cast<std::uint64_t>(node) << connection_bits | connection};
}

Epoch node_of(ConnectionId connection) {
    return static_cast<Epoch>(static_cast<std::uint64_t>(connection) >> connection_bits);
}

std::uint64_t local_part(ConnectionId connection) {
    return static_cast<std::uint64_t>(connection) & ((std::uint64_t{1} << connection_bits) - 1);
}

std::optional<std::uint64_t> id_bits(std::optional<PlayerId> player) {
    return player ? std::optional{static_cast<std::uint64_t>(*player)} : std::nullopt;
}

}  // namespace

bool Owner::is_remote(ConnectionId connection) {
    return node_of(connection) != Epoch{};
}

void Owner::handle(Epoch from, dispatch::Call call, bool serving) {
    const ConnectionId connection = global_id(from, call.from.connection);
    if (const auto found = last_calls_.find(connection); found != last_calls_.end()) {
        const LastCall& last = found->second;
        if (!last.reply) {
            return;  // Still under way. If this is a newer call, the caller has given up on that one and will on this.
        }
        // Entering again does no harm, and brings the state that went missing with the answer.
        if (last.number == call.number && !core::is<protocol::Joined>(*last.reply)) {
            return links_.send(from, dispatch::Answer{call.number, call.from.connection, *last.reply});
        }
    }
    const auto room = core::room_named_by(call.request);
    if (!serving || (room && !hub_.rooms().has(*room))) {
        return links_.send(from, dispatch::NotMine{room.value_or(RoomCode{}).bits, call.number, call.from.connection});
    }
    if (call.inside && room && !visits(connection, *room) && readmit(connection, PlayerId{call.from.player}, *room)) {
        occupy({connection, room});
    }
    last_calls_[connection] = {call.number, core::is<protocol::request::Leave>(call.request) ? room : std::nullopt, {}};
    if (core::is<protocol::request::Queue>(call.request)) {
        occupy({connection, std::nullopt});
    }
    hub_.games().call({connection, {PlayerId{call.from.player}, std::move(call.from.name)}, std::move(call.request)});
}

void Owner::answer(ConnectionId connection, const protocol::Message& reply) {
    const core::Instant now = context_.now.instant;
    for (; !answered_.empty() && std::get<core::Instant>(answered_.front()) + answers_kept < now;
         answered_.pop_front()) {
        const auto& [when, caller, number] = answered_.front();
        if (const auto old = last_calls_.find(caller);
            old != last_calls_.end() && old->second.number == number && old->second.reply) {
            last_calls_.erase(old);
        }
    }
    LastCall& last = last_calls_.at(connection);
    last.reply = reply;
    answered_.emplace_back(now, connection, last.number);
    if (const auto* joined = std::get_if<protocol::Joined>(&reply)) {
        occupy({connection, RoomCode::parse(joined->room)});
    } else if (last.leaves && core::is<protocol::Ok>(reply)) {
        forget({connection, last.leaves});
    }
    links_.send(node_of(connection), dispatch::Answer{last.number, local_part(connection), reply});
}

void Owner::publish(const core::Bulletin& bulletin) {
    const auto found = visitors_.find(bulletin.room);
    if (found == visitors_.end()) {
        return;
    }
    dispatch::Event event{
        .room = bulletin.room.bits,
        .event = bulletin.event,
        .seated = {id_bits(bulletin.seated[core::Seat::first]), id_bits(bulletin.seated[core::Seat::second])},
        .spectators_only = bulletin.spectators_only,
        .only_player = id_bits(bulletin.only_player)};
    if (bulletin.only_connection) {
        event.only_connection = local_part(*bulletin.only_connection);
        return links_.send(node_of(*bulletin.only_connection), event);
    }
    const Dispatch dispatch = std::move(event);
    const auto& connections = found->second;
    for (auto next = connections.begin(); next != connections.end();) {
        const Epoch node = node_of(*next);
        links_.send(node, dispatch);
        next = connections.lower_bound(global_id(Epoch{static_cast<std::int64_t>(node) + 1}, 0));
    }
    if (core::is<protocol::Closed>(bulletin.event) && !bulletin.only_player) {
        visitors_.erase(found);
    }
}

void Owner::paired(ConnectionId connection, RoomCode room) {
    forget({connection, std::nullopt});
    links_.send(node_of(connection), dispatch::Paired{local_part(connection), room.bits});
}

bool Owner::readmit(ConnectionId connection, PlayerId player, RoomCode room) {
    if (hub_.rooms().readmit(connection, player, room)) {
        return true;
    }
    const protocol::Closed closed{room.str(), protocol::CloseReason::removed};
    if (is_remote(connection)) {
        links_.send(node_of(connection),
                    dispatch::Event{.room = room.bits, .event = closed, .only_connection = local_part(connection)});
    } else {
        hub_.sessions().publish({.room = room, .event = closed, .only_connection = connection});
    }
    return false;
}

void Owner::handle(Epoch from, const dispatch::Attend& attend) {
    const RoomCode room{attend.room};
    if (!hub_.rooms().has(room)) {
        return links_.send(from, dispatch::NotMine{.room = room.bits});
    }
    for (const dispatch::Visitor& visitor : attend.visitors) {
        const ConnectionId connection = global_id(from, visitor.connection);
        if (readmit(connection, PlayerId{visitor.player}, room)) {
            occupy({connection, room});
        }
    }
    hub_.rooms().repeat(room);
}

void Owner::handle(Epoch from, const dispatch::Depart& depart) {
    vacate({global_id(from, depart.connection), RoomCode{depart.room}});
}

void Owner::handle(Epoch from, const dispatch::Seek& seek) {
    const ConnectionId connection = global_id(from, seek.from.connection);
    occupy({connection, std::nullopt});
    hub_.games().matchmaker().seek({connection, {PlayerId{seek.from.player}, seek.from.name}, seek.rated}, false);
}

void Owner::handle(Epoch from, const dispatch::Withdraw& withdraw) {
    vacate({global_id(from, withdraw.connection), std::nullopt});
}

void Owner::handle(Epoch from, const dispatch::RosterBegins& begins) {
    const std::set<std::uint64_t> calling(begins.calling.begin(), begins.calling.end());
    auto& places = unconfirmed_[from] = places_of(from);
    std::erase_if(places, [&](const Place& place) { return calling.contains(local_part(place.first)); });
}

void Owner::handle(Epoch from, const dispatch::RosterEnds& /*ends*/) {
    if (const auto roster = unconfirmed_.extract(from)) {
        std::ranges::for_each(roster.mapped(), [&](const Place& place) { vacate(place); });
    }
}

void Owner::on_gone(Epoch node) {
    unconfirmed_.erase(node);
    std::ranges::for_each(places_of(node), [&](const Place& place) { vacate(place); });
}

std::set<Owner::Place> Owner::places_of(Epoch node) const {
    std::set<Place> places;
    const auto collect = [&](const std::set<ConnectionId>& connections, std::optional<RoomCode> room) {
        for (auto each = connections.lower_bound(global_id(node, 0));
             each != connections.end() && node_of(*each) == node; ++each) {
            places.emplace(*each, room);
        }
    };
    for (const auto& [room, connections] : visitors_) {
        collect(connections, room);
    }
    collect(seekers_, std::nullopt);
    return places;
}

bool Owner::visits(ConnectionId connection, RoomCode room) const {
    const auto found = visitors_.find(room);
    return found != visitors_.end() && found->second.contains(connection);
}

void Owner::occupy(const Place& place) {
    const auto& [connection, room] = place;
    (room ? visitors_[*room] : seekers_).insert(connection);
    if (const auto roster = unconfirmed_.find(node_of(connection)); roster != unconfirmed_.end()) {
        roster->second.erase(place);
    }
}

void Owner::forget(const Place& place) {
    const auto& [connection, room] = place;
    if (!room) {
        seekers_.erase(connection);
    } else if (const auto found = visitors_.find(*room); found != visitors_.end()) {
        found->second.erase(connection);
        if (found->second.empty()) {
            visitors_.erase(found);
        }
    }
}

void Owner::vacate(const Place& place) {
    forget(place);
    const auto& [connection, room] = place;
    room ? hub_.games().depart(connection, *room) : hub_.games().withdraw(connection);
}

}  // namespace marienbad::cluster
