#include "server/core/room/views.hpp"

#include <algorithm>

namespace marienbad::core::view {
namespace {

std::optional<protocol::Player> occupant(const Room& room, Seat seat) {
    if (const Player* seated = room.person(seat)) {
        auto [id, name] = person(*seated);
        return protocol::Player{std::move(id), std::move(name), std::nullopt};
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

protocol::PlayedMove played(const Room& room, std::size_t ply) {
    return {seat(room.mover_of(ply)), room.moves[ply].row, room.moves[ply].take};
}

std::int64_t millis_until(Instant then, Instant now) {
    return std::max(Millis{0}, std::chrono::ceil<Millis>(then - now)).count();
}

}  // namespace

static_assert(static_cast<int>(game::BotLevel::perfect) == static_cast<int>(protocol::BotLevel::perfect));
static_assert(static_cast<int>(game::LastItem::wins) == static_cast<int>(protocol::LastItem::wins));

protocol::Person person(const Player& player) {
    return {player.id == PlayerId{} ? "anonymous" : to_string(player.id), player.name};
}

protocol::Players players(const Room& room) {
    return {occupant(room, Seat::first), occupant(room, Seat::second)};
}

protocol::Rules rules(const game::Rules& rules) {
    return {rules.start.to_vector(), static_cast<protocol::LastItem>(rules.last), rules.max_take};
}

protocol::Result result(const Result& result) {
    return {result.winner ? std::optional{seat(*result.winner)} : std::nullopt, result.reason};
}

protocol::Standing standing(const PlayerStats& record) {
    return {to_string(record.player.id), record.player.name, record.rating.value, record.rating.deviation,
            record.matches};
}

protocol::RoomSummary summary(const Room& room) {
    return {.room = room.code.str(), .status = room.status, .players = players(room), .rules = rules(room.rules)};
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

protocol::State state(const LiveRoom& live, Instant now) {
    const Room& room = *live.room;
    return {.room = room.code.str(),
            .version = room.version,
            .status = room.status,
            .rules = rules(room.rules),
            .players = players(room),
            .game = room.game,
            .ply = static_cast<int>(room.moves.size()),
            .rows = room.board.to_vector(),
            .turn = room.status == Status::playing ? std::optional{seat(room.turn())} : std::nullopt,
            .last_move = room.moves.empty() ? std::nullopt : std::optional{played(room, room.moves.size() - 1)},
            .clock = clock(live, now),
            .score = room.score.values,
            .result = room.result ? std::optional{result(*room.result)} : std::nullopt,
            .rematch = room.rematch.values,
            .rated = room.rated,
            .lesson = room.lesson};
}

protocol::Joined joined(const Room& room, PlayerId player) {
    protocol::Joined reply{.room = room.code.str(), .host = room.host == player};
    if (const auto taken = room.seat_of(player)) {
        reply.seat = seat(*taken);
    }
    for (std::size_t ply = 0; ply < room.moves.size(); ++ply) {
        reply.moves.push_back(played(room, ply));
    }
    return reply;
}

protocol::Presence presence(const LiveRoom& live, const Periods& periods, Instant now) {
    protocol::Presence event{.room = live.room->code.str(), .spectators = spectators(live)};
    PerSeat<bool> online;
    PerSeat<std::optional<std::int64_t>> claim_in;
    for (const Seat each : game::both_seats) {
        online[each] = !live.room->is_free(each) && !live.is_away(each);
        if (live.is_away(each)) {
            claim_in[each] = millis_until(live.away_since[each] + periods.claim_after, now);
            event.claim_in_ms = claim_in.values;
        }
    }
    event.online = online.values;
    return event;
}

int spectators(const LiveRoom& live) {
    const auto present = [&](Seat each) { return live.room->person(each) != nullptr && !live.is_away(each); };
    const auto players_present = static_cast<int>(std::ranges::count_if(game::both_seats, present));
    return static_cast<int>(live.presence.people()) - players_present;
}

}  // namespace marienbad::core::view
