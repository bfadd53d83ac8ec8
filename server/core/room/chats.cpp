#include "server/core/room/chats.hpp"

#include <algorithm>

#include "server/core/refusals.hpp"
#include "server/core/room/views.hpp"

namespace marienbad::core {
namespace {

protocol::Remark remark_of(const ChatLine& line) {
    return {view::person(line.speaker), line.text, view::seat(line.seat), line.aside_in > 0};
}

/// Whether it was said aside about the room's present game, or about an earlier one of the same match.
bool is_about_game(const ChatLine& line, const Room& room) {
    return line.aside_in == room.game || (line.aside_in > 0 && !room.starts_afresh());
}

}  // namespace

void Chats::load(RoomCode room, std::function<void()> done) {
    context_.reads.read([room](StoreReader& reader) { return reader.chat_of(room); },
                        [this, room, done = std::move(done)](std::optional<std::vector<ChatLine>> lines) {
                            LiveRoom* live = rooms_.find(room);
                            if (lines && live != nullptr && std::exchange(live->chat_unread, false)) {
                                for (ChatLine& line : *lines) {
                                    keep(room, std::move(line));
                                }
                            }
                            done();
                        });
}

void Chats::say(LiveRoom& live, const ChatLine& line, ConnectionId speaker) {
    constexpr Pace deliveries{std::chrono::microseconds{20}, 500'000};
    if (context_.settings.limits.enforced && !line.seat &&
        !live.lines_heard.take(deliveries, context_.now.instant, static_cast<int>(live.presence.connections()))) {
        return context_.listener->answer(
            speaker,
            {protocol::Error{protocol::ErrorCode::rate_limited,
                             "This room is crowded, and many are speaking at once. Say it again in a moment."}});
    }
    const RoomCode room = live.room->code;
    context_.journal.write({record::LineSaid{room, line}}, [this, room, line, speaker](bool stored) {
        context_.listener->answer(speaker, stored ? Answer{protocol::Ok{}} : Answer{refusal::unavailable()});
        LiveRoom* still = stored ? rooms_.find(room) : nullptr;
        if (still != nullptr && keep(room, line)) {
            Event heard = still->event(protocol::Chat{remark_of(line), room.str()});
            heard.speaker = line.speaker.id;
            heard.spectators_only = is_about_game(line, *still->room) && !still->room->is_over();
            still->last_used = rooms_.clock().now();
            context_.listener->publish(heard);
        }
    });
}

bool Chats::keep(RoomCode room, ChatLine line) {
    if (const Player* changed = identities_.recently_changed(line.speaker.id)) {
        line.speaker = *changed;
    }
    if (line.speaker.deleted) {
        return false;
    }
    std::vector<ChatLine>& log = logs_[room];
    const auto is_of_its_kind = [&](const ChatLine& each) { return (each.aside_in > 0) == (line.aside_in > 0); };
    if (std::cmp_equal(std::ranges::count_if(log, is_of_its_kind), chat_lines_kept)) {
        const auto oldest = std::ranges::find_if(log, is_of_its_kind);
        speakers_.erase(speakers_.find({oldest->speaker.id, room}));
        log.erase(oldest);
    }
    speakers_.emplace(line.speaker.id, room);
    log.push_back(std::move(line));
    return true;
}

void Chats::reveal_asides(const LiveRoom& live) const {
    const auto log = logs_.find(live.room->code);
    if (log == logs_.end()) {
        return;
    }
    protocol::Asides asides{live.room->code.str()};
    for (const ChatLine& line : log->second) {
        if (is_about_game(line, *live.room)) {
            asides.chat.push_back(remark_of(line));
        }
    }
    for (const Seat seat : game::both_seats) {
        if (const auto player = live.room->person_id(seat); player && !asides.chat.empty()) {
            Event event = live.event(asides);
            event.only_player = player;
            context_.listener->publish(event);
        }
    }
}

std::vector<protocol::Remark> Chats::visible_to(PlayerId player, const Room& room) const {
    std::vector<protocol::Remark> lines;
    const bool at_play = room.seat_of(player) && !room.is_over();
    if (const auto log = logs_.find(room.code); log != logs_.end()) {
        for (const ChatLine& line : log->second) {
            if (!at_play || !is_about_game(line, room)) {
                lines.push_back(remark_of(line));
            }
        }
    }
    lines.erase(lines.begin(), lines.end() - std::min<std::ptrdiff_t>(std::ssize(lines), chat_lines_kept));
    return lines;
}

void Chats::rename(const Player& player) {
    const auto first = speakers_.lower_bound({player.id, RoomCode{}});
    auto last = first;
    for (; last != speakers_.end() && last->first == player.id; last = speakers_.upper_bound(*last)) {
        std::vector<ChatLine>& log = logs_.at(last->second);
        for (ChatLine& line : log) {
            line.speaker = line.speaker.id == player.id ? player : line.speaker;
        }
        std::erase_if(log, [](const ChatLine& line) { return line.speaker.deleted; });
    }
    if (player.deleted) {
        speakers_.erase(first, last);
    }
}

void Chats::forget(RoomCode room) {
    if (const auto log = logs_.find(room); log != logs_.end()) {
        for (const ChatLine& line : log->second) {
            speakers_.erase({line.speaker.id, room});
        }
        logs_.erase(log);
    }
}

void Chats::clear() {
    logs_.clear();
    speakers_.clear();
}

}  // namespace marienbad::core
