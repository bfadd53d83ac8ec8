#include "tests/simulation/witness.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace marienbad::test {
namespace {

core::RoomCode code_of(const std::string& room) {
    return core::RoomCode::parse(room).value();
}

auto essence(const protocol::State& state) {
    return std::tie(state.status, state.game, state.ply, state.rows, state.turn, state.last_move, state.score,
                    state.result, state.rematch);
}

}  // namespace

Witness::Witness(MemoryDisk& disk, bool in_step, OnLoss on_loss)
    : disk_(disk), in_step_(in_step), on_loss_(std::move(on_loss)) {
    disk.on_change = [this](const core::Room& before, const core::Room& after) { check_change(before, after); };
}

void Witness::note_intent(const protocol::request::Move& move) {
    intents_.emplace(code_of(move.room), move.game.value(), move.ply.value(), move.row, move.take);
}

void Witness::check_change(const core::Room& before, const core::Room& after) const {
    if (after.game != before.game) {
        return ensure(after.game == before.game + 1 && before.result && after.moves.empty(),
                      "a game began before the last had ended");
    }
    if (!before.result && after.result &&
        (after.result->reason == core::EndReason::timeout || after.result->reason == core::EndReason::abandoned)) {
        on_loss_(after, after.person_id(other(after.result->winner.value())).value());
    }
    const std::size_t ply = before.moves.size();
    ensure(after.moves.size() - ply <= 1 && std::equal(before.moves.begin(), before.moves.end(), after.moves.begin()),
           "stored moves were rewritten");
    if (after.moves.size() > ply && before.person(before.turn()) != nullptr) {
        ensure(intents_.contains({after.code, after.game, ply, after.moves.back().row, after.moves.back().take}),
               "a move was played twice, or on a board that it was not meant for");
    }
}

void Witness::check_shown(const protocol::State& state) {
    const core::RoomCode code = code_of(state.room);
    const auto stored = disk_.rooms.find(code);
    const auto latest = latest_.try_emplace(code, state).first;
    ensure(disk_.versions.contains(code) && state.version <= disk_.versions.at(code),
           "a state was shown before it was on disk");
    ensure(!in_step_ || state.version >= latest->second.version, "a version fell");
    if (state.version == latest->second.version) {
        ensure(essence(state) == essence(latest->second), "two clients were shown different states under one version");
    } else if (state.version > latest->second.version) {
        latest->second = state;
    }
    if (stored != disk_.rooms.end() && state.version == stored->second->version) {
        ensure(std::ranges::equal(state.rows, stored->second->board.rows()), "the board shown is not the board stored");
    }
    if (state.last_move) {
        shown_.emplace(code, state.game, state.ply - 1, state.last_move->row, state.last_move->take);
    }
}

void Witness::check_acknowledged(const protocol::request::Move& move) const {
    ensure(is_stored({code_of(move.room), move.game.value(), move.ply.value(), move.row, move.take}),
           "a move got `ok` and is not on disk");
}

void Witness::check_nothing_lost() const {
    for (const Ply& ply : shown_) {
        ensure(is_stored(ply), "a move that someone saw is lost");
    }
}

void Witness::check_matches_rated_once() const {
    const auto ends_match = [](const auto& entry) {
        return core::is<core::Match>(entry.second->format) && entry.second->game == 2;
    };
    ensure(std::ranges::count_if(disk_.games, ends_match) == disk_.matches_rated, "a match was not rated exactly once");
}

const core::Room* Witness::stored_game(core::RoomCode code, std::int64_t game) const {
    if (const auto past = disk_.games.find({code, static_cast<int>(game)}); past != disk_.games.end()) {
        return past->second.get();
    }
    const auto open = disk_.rooms.find(code);
    return open != disk_.rooms.end() && open->second->game == game ? open->second.get() : nullptr;
}

bool Witness::is_stored(const Ply& ply) const {
    const auto& [code, game, number, row, take] = ply;
    const core::Room* room = stored_game(code, game);
    const auto index = static_cast<std::size_t>(number);
    return room != nullptr && index < room->moves.size() && room->moves[index].row == row &&
           room->moves[index].take == take;
}

}  // namespace marienbad::test
