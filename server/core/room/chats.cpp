#include "server/core/room/chats.hpp"

#include <algorithm>

#include "server/core/room/news.hpp"
#include "server/core/room/notices.hpp"
#include "server/model/views.hpp"
#include "server/store/chat.hpp"

namespace marienbad::core {
namespace {

/// Whether a spectator sent the message during the room's current game, or an earlier game of the same match.
bool is_about_game(const ChatMessage& message, const Room& room) {
    return message.aside_in == room.game || (message.aside_in > 0 && !room.starts_afresh());
}

}  // namespace

Task<> Chats::load(RoomCode room) {
    std::vector<ChatMessage> messages = co_await context_.reads.read(store::chat_of, room);
    if (LiveRoom* live = rooms_.find(room); live != nullptr && std::exchange(live->chat_not_loaded, false)) {
        for (ChatMessage& message : messages) {
            keep(room, std::move(message));
        }
    }
}

Task<> Chats::say(LiveRoom& live, ChatMessage message, ConnectionId speaker, std::uint32_t ip_hash) {
    const RoomCode room = live.room->code;
    const auto deliveries = static_cast<int>(live.presence.connections());
    if (auto error = message.seat ? std::nullopt : context_.limiter.admit("room_chat", {.room = room}, deliveries)) {
        co_return context_.listener->answer(speaker, {*error});
    }
    const ChatMessage* replaced = replaced_by(message, room);
    const auto growth =
        std::ssize(message.text) + (replaced != nullptr ? -std::ssize(replaced->text) : Storage::small_row_bytes);
    if (auto error = growth > 0 ? context_.storage.admit(ip_hash, static_cast<int>(growth)) : std::nullopt) {
        co_return context_.listener->answer(speaker, {*error});
    }
    const news::List unread = news::of_chat(live, message, context_.now.wall);
    Records records{record::ChatSent{room, message}};
    news::add_to(records, unread);
    co_await context_.journal.commit(records);
    context_.listener->answer(speaker, {protocol::Ok{}});
    news::deliver(context_, unread);
    LiveRoom* still = rooms_.find(room);  // Chat does not lock its room, so `live` may have closed meanwhile.
    if (still != nullptr && keep(room, message)) {
        still->last_used = rooms_.clock().now();
        const Broadcast chat{.message = protocol::Chat{view::chat_entry_in(*still->room, message), room.str()},
                             .speaker = message.speaker.id};
        const bool is_aside = is_about_game(message, *still->room) && !still->room->is_over();
        context_.listener->publish(room_event(*still, chat, {.spectators_only = is_aside}));
    }
}

const ChatMessage* Chats::replaced_by(const ChatMessage& message, RoomCode room) const {
    const auto log = logs_.find(room);
    const auto is_of_its_kind = [&](const ChatMessage& each) { return (each.aside_in > 0) == (message.aside_in > 0); };
    const bool is_full =
        log != logs_.end() && std::cmp_equal(std::ranges::count_if(log->second, is_of_its_kind), chat_messages_kept);
    return is_full ? &*std::ranges::find_if(log->second, is_of_its_kind) : nullptr;
}

bool Chats::keep(RoomCode room, ChatMessage message) {
    if (const Player* changed = identities_.recently_changed(message.speaker.id)) {
        message.speaker = *changed;
    }
    if (message.speaker.deleted) {
        return false;
    }
    std::vector<ChatMessage>& log = logs_[room];
    if (const ChatMessage* oldest = replaced_by(message, room)) {
        speakers_.erase(speakers_.find({oldest->speaker.id, room}));
        log.erase(log.begin() + (oldest - log.data()));
    }
    speakers_.emplace(message.speaker.id, room);
    log.push_back(std::move(message));
    return true;
}

void Chats::reveal_asides(const LiveRoom& live) const {
    const auto log = logs_.find(live.room->code);
    if (log == logs_.end()) {
        return;
    }
    protocol::Asides asides{live.room->code.str()};
    for (const ChatMessage& message : log->second) {
        if (is_about_game(message, *live.room)) {
            asides.chat.push_back(view::chat_entry_in(*live.room, message));
        }
    }
    for (const Seat seat : game::both_seats) {
        if (const auto player = live.room->person_id(seat); player && !asides.chat.empty()) {
            context_.listener->publish(room_event(live, {asides}, {.player = player}));
        }
    }
}

std::vector<protocol::ChatEntry> Chats::visible_to(PlayerId player, const Room& room) const {
    std::vector<protocol::ChatEntry> messages;
    const bool at_play = room.seat_of(player) && !room.is_over();
    if (const auto log = logs_.find(room.code); log != logs_.end()) {
        for (const ChatMessage& message : log->second) {
            if (!at_play || !is_about_game(message, room)) {
                messages.push_back(view::chat_entry_in(room, message));
            }
        }
    }
    messages.erase(messages.begin(),
                   messages.end() - std::min<std::ptrdiff_t>(std::ssize(messages), chat_messages_kept));
    return messages;
}

void Chats::rename(const Player& player) {
    const auto first = speakers_.lower_bound({player.id, RoomCode{}});
    auto last = first;
    for (; last != speakers_.end() && last->first == player.id; last = speakers_.upper_bound(*last)) {
        std::vector<ChatMessage>& log = logs_.at(last->second);
        for (ChatMessage& message : log) {
            message.speaker = message.speaker.id == player.id ? player : message.speaker;
        }
        std::erase_if(log, [](const ChatMessage& message) { return message.speaker.deleted; });
    }
    if (player.deleted) {
        speakers_.erase(first, last);
    }
}

void Chats::forget(RoomCode room) {
    if (const auto log = logs_.find(room); log != logs_.end()) {
        for (const ChatMessage& message : log->second) {
            speakers_.erase({message.speaker.id, room});
        }
        logs_.erase(log);
    }
}

void Chats::clear() {
    logs_.clear();
    speakers_.clear();
}

}  // namespace marienbad::core
