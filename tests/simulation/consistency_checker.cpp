#include "tests/simulation/consistency_checker.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace marienbad::test {
namespace {

core::RoomCode code_of(const std::string& room) {
    return core::RoomCode::parse(room).value();
}

auto versioned_fields(const protocol::State& state) {
    return std::tie(state.status, state.game, state.ply, state.rows, state.turn, state.last_move, state.score,
                    state.result, state.rematch, state.takeback, state.undone, state.series_winner);
}

}  // namespace

ConsistencyChecker::ConsistencyChecker(ObservedDisk& disk, bool in_step, OnLoss on_loss)
    : tournament_checker(disk, in_step ? std::nullopt : std::optional{core::Millis{4000}}),
      inbox_checker(disk),
      disk_(disk),
      in_step_(in_step),
      on_loss_(std::move(on_loss)) {
    disk.on_change = [this](const core::Room& before, const core::Room& after) { check_change(before, after); };
    disk.on_open = [this](const core::Room& room) { note_start(room, !room.host); };
}

void ConsistencyChecker::note_intent(const protocol::request::Move& move) {
    intents_.insert(ply_of(move));
}

ConsistencyChecker::Ply ConsistencyChecker::ply_of(const protocol::request::Move& move) {
    return {code_of(move.room), move.game.value(), move.undone, move.ply.value(), move.row, move.take};
}

void ConsistencyChecker::check_change(const core::Room& before, const core::Room& after) {
    check_table(before, after);
    if (after.began_since(before)) {
        const auto sitter = after.person_id(core::Seat::first).value_or(core::PlayerId{});
        note_start(after, before.position_of(sitter) && !asked_to_join_.contains({sitter, after.code.str()}));
    }
    if (!before.result && after.result) {
        on_ending(after);
    }
    if (after.game != before.game) {
        refunds_.erase(after.code);
        return ensure(after.game == before.game + 1 && before.result && after.moves.empty(),
                      "a game began before the last had ended");
    }
    if (!before.result && after.result &&
        (after.result->reason == core::EndReason::timeout || after.result->reason == core::EndReason::abandoned)) {
        on_loss_(after, after.person_id(other(after.result->winner.value())).value());
    }
    if (after.undone != before.undone) {
        return check_takeback(before, after);
    }
    const std::size_t ply = before.moves.size();
    ensure(after.moves.size() - ply <= 1 && std::equal(before.moves.begin(), before.moves.end(), after.moves.begin()),
           "stored moves were rewritten");
    if (after.moves.size() > ply && before.person(before.turn()) != nullptr) {
        ensure(intents_.contains(
                   {after.code, after.game, after.undone, ply, after.moves.back().row, after.moves.back().take}),
               "a move was played twice, or on a board that it was not meant for");
    }
    ensure(after.due == before.due || !core::is<core::ByDays>(after.format) || after.status != before.status ||
               after.moves.size() > ply,
           "a deadline in days was renewed with no move");
}

/// A game that began moments ago may have been asked for after the server had decided on this one. That excuse does not
/// hold for a tournament's game, which only the server starts.
void ConsistencyChecker::note_start(const core::Room& room, bool by_server) {
    began_at_[room.code] = disk_.writes;
    for (const core::Seat seat : game::both_seats) {
        if (room.person(seat) != nullptr && room.person(seat)->program) {
            programs_.insert(room.person(seat)->id);
        }
        const core::Player* player = by_server ? room.person(seat) : nullptr;
        for (const auto& [code, other] : disk_.rooms) {
            const bool is_known = began_at_[code] < settled_ || (!other->tournament().empty() && !room.is_bots_table());
            ensure(player == nullptr || programs_.contains(player->id) || code == room.code || !is_known ||
                       !other->clock || other->status != core::Status::playing || !other->seat_of(player->id),
                   "the server started a game for someone who is in a timed one");
        }
    }
}

void ConsistencyChecker::check_table(const core::Room& before, const core::Room& after) {
    if (!after.is_bots_table()) {
        return;
    }
    std::vector<core::PlayerId> stayed(before.waiting_list().begin(), before.waiting_list().end());
    std::erase_if(stayed, [&](core::PlayerId player) { return !after.position_of(player); });
    ensure(std::equal(stayed.begin(), stayed.end(), after.waiting_list().begin()), "someone jumped the line");
    ensure(before.waiting_list().empty() || after.undone <= before.undone, "a move was taken back while others waited");
    ensure(!after.result || after.result->winner != core::Seat::second || after.has_moved(core::Seat::first) ||
               after.result->reason == core::EndReason::resigned,
           "someone who never moved was given a loss");
}

