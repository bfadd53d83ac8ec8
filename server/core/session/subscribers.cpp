#include "server/core/session/subscribers.hpp"

#include <algorithm>
#include <span>

namespace marienbad::core {
namespace {

bool is_seated(const Bulletin& bulletin, const Subscribers::Member& member) {
    return bulletin.seated[Seat::first] == member.player || bulletin.seated[Seat::second] == member.player;
}

bool is_for(const Bulletin& bulletin, const Subscribers::Member& member) {
    return bulletin.only_connection.value_or(member.connection) == member.connection &&
           bulletin.only_player.value_or(member.player) == member.player &&
           !(bulletin.spectators_only && is_seated(bulletin, member));
}

}  // namespace

Subscribers::Member* Subscribers::find(RoomCode room, ConnectionId connection) {
    const auto members = rooms_.find(room);
    if (members == rooms_.end()) {
        return nullptr;
    }
    const auto found = std::ranges::find(members->second, connection, &Member::connection);
    return found == members->second.end() ? nullptr : &*found;
}

std::span<const Subscribers::Member> Subscribers::members(RoomCode room) const {
    const auto found = rooms_.find(room);
    return found == rooms_.end() ? std::span<const Member>{} : found->second;
}

void Subscribers::add(RoomCode room, ConnectionId connection, PlayerId player) {
    if (Member* member = find(room, connection)) {
        member->version = 0;  // It has asked again, and a state follows every `joined`.
    } else {
        rooms_[room].push_back({connection, player});
    }
}

void Subscribers::remove(RoomCode room, ConnectionId connection) {
    if (Member* member = find(room, connection)) {
        auto& members = rooms_.at(room);
        *member = members.back();
        members.pop_back();
        if (members.empty()) {
            rooms_.erase(room);
        }
    }
}

void Subscribers::mute(RoomCode room, ConnectionId connection, bool muted) {
    if (Member* member = find(room, connection)) {
        member->muted = muted;
    }
}

std::vector<ConnectionId> Subscribers::deliver(const Bulletin& bulletin) {
    const auto found = rooms_.find(bulletin.room);
    if (found == rooms_.end()) {
        return {};
    }
    const auto* state = std::get_if<protocol::State>(&bulletin.event);
    const auto* chat = std::get_if<protocol::Chat>(&bulletin.event);
    const auto speaker = chat != nullptr ? parse_player_id(chat->from.id) : std::nullopt;
    players_.clear();
    spectators_.clear();
    for (Member& member : found->second) {
        const bool seen = state != nullptr && state->version <= member.version;
        const bool muted = chat != nullptr && member.muted && speaker != member.player;
        if (is_for(bulletin, member) && !seen && !muted) {
            member.version = state != nullptr ? state->version : member.version;
            (is_seated(bulletin, member) ? players_ : spectators_).push_back(member.connection);
        }
    }
    if (!players_.empty() || !spectators_.empty()) {
        clients_.broadcast(bulletin.event, players_, spectators_);
    }
    if (!is<protocol::Closed>(bulletin.event)) {
        return {};
    }
    std::erase_if(found->second, [&](const Member& member) { return is_for(bulletin, member); });
    if (found->second.empty()) {
        rooms_.erase(found);
    }
    std::vector<ConnectionId> removed = players_;
    removed.insert(removed.end(), spectators_.begin(), spectators_.end());
    return removed;
}

}  // namespace marienbad::core
