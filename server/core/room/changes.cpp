#include "server/core/room/changes.hpp"

#include <algorithm>
#include <utility>

#include "server/core/ports/context.hpp"
#include "server/core/room/notices.hpp"
#include "server/core/room/requests/opening.hpp"
#include "server/model/analysis.hpp"
#include "server/model/deadlines.hpp"
#include "server/model/views.hpp"
#include "server/store/daily.hpp"
#include "server/store/rooms.hpp"
#include "server/store/table_records.hpp"

namespace marienbad::core {
namespace {

/// A limit, so that thousands of rooms that expire together do not hold up the network.
constexpr int max_alarms_per_advance = 500;
constexpr std::chrono::seconds series_retry{10};

/// Adds what a game that has just ended changes outside its room.
void add_settlement(Records& records, const Room& game, WallTime now) {
    const Settlement settlement = game.format->settle(game);
    const PlayerId first = game.person_id(Seat::first).value_or(PlayerId{});
    const bool first_won = game.result.value().winner == Seat::first;
    if (settlement.rates_match) {
        records.emplace_back(record::MatchRated{game.code, {{first, *game.person_id(Seat::second)}}, game.score, now});
    }
    if (settlement.pairing) {
        records.emplace_back(record::PairingDecided{*settlement.pairing});
    }
    if (settlement.lesson_passed) {
        records.push_back(store::put(row::Lesson{first, *settlement.lesson_passed}));
    }
    if (settlement.ends_daily_try) {
        records.push_back(store::deferred(store::end_daily_try, game));
    }
    if (is<SideGame>(game.format) && settlement.counts_at_table) {
        records.push_back(store::deferred(store::insert<row::SideResult>,
                                          row::SideResult{0, *settlement.counts_at_table, first, first_won, now}, ""));
    } else if (settlement.counts_at_table && first_won) {
        records.push_back(store::deferred(store::add_table_win, game.code, first, now));
    }
}

/// All that must be stored when `before` becomes `after`. History, ratings and lessons go into the same commit as
/// the result, which is why each is counted exactly once.
Records records_for(const std::shared_ptr<const Room>& stored, const std::shared_ptr<const Room>& after, WallTime now) {
    const Room& before = *stored;
    Records records;
    records.emplace_back(
        record::RoomChanged{after, after->reseated_since(before), after->moves.size() > before.moves.size()});
    if (!std::ranges::equal(before.waiting_list(), after->waiting_list())) {
        records.emplace_back(
            record::Write([=](Database& database) { store::change_waiting_list(database, *stored, *after); }));
    }
    if (before.status == Status::playing && after->result) {
        records.emplace_back(record::GameFinished{after, now});
        add_settlement(records, *after, now);
    }
    return records;
}

/// Divides the size of a finished game between the IP addresses of its players.
void charge_game(Storage& storage, const LiveRoom& live) {
    const Room& game = *live.room;
    const auto bytes =
        Storage::game_bytes + static_cast<int>(game.title.size() + sizeof(game::Move) * game.moves.size());
    const bool is_shared = std::ranges::count(live.ip_hashes.values, 0U) == 0;
    for (const std::uint32_t ip_hash : live.ip_hashes.values) {
        storage.charge(ip_hash, is_shared ? bytes / 2 : bytes);
    }
}

/// Taking a seat is charged even if no game starts, since losing that seat is stored as news.
std::optional<protocol::Error> admit_seating_or_game(Storage& storage, const Call& call, const Room& room,
                                                     const Room& next) {
    const bool sits = next.seat_of(call.player.id) && !room.seat_of(call.player.id);
    return sits || next.began_since(room) ? storage.admit(call.options.ip_hash, sits ? Storage::small_row_bytes : 0)
                                          : std::nullopt;
}

bool needs_chat(const protocol::Traits& traits) {
    return traits.enters || traits.rate == protocol::Allowance::chat;
}

}  // namespace

void Changes::call(Call call) {
    const ConnectionId caller = call.connection;
    if (call.to.kind == Topic::Kind::new_room) {
        return context_.run_call(caller, open(std::move(call)));
    }
    LiveRoom* live = rooms_.find(call.to.room());
    if (live == nullptr) {
        context_.listener->answer(caller, {refusal("no_such_room")});
    } else if (live->chat_not_loaded && needs_chat(protocol::traits_of(call.request))) {
        context_.run_call(caller, load_chat_and_serve(std::move(call)));
    } else if (const auto* side_game = get_if<SideGame>(&live->room->format);
               side_game != nullptr && is<protocol::request::Rematch>(call.request)) {
        context_.run_call(caller, check_table_and_serve(side_game->table, std::move(call)));
    } else {
        serve(*live, std::move(call));
    }
}

/// A rematch is another side game, so the table must still be open to the player.
Task<> Changes::check_table_and_serve(RoomCode table, Call call) {
    const Opening found = co_await context_.reads.read(table_for_side_game, std::optional{table}, call.player.id);
    LiveRoom* live = rooms_.find(call.to.room());
    if (live == nullptr) {
        throw Unavailable{};
    }
    if (const auto* error = get_if<protocol::Error>(&found)) {
        // The side game's own room still exists, so this is not a wrong code.
        context_.listener->answer(call.connection, {error->is_wrong_code() ? refusal("table_has_closed") : *error});
    } else {
        serve(*live, std::move(call));
    }
}

Task<> Changes::load_chat_and_serve(Call call) {
    co_await attempt(chats_.load(call.to.room()));  // If that fails, people can still enter and play.
    LiveRoom* live = rooms_.find(call.to.room());
    if (live == nullptr) {
        throw Unavailable{};  // The room has closed, or has moved to another node. Asking again shows which.
    }
    serve(*live, std::move(call));
}

Task<> Changes::open(Call call) {
    Opening opening = co_await judge_opening(call, context_, rooms_);
    if (const auto* error = get_if<protocol::Error>(&opening)) {
        co_return context_.listener->answer(call.connection, {*error});
    }
    Room& room = get<Room>(opening);
    room.address_group = room.is_public ? group_of_address(call.options.ip_hash) : AddressGroup{};
    const Opener::Stored stored = co_await opener_.store(room);
    LiveRoom& live = rooms_.install(stored);
    Cause cause{call.connection, call.player, call.options, view::joined(*stored, call.player.id), {effect::Enter{}}};
    conclude(live, cause, true);
    announce(nullptr, live);
    if (stored->invited) {
        rooms_.notifications().after_challenge(*stored);
    }
}

void Changes::serve(LiveRoom& live, Call call) {
    // Deadlines come first, so a move made after the clock has run out loses even if no timer has fired yet. During an
    // outage calls do not wait, so that the stored state of the room can still be read.
    const Instant now = rooms_.clock().now();
    const bool outage = rooms_.clock().is_stopped();
    if (!outage && (live.locked || (live.alarm <= now && expire(live)))) {
        return waiting_[live.room->code].push_back(std::move(call));
    }
    Outcome outcome = judge({live, *live.room, call, context_.settings, rooms_.directory(), context_.random, now});
    if (const auto* next = get_if<Room>(&outcome.next); next != nullptr && !live.locked) {
        if (auto error = admit_seating_or_game(context_.storage, call, *live.room, *next)) {
            outcome = {std::move(*error)};
        }
    }
    if (outcome.look_up) {
        const auto answer = [this, caller = call.connection](auto found) {
            context_.listener->answer(caller, {found.value_or(refusal("unavailable"))});
        };
        return context_.tasks.start(context_.lookups.read_for("who", outcome.look_up), answer);
    }
    Cause cause{call.connection, call.player, call.options, std::move(outcome.reply), std::move(outcome.effects)};
    if (call.by_operator) {
        cause.audit.emplace_back(audit_record(call, "", context_.now.wall));
    }
    if (is<std::monostate>(outcome.next)) {
        conclude(live, cause, false);
    } else if (live.locked || (is<ChatMessage>(outcome.next) && live.chat_not_loaded)) {
        context_.listener->answer(call.connection, {refusal("unavailable")});
    } else if (auto* message = get_if<ChatMessage>(&outcome.next)) {
        context_.run_call(call.connection,
                          chats_.say(live, std::move(*message), call.connection, call.options.ip_hash));
    } else if (auto* next = get_if<Room>(&outcome.next)) {
        if (live.clock_starts > now) {
            live.end_excuse(call.player.id, now);  // The player has acted, so they are no longer cut off.
        }
        change(live, std::move(*next), std::move(cause));
    } else {
        context_.tasks.start(close(live, get<protocol::CloseReason>(outcome.next), std::move(cause)));
    }
}

/// If the room's deadline has passed, starts the resulting change and returns true.
bool Changes::expire(LiveRoom& live) {
    const Deadline deadline = plan_of(live, context_.settings.periods).next();
    const Instant now = rooms_.clock().now();
    if (now < deadline.when) {
        return false;
    }
    if (auto next = deadline.action({live, deadline.seat, context_.random, now})) {
        const bool goes_on_with_series = live.room->series_goes_on() && next->began_since(*live.room);
        const auto is_refused = [&](std::uint32_t ip_hash) { return context_.storage.admit(ip_hash).has_value(); };
        if (goes_on_with_series && std::ranges::any_of(live.ip_hashes.values, is_refused)) {
            live.series_held_until = now + series_retry;
            rooms_.set_alarm(live);
            return false;
        }
        const bool is_time_limit = deadline.reason == DeadlineReason::clock || deadline.reason == DeadlineReason::days;
        if (deadline.reason && !is_time_limit && next->result) {
            next->missed = {deadline.seat, *deadline.reason};
        }
        change(live, std::move(*next), std::nullopt);
    } else {  // The deadline closes the room.
        const auto reason = live.room->closing ? protocol::CloseReason::host_left : protocol::CloseReason::idle;
        context_.tasks.start(close(live, reason, std::nullopt));
    }
    return true;
}

Task<> Changes::amend(LiveRoom& live, Room next, Records records) {
    change(live, std::move(next), std::nullopt);
    return context_.journal.commit(std::move(records));  // Both go into one commit, as none can begin in between.
}

void Changes::change(LiveRoom& live, Room next, std::optional<Cause> cause) {
    // Who has not seen the game is stored with each change, so that a restart still knows it. A new game starts unseen.
    next.unseen = next.began_since(*live.room) ? next.unseen : live.unseen;
    next.format->set_due(next, live.room.get(), context_.now.wall);
    ++next.version;
    const auto fault = next.fault();
    require(!fault, fault.value_or(""));
    require(!std::exchange(live.locked, true), "a room takes one change at a time");
    auto room = std::make_shared<const Room>(std::move(next));
    Records records = records_for(live.room, room, context_.now.wall);
    news::List unseen = news::of_change(live, *room, actor_of(cause), context_.now.wall);
    news::add_to(records, unseen);
    if (cause) {
        std::ranges::move(cause->audit, std::back_inserter(records));
    }
    context_.journal.write(std::move(records), [this, &live, room = std::move(room), cause = std::move(cause),
                                                unseen = std::move(unseen)](bool stored) mutable {
        if (stored) {
            apply(live, std::move(room), cause, unseen);
        } else if (cause) {
            context_.listener->answer(cause->connection, {refusal("unavailable")});
        }
        unlock(live);
    });
}

void Changes::apply(LiveRoom& live, std::shared_ptr<const Room> stored, std::optional<Cause>& cause,
                    const news::List& unseen) {
    const auto before = live.room;
    if (stored->result) {
        keep_news_of_leavers(live, *stored, actor_of(cause), unseen);
    }
    rooms_.replace(live, std::move(stored));
    news::deliver(context_, unseen);
    if (before->status == Status::playing && live.room->result) {
        charge_game(context_.storage, live);
    }

    // Sockets may be written as soon as the state is published, so inboxes that go first share that system call. But a
    // player who is taking a seat must enter the room first, or their inbox would say that they are absent.
    const bool reseated = live.room->reseated_since(*before);
    if (!reseated) {
        rooms_.inbox_updates().after_change(*before, live);
    }
    if (cause) {
        conclude(live, *cause, true);
    } else {
        context_.listener->publish(room_event(live, {rooms_.state_of(live)}));
    }
    announce(before.get(), live);
    if (reseated) {
        rooms_.inbox_updates().after_change(*before, live);
    }
    rooms_.notifications().after_change(*before, live, actor_of(cause));
}

/// A player who was present when the game's end was decided may have gone while it was being stored.
void Changes::keep_news_of_leavers(const LiveRoom& live, const Room& next, std::optional<PlayerId> actor,
                                   const news::List& kept) const {
    for (const row::News& each : news::of_change(live, next, actor, context_.now.wall)) {
        if (std::ranges::count(kept, each.player, &row::News::player) == 0) {
            news::keep_late(context_, each);
        }
    }
}

Task<> Changes::close(LiveRoom& live, protocol::CloseReason reason, std::optional<Cause> cause) {
    const Room& room = *live.room;
    require(room.status != Status::playing, "no room closes in mid-game");
    require(!std::exchange(live.locked, true), "a room takes one change at a time");
    const news::List unseen = news::of_closing(room, reason, context_.now.wall);
    Records records;
    news::add_to(records, unseen);
    records.emplace_back(record::RoomClosed{room.code, context_.now.wall});
    if (cause) {
        std::ranges::move(cause->audit, std::back_inserter(records));
    }
    if (room.format->is_standing()) {
        records.push_back(store::deferred(store::delete_table_records, room.code));
    }
    if (room.invited) {
        records.push_back(store::put(row::UnmetChallenge{room.host.value(), *room.invited, context_.now.wall}));
    }
    const auto stored = co_await attempt(context_.journal.commit(records));
    if (cause && stored) {
        conclude(live, *cause, false);
    } else if (cause) {
        context_.listener->answer(cause->connection, {refusal("unavailable")});
    }
    if (!stored) {
        co_return unlock(live);
    }
    if (live.room->invited) {
        context_.listener->publish(notice::of_challenge(*live.room, protocol::NoticeKind::withdrawn));
    }
    context_.listener->publish(
        room_event(live, {.message = protocol::Closed{live.room->code.str(), reason}, .ends = true}));
    for (const Call& call : take_waiting(live.room->code)) {
        context_.listener->answer(call.connection, {refusal("no_such_room")});
    }
    news::deliver(context_, unseen);
    if (reason == protocol::CloseReason::declined) {
        rooms_.notifications().after_declining(live, cause.value().player);
    }
    chats_.forget(live.room->code);
    rooms_.erase(live);
}

std::vector<Event> Changes::carry_out(LiveRoom& live, const Cause& cause, Answer& answer) {
    std::vector<Event> events;
    const protocol::Overloaded apply{
        [&](const effect::Enter& enter) {
            answer.then = Answer::Then::subscribe;
            answer.options = cause.options;
            answer.options.attention = enter.attention;
            get<protocol::Joined>(answer.reply).chat = chats_.visible_to(cause.player.id, *live.room);
            rooms_.enter(live, {cause.connection, cause.player.id, answer.options});
        },
        [&](const effect::Leave& /*leave*/) {
            answer.then = Answer::Then::unsubscribe;
            if (const auto seat = live.room->seat_of(cause.player.id)) {
                live.sent_leave[*seat] = live.presence.connections_of(cause.player.id) == 1;
            }
            rooms_.leave(live, cause.connection);
        },
        [&](const effect::Mute& mute) {
            answer.then = mute.muted ? Answer::Then::mute : Answer::Then::unmute;
            answer.whom = mute.whom;
        },
        [&](const effect::Refund& refund) { live.lag_quota[refund.seat].count_move(refund.lag); },
        [&](const effect::Expel& expel) {
            if (live.room->format->is_standing() && context_.settings.limits.enforced) {
                live.bar_ip_addresses_of(expel.player, rooms_.clock().moment());
            }
            for (const ConnectionId connection : live.presence.list_connections_of(expel.player)) {
                events.push_back(rooms_.expel(live, connection));
            }
        },
        [&](const effect::Wake& /*wake*/) { live.waiting.make_ready(cause.player.id); },
        [&](const effect::Publish& publish) { events.push_back(publish.event); },
        [&](const effect::CountHint& /*hint*/) { live.hints_given = std::min(live.hints_given + 1, fullest_hint); },
    };
    for (const Effect& effect : cause.effects) {
        visit(apply, effect);
    }
    return events;
}

/// Finishes a call once its change, if it made one, is on disk. The answer goes out first.
void Changes::conclude(LiveRoom& live, Cause& cause, bool changed) {
    const Instant now = rooms_.clock().now();
    Answer answer{.reply = std::move(cause.reply), .at = Topic::of(live.room->code)};
    const std::vector<Event> events = carry_out(live, cause, answer);
    Listener& listener = *context_.listener;
    listener.answer(cause.connection, answer);
    for (const Event& event : events) {
        listener.publish(event);
    }
    const Audience caller{.connection = cause.connection};
    const bool entered = answer.then == Answer::Then::subscribe;
    if (changed || entered) {
        listener.publish(room_event(live, {rooms_.state_of(live)}, changed ? Audience{} : caller));
    }
    if (entered) {
        listener.publish(room_event(live, {view::presence(live, context_.settings, now)}, caller));
    }
    if (entered && live.room->position_of(cause.player.id)) {
        listener.publish(notice::of_waiting_position(*live.room, cause.player.id));
        if (live.waiting.called == cause.player.id) {
            listener.publish(notice::seat_offered(*live.room, cause.player.id));
        }
    }
}

void Changes::announce(const Room* before, const LiveRoom& live) const {
    for (const Event& event : notice::of_change(before, *live.room)) {
        context_.listener->publish(event);
    }
    if (before != nullptr && before->status == Status::playing && live.room->is_over()) {
        chats_.reveal_asides(live);
    }
}

std::vector<Call> Changes::take_waiting(RoomCode room) {
    auto entry = waiting_.extract(room);
    return entry ? std::move(entry.mapped()) : std::vector<Call>{};
}

void Changes::unlock(LiveRoom& live) {
    live.locked = false;
    rooms_.set_alarm(live);
    for (Call& call : take_waiting(live.room->code)) {
        serve(live, std::move(call));
    }
}

void Changes::set_outage(bool outage) {
    if (outage == rooms_.clock().is_stopped()) {
        return;
    }
    rooms_.set_stopped(outage);
    for (const auto& [code, calls] : std::exchange(waiting_, {})) {
        for (const Call& call : calls) {
            context_.listener->answer(call.connection, {refusal("unavailable")});
        }
    }
}

void Changes::advance() {
    for (int rung = 0; rung < max_alarms_per_advance; ++rung) {
        LiveRoom* live = rooms_.take_due();
        if (live == nullptr) {
            break;
        }
        if (!live->locked && !expire(*live)) {  // A locked room's alarm is set by `unlock`.
            rooms_.set_alarm(*live);
        }
    }
}

}  // namespace marienbad::core