void ConsistencyChecker::check_takeback(const core::Room& before, const core::Room& after) {
    const core::Seat asker = after.turn();
    ensure(after.undone == before.undone + 1 &&
               !core::is<core::Match, core::Lesson, core::TournamentMatch>(before.format) && !before.result,
           "a move was taken back where that is not allowed");
    ensure(before.offer == asker || before.bot(other(asker)) != nullptr, "a move was taken back unasked");
    ensure(before.moves.size() - after.moves.size() == (before.turn() == asker ? 2U : 1U) &&
               std::equal(after.moves.begin(), after.moves.end(), before.moves.begin()),
           "a take-back undid the wrong moves");
    for (const core::Seat seat : game::both_seats) {
        ensure(!before.clock || after.clock->remaining[seat] <= before.clock->remaining[seat], "a take-back gave time");
    }
    for (std::size_t ply = after.moves.size(); ply < before.moves.size(); ++ply) {
        taken_back_.emplace(after.code, after.game, 0, ply, before.moves[ply].row, before.moves[ply].take);
    }
}

void ConsistencyChecker::check_refund(const core::Room& before, const core::Room& after, core::Millis think_time) {
    using namespace std::chrono_literals;
    const core::Seat mover = before.turn();
    const core::Millis charged =
        before.clock->remaining[mover] + before.clock->increment - after.clock->remaining[mover];
    const core::Millis gain = std::min<core::Millis>(150ms + before.clock->expected() / 250, 1s);
    auto& [moves, total] = refunds_[after.code][mover];
    total += think_time - charged;
    ensure(charged >= 0ms && think_time - charged <= 1s, "a move was refunded more than a second");
    ensure(total <= (3 + moves++) * gain, "refunds outran their quota");
}

void ConsistencyChecker::check_shown(const protocol::State& state) {
    const core::RoomCode code = code_of(state.room);
    const auto stored = disk_.rooms.find(code);
    const auto latest = latest_.try_emplace(code, state).first;
    ensure(disk_.versions.contains(code) && state.version <= disk_.versions.at(code),
           "a state was shown before it was on disk");
    ensure(!in_step_ || state.version >= latest->second.version, "a version fell");
    if (state.version == latest->second.version) {
        ensure(versioned_fields(state) == versioned_fields(latest->second),
               "two clients were shown different states under one version");
    } else if (state.version > latest->second.version) {
        latest->second = state;
    }
    if (stored != disk_.rooms.end() && state.version == stored->second->version) {
        ensure(std::ranges::equal(state.rows, stored->second->board.rows()), "the board shown is not the board stored");
    }
    if (state.last_move) {
        shown_.emplace(code, state.game, 0, state.ply - 1, state.last_move->row, state.last_move->take);
    }
}

void ConsistencyChecker::check_acknowledged(const protocol::request::Move& move) const {
    ensure(is_stored(ply_of(move)), "a move got `ok` and is not on disk");
}

void ConsistencyChecker::check_chat_stored(const std::string& room, const protocol::ChatEntry& message) const {
    const auto stored = disk_.chat.find(code_of(room));
    ensure(!disk_.rooms.contains(code_of(room)) ||
               (stored != disk_.chat.end() &&
                std::ranges::count(stored->second, message.text, &core::ChatMessage::text) == 1),
           "a line was heard that is not stored once");
}

void ConsistencyChecker::check_nothing_lost() const {
    for (const Ply& ply : shown_) {
        ensure(is_stored(ply), "a move that someone saw is lost");
    }
}

void ConsistencyChecker::check_matches_rated_once() const {
    const auto ends_match = [](const auto& entry) {
        return entry.second->format->is_rated() && entry.second->game == 2 && entry.second->result.value().winner;
    };
    ensure(std::ranges::count_if(disk_.games, ends_match) == disk_.matches_rated, "a match was not rated exactly once");
}

const core::Room* ConsistencyChecker::stored_game(core::RoomCode code, std::int64_t game) const {
    if (const auto past = disk_.games.find({code, static_cast<int>(game)}); past != disk_.games.end()) {
        return past->second.get();
    }
    const auto open = disk_.rooms.find(code);
    return open != disk_.rooms.end() && open->second->game == game ? open->second.get() : nullptr;
}

bool ConsistencyChecker::is_stored(const Ply& ply) const {
    const auto& [code, game, undone, number, row, take] = ply;
    if (taken_back_.contains({code, game, 0, number, row, take})) {
        return true;
    }
    const core::Room* room = stored_game(code, game);
    const auto index = static_cast<std::size_t>(number);
    return room != nullptr && index < room->moves.size() && room->moves[index].row == row &&
           room->moves[index].take == take;
}

}  // namespace marienbad::test
