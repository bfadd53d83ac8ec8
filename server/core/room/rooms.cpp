#include "server/core/room/rooms.hpp"

#include <algorithm>
#include <utility>

#include "server/core/refusals.hpp"
#include "server/core/room/consequences.hpp"
#include "server/core/room/referee.hpp"
#include "server/core/room/room_setup.hpp"
#include "server/core/room/views.hpp"

namespace marienbad::core {

namespace request = protocol::request;

void Rooms::call(Call call) {
    if (const auto* asked = std::get_if<request::List>(&call.request)) {
        return listener_.answer(call.connection, list(*asked));
    }
    if (const auto* wish = std::get_if<request::Create>(&call.request)) {
        Room room = hosted_room(call.player, *wish, context_.random);
        return host(std::move(call), std::move(room));
    }
    if (const auto* learn = std::get_if<request::Learn>(&call.request)) {
        const Lesson* lesson = find_lesson(learn->lesson);
        if (lesson == nullptr) {
            return listener_.answer(call.connection,
                                    protocol::Error{protocol::ErrorCode::bad_request,
                                                    R"(There is no such lesson. Ask for "lessons".)", "lesson"});
        }
        Room room = lesson_room(call.player, *lesson, context_.random);
        return host(std::move(call), std::move(room));
    }
    const auto code = room_named_by(call.request);
    LiveRoom* live = code ? find(*code) : nullptr;
    if (live == nullptr) {
        return listener_.answer(call.connection, refusal::no_such_room());
    }
    serve(*live, std::move(call));
}

LiveRoom* Rooms::find(RoomCode code) {
    const auto found = rooms_.find(code);
    return found == rooms_.end() ? nullptr : found->second.get();
}

void Rooms::serve(LiveRoom& live, Call call) {
    // Deadlines come first, so a move that arrives after the flag loses on time even if no timer has fired.
    // During an outage nothing is worth waiting for, and what is on disk can still be watched.
    const bool just_looking = outage_since_ && is<request::Watch, request::Join>(call.request) &&
                              (is<request::Watch>(call.request) || live.room->seat_of(call.player.id));
    if (!just_looking && (live.locked || keep_due_appointment(live))) {
        if (outage_since_) {
            return listener_.answer(call.connection, refusal::unavailable());
        }
        return live.waiting.push_back(std::move(call));
    }
    Verdict verdict = judge(live, call, context_.settings, context_.random, room_time());
    if (const auto* reply = std::get_if<protocol::Message>(&verdict)) {
        live.hints_given = std::min(live.hints_given + (is<protocol::Advice>(*reply) ? 1 : 0), 2);
        return is<protocol::Ok>(*reply) ? conclude(live, call, false) : listener_.answer(call.connection, *reply);
    }
    if (is<request::Join>(call.request) && live.room->host != call.player.id) {
        if (const auto error = check_quota(call.player.id, false)) {
            return listener_.answer(call.connection, *error);
        }
    }
    commit(live, std::move(verdict), std::move(call));
}

void Rooms::commit(LiveRoom& live, Verdict verdict, std::optional<Call> cause) {
    std::shared_ptr<const Room> next;
    Records records;
    auto reason = protocol::CloseReason::idle;
    if (auto* room = std::get_if<Room>(&verdict)) {
        ++room->version;
        next = std::make_shared<const Room>(std::move(*room));
        records = records_for(*live.room, next, context_.now.wall);
    } else {
        reason = std::get<protocol::CloseReason>(verdict);
        records.emplace_back(record::RoomClosed{live.room->code});
    }
    live.locked = true;
    context_.journal.write(std::move(records), [this, &live, next, reason, cause = std::move(cause)](bool stored) {
        if (stored && !next) {
            return close(live, reason, cause);
        }
        if (stored) {
            apply(live, next);
            cause ? conclude(live, *cause, true) : listener_.publish(bulletin(live, view::state(live, room_time())));
        } else if (cause) {
            listener_.answer(cause->connection, refusal::unavailable());
        }
        unlock(live);
    });
}

void Rooms::apply(LiveRoom& live, std::shared_ptr<const Room> next) {
    const Instant now = room_time();
    const std::shared_ptr<const Room> before = live.room;
    const bool moved_seats = reseated(*before, *next);
    if (moved_seats) {
        directory_.remove(live);
    }
    live.room = std::move(next);
    const Room& room = *live.room;
    if (moved_seats) {
        directory_.add(live);
        queue_presence(live);
    }
    live.last_used = now;
    if (room.status != before->status || room.game != before->game || room.moves.size() != before->moves.size()) {
        live.phase_began = live.clock_starts = now;
        live.hints_given = 0;
    }
    std::erase_if(live.renames, [&](const Player& player) {
        const auto seat = room.seat_of(player.id);
        return !seat || *room.person(*seat) == player;
    });
}

/// Finishes a call that was allowed, once its change, if it made one, is on disk. The answer goes out first.
void Rooms::conclude(LiveRoom& live, const Call& call, bool changed) {
    const Instant now = room_time();
    if (is<request::Create, request::Learn, request::Join, request::Watch>(call.request)) {
        enter(live, call.connection, call.player.id);
        listener_.answer(call.connection, view::joined(*live.room, call.player.id));
        listener_.publish(
            bulletin(live, view::state(live, now), changed ? std::nullopt : std::optional{call.connection}));
        listener_.publish(bulletin(live, view::presence(live, context_.settings.periods, now), call.connection));
        return;
    }
    listener_.answer(call.connection, protocol::Ok{});
    if (is<request::Leave>(call.request)) {
        leave(live, call.connection);
    } else if (changed && is<request::Remove>(call.request)) {
        expel(live, live.room->banned.back());
    } else if (const auto* say = std::get_if<request::Say>(&call.request)) {
        Bulletin chat = bulletin(live, protocol::Chat{live.room->code.str(), view::person(call.player), say->text});
        chat.spectators_only = live.room->status == Status::playing && !live.room->seat_of(call.player.id);
        listener_.publish(chat);
        live.last_used = now;
    }
    if (changed) {
        listener_.publish(bulletin(live, view::state(live, now)));
    }
}

void Rooms::unlock(LiveRoom& live) {
    live.locked = false;
    set_alarm(live);
    for (Call& call : std::exchange(live.waiting, {})) {
        serve(live, std::move(call));
    }
}

void Rooms::close(LiveRoom& live, protocol::CloseReason reason, const std::optional<Call>& cause) {
    const RoomCode code = live.room->code;
    if (cause) {
        listener_.answer(cause->connection, protocol::Ok{});
    }
    listener_.publish(bulletin(live, protocol::Closed{code.str(), reason}));
    for (const Call& call : live.waiting) {
        listener_.answer(call.connection, refusal::no_such_room());
    }
    directory_.remove(live);
    alarms_.erase({live.alarm, code});
    rooms_.erase(code);
}

Bulletin Rooms::bulletin(const LiveRoom& live, protocol::Message event, std::optional<ConnectionId> only) {
    const Room& room = *live.room;
    return {.room = room.code,
            .event = std::move(event),
            .seated = {{room.person_id(Seat::first), room.person_id(Seat::second)}},
            .only_connection = only};
}

void Rooms::forget_all() {
    directory_ = {};
    alarms_.clear();
    presence_due_.clear();
    rooms_.clear();
}

std::size_t Rooms::footprint() const {
    return rooms_.size() + directory_.entries() + alarms_.size() + presence_due_.size();
}

}  // namespace marienbad::core
