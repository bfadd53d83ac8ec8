#include "server/model/views.hpp"

#include <algorithm>

#include "server/model/deadlines.hpp"

namespace marienbad::model::view {
namespace {

protocol::PlayedMove played(const Room& room, std::size_t ply) {
    return {seat(room.mover_of(ply)), room.moves[ply].row, room.moves[ply].take};
}

std::optional<int> turn_of(const Room& room) {
    return room.status == Status::playing ? std::optional{seat(room.turn())} : std::nullopt;
}

/// The earliest deadline of a game under way that has one of these `reasons`.
std::optional<protocol::Deadline> deadline(const LiveRoom& live, const Periods& periods, Instant now,
                                           std::initializer_list<DeadlineReason> reasons) {
    if (live.room->status != Status::playing) {
        return std::nullopt;
    }
    const auto first = plan_of(live, periods).first_warning([&](const Warning& each) {
        return live.room->person(each.seat) != nullptr && std::ranges::count(reasons, each.reason) > 0;
    });
    return first ? std::optional{protocol::Deadline{seat(first->seat), millis_until(first->when, now), first->reason}}
                 : std::nullopt;
}

/// Which seat has made an offer. Both are false unless the room has this `status`.
std::array<bool, 2> offers(const Room& room, Status status) {
    return {room.status == status && room.offer == Seat::first, room.status == status && room.offer == Seat::second};
}

}  // namespace

static_assert(static_cast<int>(game::BotLevel::perfect) == static_cast<int>(protocol::BotLevel::perfect));
static_assert(static_cast<int>(game::LastItem::wins) == static_cast<int>(protocol::LastItem::wins));

std::int64_t millis_until(Instant then, Instant now) {
    return std::max(Millis{0}, std::chrono::ceil<Millis>(then - now)).count();
}

std::optional<int> leader(const PerSeat<int>& score) {
    const int lead = score[Seat::first] - score[Seat::second];
    return lead == 0 ? std::nullopt : std::optional{lead > 0 ? 0 : 1};
}

protocol::Person person(const Player& player) {
    return {player.id == PlayerId{} ? "anonymous" : to_string(player.id), player.name, player.program};
}

protocol::ChatEntry chat_entry(const ChatMessage& message) {
    return {person(message.speaker), message.text, seat(message.seat), message.aside_in > 0};
}

protocol::ChatEntry chat_entry_in(const Room& room, ChatMessage message) {
    message.speaker = room.as_named_here(std::move(message.speaker));
    return chat_entry(message);
}

std::optional<protocol::Player> occupant(const Room& room, Seat seat) {
    if (const Player* seated = room.person(seat)) {
        auto [id, name, program] = person(room.as_named_here(*seated));
        return protocol::Player{std::move(id), std::move(name), std::nullopt, program};
    }
    if (const auto* bot = room.bot(seat)) {
        const auto level = static_cast<protocol::BotLevel>(*bot);
        std::string name(name_of(level));
        std::string id = "bot:" + name;
        name.front() = static_cast<char>(name.front() - 'a' + 'A');
        return protocol::Player{std::move(id), name + " bot", level};
    }
    return std::nullopt;
}

protocol::Players players(const Room& room) {
    return {occupant(room, Seat::first), occupant(room, Seat::second)};
}

protocol::Rules rules(const game::Rules& rules) {
    return {rules.start.to_vector(), static_cast<protocol::LastItem>(rules.last), rules.max_take};
}

protocol::Result result(const Result& result) {
    return {seat(result.winner), result.reason};
}

std::optional<protocol::MissedDeadline> missed(const Room& room) {
    return room.missed ? std::optional{protocol::MissedDeadline{seat(room.missed->seat), room.missed->reason}}
                       : std::nullopt;
}

protocol::RatedPlayer rated_player(const PlayerStats& record) {
    return {to_string(record.player.id), record.player.name, record.rating.value,
            record.rating.deviation,     record.matches,     record.player.program};
}

protocol::RoomSummary summary(const Room& room) {
    protocol::RoomSummary row{.room = room.code.str(),
                              .status = room.status,
                              .players = players(room),
                              .rules = rules(room.rules),
                              .days_per_move = room.format->days_per_move(),
                              .first_to = room.first_to,
                              .score = room.score.values,
                              .title = room.title,
                              .host_id = room.host ? to_string(*room.host) : "",
                              .rated = room.format->is_rated(),
                              .table = room.is_bots_table(),
                              .line = static_cast<int>(room.waiting_list().size()),
                              .at_table = room.at_table()};
    if (room.clock) {
        row.clock = {room.clock->initial.count(), room.clock->increment.count()};
    }

