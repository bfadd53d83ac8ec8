#include "server/core/lobby/replays.hpp"

#include <algorithm>

#include "server/model/views.hpp"
#include "server/store/games.hpp"
#include "server/store/moderation.hpp"

namespace marienbad::core {
namespace {

std::vector<PastGame> games_to_replay(Database& database) {
    constexpr std::size_t games_read = 30;
    constexpr std::size_t most_moves = 40;
    std::vector<PastGame> games = store::public_games(database, store::newest, games_read);
    std::erase_if(games, [&](const PastGame& game) {
        const Room& room = game.room;
        const auto is_banned = [&](Seat seat) {
            const auto player = room.person_id(seat);
            return player && store::is_banned(database, *player);
        };
        return !room.result.value().winner || room.moves.empty() || room.moves.size() > most_moves ||
               std::ranges::any_of(game::both_seats, is_banned);
    });
    return games;
}

Room game_of_two_bots(game::Random& random) {
    Room room = Room::with({});
    room.sit(Seat::first, game::BotLevel::hard, random);
    room.sit(Seat::second, game::BotLevel::medium, random);
    while (!room.result) {
        room.play(game::choose_move(*room.bot(room.turn()), room.rules, room.board, random), {});
    }
    return room;
}

}  // namespace

protocol::Replay Replay::position() const {
    const Room& room = game_.room;
    const std::size_t ply = std::min(steps_, room.moves.size());
    game::Board board = room.rules.start;
    for (const game::Move move : std::span(room.moves.data(), ply)) {
        board = board.after(move);
    }
    const bool is_stored = game_.serial != 0;
    return {.room = is_stored ? room.code.str() : "",
            .game = is_stored ? room.game : 0,
            .finished_at_ms = epoch_ms(game_.finished),
            .rules = view::rules(room.rules),
            .players = view::players(room),
            .ply = static_cast<int>(ply),
            .rows = board.to_vector(),
            .last_move = ply > 0 ? std::optional{view::moves(room).at(ply - 1)} : std::nullopt,
            .result = ply == room.moves.size() ? std::optional{view::result(room.result.value())} : std::nullopt};
}

Task<> Replays::refresh() {
    if (fresh_until_ <= context_.now.instant) {
        fresh_until_ = context_.now.instant + std::chrono::seconds{2};
        if (auto games = co_await attempt(context_.lookups.read(games_to_replay))) {
            recent_ = std::move(*games);
        }
    }
}

Replay Replays::next() {
    const auto game = std::ranges::find_if(
        recent_, [&](const PastGame& each) { return each.serial < last_shown_.value_or(store::newest); });
    if (game == recent_.end()) {
        last_shown_.reset();
        return Replay({.room = game_of_two_bots(context_.random)});
    }
    last_shown_ = game->serial;
    return Replay(*game);
}

void Replays::clear() {
    recent_.clear();
    fresh_until_ = {};
    last_shown_.reset();
}

}  // namespace marienbad::core
