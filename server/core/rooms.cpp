#include "server/core/rooms.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "server/core/consequences.hpp"
#include "server/core/referee.hpp"
#include "server/core/refusals.hpp"
#include "server/core/room_setup.hpp"
#include "server/core/timetable.hpp"
#include "server/core/views.hpp"

namespace marienbad::core {
namespace {

namespace request = protocol::request;

/// So that thousands of rooms expiring together do not hold up the network.
constexpr int max_alarms_per_advance = 500;
/// Finished rooms close by themselves, so a player may have this many times their quota of those.
constexpr std::size_t finished_allowance = 5;

Bulletin bulletin(const LiveRoom& live, protocol::Message event, std::optional<ConnectionId> only = {}) {
    const Room& room = *live.room;
    return {.room = room.code,
            .event = std::move(event),
            .seated = {{room.person_id(Seat::first), room.person_id(Seat::second)}},
            .only_connection = only};
}

}  // namespace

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

bool Rooms::keep_due_appointment(LiveRoom& live) {
    if (room_time() < live.alarm) {
        return false;
    }
    const Appointment next = next_appointment(live, context_.settings.periods);
    if (room_time() < next.when) {
        return false;
    }
    commit(live, keep(next, live, context_.random, room_time()), std::nullopt);
    return true;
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

std::optional<protocol::Error> Rooms::check_quota(PlayerId player, bool opens_room) const {
    const Limits& limits = context_.settings.limits;
    if (opens_room && rooms_.size() >= limits.rooms) {
        return protocol::Error{protocol::ErrorCode::limit_reached,
                               "This server has all the rooms it can hold. Try again later."};
    }
    if (!limits.enforced) {
        return std::nullopt;
    }
    const std::size_t most = limits.rooms_per_player * finished_allowance;
    const auto codes = directory_.rooms_of(player, most);
    const auto unfinished = [&](RoomCode code) { return rooms_.at(code)->room->status != Status::finished; };
    if (codes.size() < most && std::cmp_less(std::ranges::count_if(codes, unfinished), limits.rooms_per_player)) {
        return std::nullopt;
    }
    return protocol::Error{protocol::ErrorCode::limit_reached,
                           "You have too many open rooms. Finish or leave one first."};
}

void Rooms::host(Call call, Room room) {
    if (const auto error = check_quota(call.player.id, true)) {
        return listener_.answer(call.connection, *error);
    }
    open(std::move(room), [this, call = std::move(call)](std::optional<RoomCode> code) {
        code ? conclude(*rooms_.at(*code), call, true) : listener_.answer(call.connection, refusal::unavailable());
    });
}

void Rooms::open(Room room, std::function<void(std::optional<RoomCode>)> done) {
    // A code names its games for good, so it must be new to history as well as to the open rooms.
    const std::array candidates{RoomCode::from_random(context_.secrets.bits()),
                                RoomCode::from_random(context_.secrets.bits())};
    const auto find_code = [candidates](Archive& archive) -> std::optional<RoomCode> {
        const auto* free =
            std::ranges::find_if_not(candidates, [&](RoomCode code) { return archive.code_taken(code); });
        return free == candidates.end() ? std::nullopt : std::optional{*free};
    };
    room.created = last_created_ = std::max(context_.now.wall, last_created_ + WallTime::duration{1});
    context_.reader.read(find_code, [this, room = std::move(room), done = std::move(done)](auto code) mutable {
        if (!code || !*code) {
            return done(std::nullopt);
        }
        room.code = **code;
        auto opened = std::make_shared<const Room>(std::move(room));
        context_.journal.write({record::RoomOpened{opened}}, [this, opened, done = std::move(done)](bool stored) {
            if (stored) {
                set_alarm(install(opened));
            }
            done(stored ? std::optional{opened->code} : std::nullopt);
        });
    });
}

LiveRoom& Rooms::install(std::shared_ptr<const Room> room) {
    const Instant now = room_time();
    LiveRoom& live = *rooms_.emplace(room->code, std::make_unique<LiveRoom>()).first->second;
    live.room = std::move(room);
    live.phase_began = live.clock_starts = live.last_used = live.emptied = now;
    live.away_since = {{now, now}};
    directory_.add(live);
    return live;
}

void Rooms::adopt(Room room) {
    if (has(room.code)) {
        return;
    }
    last_created_ = std::max(last_created_, room.created);
    LiveRoom& live = install(std::make_shared<const Room>(std::move(room)));
    live.clock_starts += context_.settings.periods.restart_grace;
    set_alarm(live);
}

bool Rooms::readmit(ConnectionId connection, PlayerId player, RoomCode code) {
    LiveRoom* live = find(code);
    if (live == nullptr || std::ranges::count(live->room->banned, player) > 0) {
        return false;
    }
    enter(*live, connection, player);
    return true;
}

void Rooms::repeat(RoomCode code) {
    if (const LiveRoom* live = find(code)) {
        listener_.publish(bulletin(*live, view::state(*live, room_time())));
        publish_clock(*live);
    }
}

void Rooms::forget_all() {
    directory_ = {};
    alarms_.clear();
    presence_due_.clear();
    rooms_.clear();
}

void Rooms::enter(LiveRoom& live, ConnectionId connection, PlayerId player) {
    live.attendance.enter(connection, player);
    const Room& room = *live.room;
    if (room.clock_runs() && room.person_id(room.turn()) == player && live.clock_starts > room_time()) {
        live.clock_starts = room_time();  // The mover is back, so their grace is over.
        publish_clock(live);
        set_alarm(live);
    }
    directory_.relist(live);
    queue_presence(live);
}

void Rooms::depart(ConnectionId connection, RoomCode code) {
    if (LiveRoom* live = find(code)) {
        leave(*live, connection);
    }
}

void Rooms::leave(LiveRoom& live, ConnectionId connection) {
    const auto gone = live.attendance.leave(connection);
    if (!gone) {
        return;
    }
    if (const auto seat = live.room->seat_of(*gone)) {
        live.away_since[*seat] = room_time();
    }
    live.emptied = room_time();
    directory_.relist(live);
    queue_presence(live);
    set_alarm(live);
}

void Rooms::expel(LiveRoom& live, PlayerId player) {
    Bulletin notice = bulletin(live, protocol::Closed{live.room->code.str(), protocol::CloseReason::removed});
    notice.only_player = player;
    listener_.publish(notice);
    for (const ConnectionId connection : live.attendance.list_connections_of(player)) {
        leave(live, connection);
    }
}

void Rooms::rename(const Player& player) {
    for (const RoomCode code : directory_.rooms_of(player.id, std::numeric_limits<std::size_t>::max())) {
        LiveRoom& live = *rooms_.at(code);
        if (const auto seat = live.room->seat_of(player.id);
            seat && (live.locked || *live.room->person(*seat) != player)) {
            std::erase_if(live.renames, [&](const Player& earlier) { return earlier.id == player.id; });
            live.renames.push_back(player);
            set_alarm(live);
        }
    }
}

void Rooms::queue_presence(LiveRoom& live) {
    if (!std::exchange(live.presence_queued, true)) {
        presence_due_.emplace_back(context_.now.instant + context_.settings.periods.presence_batch, live.room->code);
    }
}

void Rooms::publish_clock(const LiveRoom& live) {
    if (const auto clock = view::clock(live, room_time()); clock && live.room->clock_runs()) {
        listener_.publish(bulletin(live, protocol::ClockResumed{live.room->code.str(), *clock}));
    }
}

/// An alarm is only ever moved earlier. One that rings too soon is set again, which spares most moves the work.
void Rooms::set_alarm(LiveRoom& live) {
    const Instant when = next_appointment(live, context_.settings.periods).when;
    if (when < live.alarm) {
        alarms_.erase({live.alarm, live.room->code});
        alarms_.emplace(when, live.room->code);
        live.alarm = when;
    }
}

void Rooms::set_outage(bool outage) {
    if (outage == outage_since_.has_value()) {
        return;
    }
    if (outage) {
        outage_since_ = context_.now.instant;
    } else {
        time_lost_ += context_.now.instant - std::exchange(outage_since_, std::nullopt).value_or(Instant{});
    }
    for (auto& [code, live] : rooms_) {
        if (!outage) {
            publish_clock(*live);
            continue;
        }
        for (const Call& call : std::exchange(live->waiting, {})) {
            listener_.answer(call.connection, refusal::unavailable());
        }
    }
}

void Rooms::advance() {
    for (int rung = 0; rung < max_alarms_per_advance; ++rung) {
        if (outage_since_ || alarms_.empty() || alarms_.begin()->first > room_time()) {
            break;
        }
        LiveRoom& live = *rooms_.at(alarms_.extract(alarms_.begin()).value().second);
        const bool busy = live.locked || keep_due_appointment(live);
        live.alarm = never;
        if (!busy) {  // Otherwise it is set when the room unlocks.
            set_alarm(live);
        }
    }
    for (; !presence_due_.empty() && presence_due_.front().first <= context_.now.instant; presence_due_.pop_front()) {
        if (LiveRoom* live = find(presence_due_.front().second)) {
            live->presence_queued = false;
            listener_.publish(bulletin(*live, view::presence(*live, context_.settings.periods, room_time())));
        }
    }
}

Instant Rooms::next_deadline() const {
    const Instant alarm = outage_since_ || alarms_.empty() ? never : alarms_.begin()->first + time_lost_;
    return presence_due_.empty() ? alarm : std::min(alarm, presence_due_.front().first);
}

std::size_t Rooms::footprint() const {
    return rooms_.size() + directory_.entries() + alarms_.size() + presence_due_.size();
}

}  // namespace marienbad::core