    return row;
}

protocol::RoomSummary summary_with_board(const LiveRoom& live, std::string cursor) {
    protocol::RoomSummary row = summary(*live.room);
    row.spectators = spectators(live);
    row.cursor = std::move(cursor);
    row.rows = live.room->board.to_vector();
    return row;
}

protocol::OwnRoom own_room(const Room& room, PlayerId player) {
    protocol::RoomSummary row = summary(room);
    row.rows = room.board.to_vector();
    const auto* lesson = get_if<Lesson>(&room.format);
    return {std::move(row),
            turn_of(room),
            epoch_ms(room.created),
            room.status == Status::playing && room.person_id(room.turn()) == player,
            room.host == player,
            room.format->days_per_move() > 0 && !room.result ? epoch_ms(room.due) : 0,
            lesson != nullptr ? lesson->id : ""};
}

std::optional<protocol::MatchResult> match_result(const PastGame& game) {
    if (!game.match_score) {
        return std::nullopt;
    }
    PerSeat<std::optional<protocol::RatingChange>> ratings;
    for (const Seat each : game::both_seats) {
        if (const Player* player = game.room.person(each); player != nullptr && !player->deleted) {
            ratings[each] = game.ratings[each];
        }
    }
    return protocol::MatchResult{leader(*game.match_score), game.match_score->values, ratings.values, game.unrated};
}

std::optional<protocol::Clock> clock(const LiveRoom& live, Instant now) {
    const Room& room = *live.room;
    if (!room.clock) {
        return std::nullopt;
    }
    const game::Clock current = room.clock->charged(room.turn(), room.clock_runs() ? live.spent(now) : Millis{0});
    return protocol::Clock{
        .initial_ms = current.initial.count(),
        .increment_ms = current.increment.count(),
        .remaining_ms = {current.remaining[Seat::first].count(), current.remaining[Seat::second].count()},
        .paused_ms = room.clock_runs() ? millis_until(live.clock_starts, now) : 0};
}

protocol::State state(const LiveRoom& live, const Periods& periods, Instant now) {
    const Room& room = *live.room;
    protocol::State shown{
        .room = room.code.str(),
        .version = room.version,
        .status = room.status,
        .rules = rules(room.rules),
        .players = players(room),
        .game = room.game,
        .ply = static_cast<int>(room.moves.size()),
        .rows = room.board.to_vector(),
        .turn = turn_of(room),
        .last_move = room.moves.empty() ? std::nullopt : std::optional{played(room, room.moves.size() - 1)},
        .clock = clock(live, now),
        .score = room.score.values,
        .result = room.result ? std::optional{result(*room.result)} : std::nullopt,
        .rematch = offers(room, Status::finished),
        .can_rematch = room.result && !room.why_no_rematch(),
        .can_take_back = room.status == Status::playing && !room.format->why_no_takeback(),
        .takeback =
            room.offer && room.status == Status::playing ? std::optional{offers(room, Status::playing)} : std::nullopt,
        .undone = room.undone,
        .first_to = room.first_to,
        .series_winner = seat(room.series_winner()),
        .series_goes_on = room.series_goes_on(),
        .days_per_move = room.format->days_per_move(),
        .opponent = room.invited ? to_string(*room.invited) : "",
        .title = room.title,
        .chat_off = room.chat_off,
        .deadline = deadline(live, periods, now, {DeadlineReason::first_move, DeadlineReason::others_wait}),
        .missed = missed(room),
        .assisted = room.is_assisted()};
    room.format->describe(room, shown);
    if (shown.days_per_move > 0 && !room.result) {
        shown.due_in_ms = millis_until(live.due, now);
    }
    return shown;
}

std::vector<protocol::PlayedMove> moves(const Room& room) {
    std::vector<protocol::PlayedMove> all;
    all.reserve(room.moves.size());
    for (std::size_t ply = 0; ply < room.moves.size(); ++ply) {
        all.push_back(played(room, ply));
    }
    return all;
}

protocol::Joined joined(const Room& room, PlayerId player) {
    return {.room = room.code.str(),
            .seat = seat(room.seat_of(player)),
            .moves = moves(room),
            .host = room.host == player,
            .tournament = room.tournament()};
}

protocol::Presence presence(const LiveRoom& live, const Settings& settings, Instant now) {
    protocol::Presence event{.room = live.room->code.str(),
                             .spectators = spectators(live),
                             .line = static_cast<int>(live.room->waiting_list().size())};
    constexpr Millis high_lag{250};
    PerSeat<bool> online;
    PerSeat<bool> left;
    PerSeat<bool> claim_aborts;
    PerSeat<std::optional<std::int64_t>> lag;
    PerSeat<std::optional<std::int64_t>> claim_in;
    for (const Seat each : game::both_seats) {
        online[each] = !live.room->is_free(each) && !live.is_away(each);
        if (live.sent_leave[each] && live.is_gone(each)) {
            left[each] = true;
            event.left = left.values;
        }
        if (live.lag_of(each) >= high_lag) {
            lag[each] = live.lag_of(each).count();
            event.lag_ms = lag.values;
        }
        if (live.is_missed(each)) {
            claim_in[each] = millis_until(live.claimable_from(each, settings.periods), now);
            event.claim_in_ms = claim_in.values;
        }
        if (live.is_missed(each) && live.room->status == Status::playing && live.is_spared(each)) {
            claim_aborts[each] = true;
            event.claim_aborts = claim_aborts.values;
        }
    }
    if (const int weight = Limits::chat_weight(live.presence.connections()); weight > 1 && settings.limits.enforced) {
        event.slow_chat_ms =
            std::max<std::int64_t>(1, Millis{std::chrono::minutes{weight}}.count() / settings.limits.chat_per_minute);
    }
    event.online = online.values;
    event.deadline = deadline(live, settings.periods, now, {DeadlineReason::absent});
    return event;
}

int spectators(const LiveRoom& live) {
    const auto present = [&](Seat each) { return live.room->person(each) != nullptr && !live.is_away(each); };
    const auto players_present = static_cast<int>(std::ranges::count_if(game::both_seats, present));
    return static_cast<int>(live.presence.people_present()) - players_present;
}

}  // namespace marienbad::model::view
