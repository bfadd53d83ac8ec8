#include "server/core/query/game_lists.hpp"

#include "protocol/number.hpp"
#include "server/game/match.hpp"
#include "server/model/analysis.hpp"
#include "server/model/views.hpp"
#include "server/store/games.hpp"
#include "server/store/rooms.hpp"
#include "server/store/table_records.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::core {
namespace {

protocol::ListedGame listed_game(const PastGame& past, Database& database) {
    const Room& room = past.room;
    return {.room = room.code.str(),
            .game = room.game,
            .rules = view::rules(room.rules),
            .players = view::players(room),
            .result = view::result(room.result.value()),
            .rated = is_rated(past, database),
            .finished_at_ms = epoch_ms(past.finished),
            .tournament = room.tournament(),
            .at_table = room.at_table(),
            .assisted = room.is_assisted()};
}

/// A match's second game is on the same board as its first, so mistakes are not shown until both are over.
void add_tournament_details(protocol::ListedGame& listed, const Room& game, Database& database) {
    const auto pairing = store::pairing_in(database, game.code);
    listed.round = pairing ? pairing->round : 0;
    listed.moves = view::moves(game);
    if (!pairing || pairing->stage > 0) {
        listed.mistakes = mistakes_in(game);
        listed.match_points = pairing.value_or(row::Pairing{}).points.values;
    }
}

std::vector<PastGame> games_from(Database& database, const GameSource& source, std::int64_t before, std::size_t most) {
    if (source.kind == GameSource::Kind::public_rooms) {
        return store::public_games(database, before, most);
    }
    const RoomCode code = RoomCode::parse(source.code).value();
    auto games = source.entrant ? store::games_of_entrant(database, code, *source.entrant, before, most)
                                : store::games_under(database, code, before, most);
    for (PastGame& past : games) {
        store::read_aliases(database, past.room);
    }
    return games;
}

/// Removing someone from a table also takes their name off its lists, since the name may be why they were removed.
void drop_removed_players(auto& games, const Room& table) {
    std::erase_if(games, [&](const auto& game) {
        const auto& player = game.players.front();
        return player && table.bans(parse_player_id(player->id).value_or(PlayerId{}));
    });
}

std::optional<protocol::Error> check_source(Database& database, const GameSource& source) {
    if (source.kind == GameSource::Kind::public_rooms) {
        return std::nullopt;
    }
    const auto code = RoomCode::parse(source.code);
    const bool is_tournament = code && store::find<row::Tournament>(database, *code);
    if (source.kind == GameSource::Kind::tournament) {
        return is_tournament ? std::nullopt : std::optional{refusal("no_such_tournament")};
    }
    const bool is_room =
        code && !is_tournament &&
        (store::is_code_taken(database, *code) || !store::games_under(database, *code, store::newest, 1).empty());
    return is_room ? std::nullopt : std::optional{refusal("no_such_room")};
}

}  // namespace

std::optional<std::int64_t> serial_before(const std::optional<std::string>& after) {
    return after ? protocol::parse_number<std::int64_t>(*after) : store::newest;
}

bool is_rated(const PastGame& past, Database& database) {
    if (past.match_score) {
        return !past.unrated;
    }
    // A match with a second game and no result was called off in that game.
    return past.room.format->is_rated() && !past.room.is_over() &&
           !store::past_game(database, past.room.code, game::games_in_match);
}

std::variant<protocol::GameList, protocol::Error> list_games(Database& database, const GameSource& source,
                                                             const std::optional<std::string>& after,
                                                             std::size_t most) {
    const auto before = serial_before(after);
    if (!before) {
        return refusal("bad_cursor");
    }
    if (auto error = check_source(database, source)) {
        return std::move(*error);
    }
    constexpr std::size_t most_moves = 10'000;
    const auto games = games_from(database, source, *before, most + 1);
    protocol::GameList page;
    for (std::size_t moves = 0; const PastGame& past : games) {
        if (page.games.size() == most || moves > most_moves) {
            page.next = std::to_string(games.at(page.games.size() - 1).serial);
            break;
        }
        page.games.push_back(listed_game(past, database));
        if (source.kind == GameSource::Kind::tournament) {
            add_tournament_details(page.games.back(), past.room, database);
            moves += past.room.moves.size();
        }
    }
    if (source.kind == GameSource::Kind::public_rooms && !page.next) {
        const std::int64_t horizon = store::public_horizon(database, *before);
        page.next = horizon != 0 ? std::optional{std::to_string(horizon)} : std::nullopt;
    }
    const auto room = source.kind == GameSource::Kind::room
                          ? store::room_with_code(database, RoomCode::parse(source.code).value())
                          : std::nullopt;
    if (room && room->format->is_standing()) {
        drop_removed_players(page.games, *room);
    }
    return page;
}

std::variant<protocol::GameList, protocol::Error> all_games_of(Database& database, const std::string& tournament) {
    constexpr int most_pages = 20;
    protocol::GameList all;
    for (int pages = 0; pages == 0 || all.next; ++pages) {
        if (pages == most_pages) {
            return refusal("too_many_games_to_export");
        }
        auto found = list_games(database, {GameSource::Kind::tournament, tournament}, all.next, protocol::page_size);
        auto* page = get_if<protocol::GameList>(&found);
        if (page == nullptr) {
            return found;
        }
        std::ranges::move(page->games, std::back_inserter(all.games));
        all.next = page->next;
    }
    std::ranges::reverse(all.games);
    return all;
}

protocol::Message complete_table(Database& database, protocol::TableActivity activity) {
    constexpr std::size_t most_results = 10;
    constexpr std::size_t most_winners = 50;
    const auto table = store::room_with_code(database, RoomCode::parse(activity.room).value());
    if (!table || !table->format->is_standing()) {
        return table ? refusal("not_a_standing_table") : refusal("no_such_room");
    }
    const std::size_t games_read = table->banned.empty() ? most_results : 5 * most_results;
    for (const PastGame& past : store::games_under(database, table->code, store::newest, games_read)) {
        activity.results.push_back(listed_game(past, database));
    }
    drop_removed_players(activity.results, *table);
    activity.results.resize(std::min(activity.results.size(), most_results));
    const auto unlisted = activity.playing - std::ssize(activity.side_games);
    drop_removed_players(activity.side_games, *table);
    activity.playing = static_cast<int>(unlisted + std::ssize(activity.side_games));
    for (protocol::RoomSummary& row : activity.side_games) {
        row.cursor.clear();
    }
    for (const auto& [player, wins] : store::table_winners(database, table->code, most_winners)) {
        if (!table->bans(player.id)) {
            activity.winners.push_back({view::person(player), wins});
        }
    }
    return activity;
}

}  // namespace marienbad::core
