#include "server/core/query/queries.hpp"

#include <algorithm>
#include <tuple>

#include "server/core/query/game_lists.hpp"
#include "server/core/tournament/score_saver.hpp"
#include "server/game/match.hpp"
#include "server/model/analysis.hpp"
#include "server/model/format/lesson.hpp"
#include "server/model/views.hpp"
#include "server/store/games.hpp"
#include "server/store/moderation.hpp"
#include "server/store/players.hpp"
#include "server/store/rooms.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::core {
namespace {

/// More than a page is read, because the rooms are filtered and sorted afterwards.
constexpr std::size_t rooms_read_for_profile = 1000;
/// Few, because each report may carry a hundred chat messages.
constexpr std::size_t reports_a_page = 5;

protocol::Message handle(const protocol::request::History& asked, PlayerId player, Database& database) {
    const auto before = serial_before(asked.after);
    if (!before) {
        return refusal("bad_cursor");
    }
    auto games = store::games_of(database, player, *before, protocol::page_size + 1);
    protocol::History history;
    if (games.size() > protocol::page_size) {
        games.pop_back();
        history.next = std::to_string(games.back().serial);
    }
    for (const PastGame& past : games) {
        const Room& room = past.room;
        require(room.result.has_value(), "a past game has a result");
        history.games.push_back({.room = room.code.str(),
                                 .game = room.game,
                                 .seat = room.seat_of(player) == Seat::second ? 1 : 0,
                                 .players = view::players(room),
                                 .result = view::result(*room.result),
                                 .rated = is_rated(past, database),
                                 .finished_at_ms = epoch_ms(past.finished),
                                 .match = view::match_result(past),
                                 .tournament = room.tournament(),
                                 .lesson = is<Lesson>(room.format) ? get<Lesson>(room.format).id : ""});
    }
    return history;
}

protocol::Message handle(const protocol::request::Analysis& asked, PlayerId /*player*/, Database& database) {
    const auto code = RoomCode::parse(asked.room);
    const auto past = code ? store::past_game(database, *code, asked.game) : std::nullopt;
    if (!past) {
        return refusal("no_such_game");
    }
    if (!past->room.is_over() && !past->match_score && !store::past_game(database, *code, game::games_in_match)) {
        return refusal("match_not_over");
    }
    return analyse(*past);
}

protocol::Message handle(const protocol::request::Profile& /*asked*/, PlayerId player, Database& database) {
    const auto record = store::player_stats(database, player);
    if (!record) {
        return refusal("identity_deleted");
    }
    protocol::Profile profile{.player = view::rated_player(*record), .wins = record->wins, .losses = record->losses};
    for (const Room& room : store::rooms_seating(database, player, rooms_read_for_profile)) {
        if (!room.is_over()) {
            profile.unfinished.push_back(view::own_room(room, player));
        }
    }
    for (const Room& room : store::rooms_hosted_by(database, player, rooms_read_for_profile)) {
        profile.hosting.push_back(view::own_room(room, player));
    }
    for (auto* rooms : {&profile.unfinished, &profile.hosting}) {
        std::ranges::sort(*rooms, std::greater{}, &protocol::OwnRoom::created_at_ms);
        rooms->resize(std::min(rooms->size(), protocol::page_size));
    }
    if (!record->player.program) {
        const bool is_settled = record->rating.deviation < game::settled_deviation;
        profile.opponents_to_list = std::max(0, game::opponents_for_leaderboard - record->opponents);
        profile.matches_to_list =
            std::max(profile.opponents_to_list, is_settled ? 0 : game::settled_matches - record->matches);
    }
    const store::Credentials credentials = store::credentials(database, player);
    profile.other_tokens = std::max(0, static_cast<int>(credentials.tokens.size()) - 1);
    profile.passkeys = store::count_passkeys(database, player);
    for (const PlayerId id : credentials.blocked) {
        if (const auto blocked = store::player_stats(database, id)) {
            profile.blocked.push_back(view::person(blocked->player));
        }
    }
    return profile;
}

protocol::Message handle(const protocol::request::Games& /*asked*/, PlayerId player, Database& database) {
    protocol::Games games;
    for (const Room& room : store::rooms_seating(database, player, rooms_read_for_profile)) {
        games.rooms.push_back(view::own_room(room, player));
    }
    for (const Room& room : store::rooms_hosted_by(database, player, rooms_read_for_profile)) {
        games.rooms.push_back(view::own_room(room, player));
    }
    std::ranges::sort(games.rooms, {}, [](const protocol::OwnRoom& room) {
        return std::tuple{!room.your_turn, room.status == Status::finished, room.due_at_ms, -room.created_at_ms};
    });
    games.rooms.resize(std::min(games.rooms.size(), protocol::page_size));
    for (const Room& room : store::challenges_to(database, player, protocol::page_size)) {
        games.challenges.push_back(view::own_room(room, player));
    }
    return games;
}

protocol::Message complete_card(Database& database, protocol::PlayerCard card, const protocol::request::Player& asked,
                                PlayerId player) {
    const PlayerId id = parse_player_id(asked.player).value();
    const auto stats = store::player_stats(database, id);
    if (!stats) {
        return refusal("no_such_player");
    }
    card.player = view::rated_player(*stats);
    card.record = {store::wins_against(database, player, id), store::wins_against(database, id, player)};
    card.blocked = store::credentials(database, player).blocked.contains(id);
    return card;
}

protocol::Message handle(const protocol::request::Leaderboard& /*asked*/, PlayerId /*player*/, Database& database) {
    protocol::Leaderboard leaderboard;
    for (const PlayerStats& record : store::leaders(database, protocol::page_size)) {
        leaderboard.players.push_back(view::rated_player(record));
    }
    return leaderboard;
}

protocol::Message handle(const protocol::request::Lessons& /*asked*/, PlayerId player, Database& database) {
    const auto passed = store::lessons_passed(database, player);
    protocol::Lessons reply;
    for (const LessonPlan& lesson : lesson_plans()) {
        reply.lessons.push_back({.id = std::string(lesson.id),
                                 .title = std::string(lesson.title),
                                 .text = std::string(lesson.question),
                                 .rows = lesson.board.to_vector(),
                                 .optional = lesson.optional,
                                 .done = std::ranges::count(passed, lesson.id) > 0,
                                 .answer = std::string(lesson.answer)});
    }
    return reply;
}

protocol::Message complete_programs(Database& database, protocol::Programs page) {
    for (const protocol::RatedPlayer& online : std::exchange(page.players, {})) {
        if (const auto stats = store::player_stats(database, parse_player_id(online.id).value_or(PlayerId{}))) {
            page.players.push_back(view::rated_player(*stats));
        }
    }
    return page;
}

protocol::Message handle(const protocol::request::Tournaments& /*asked*/, PlayerId player, Database& database) {
    protocol::Tournaments list;
    for (const Tournament& tournament : store::tournaments_for(database, player, protocol::page_size)) {
        list.tournaments.push_back(summary_of(tournament, store::count_entrants(database, tournament.code)));
    }
    return list;
}

protocol::Message handle(const protocol::request::TournamentGames& asked, PlayerId /*player*/, Database& database) {
    const auto entrant = asked.player ? parse_player_id(*asked.player) : std::nullopt;
    if (asked.player && !entrant) {
        return refusal("not_a_player_id");
    }
    auto list = list_games(database, {GameSource::Kind::tournament, asked.tournament, entrant}, asked.after,
                           protocol::page_size);
    return visit([](auto& found) { return protocol::Message{std::move(found)}; }, list);
}

protocol::Message handle(const protocol::request::FindPlayers& asked, PlayerId /*player*/, Database& database) {
    const std::string search = asked.search.value_or("");
    const auto id = parse_player_id(search);
    protocol::FoundPlayers found;
    for (const PlayerId each : id&& store::player_stats(database, *id)
                                   ? std::vector{*id}
                                   : store::players_called(database, search, protocol::page_size)) {
        const store::Credentials credentials = store::credentials(database, each);
        protocol::KnownPlayer& known =
            found.players.emplace_back(protocol::KnownPlayer{view::person(credentials.player)});
        for (const Sanction& sanction : credentials.sanctions) {
            known.sanctions.push_back(summary_of(sanction));
            if (sanction.kind == SanctionKind::rename) {
                known.former_name = sanction.former_name;
            }
        }
    }
    return found;
}

protocol::Message handle(const protocol::request::OpenRooms& asked, PlayerId /*player*/, Database& database) {
    const auto first = asked.after ? RoomCode::parse(*asked.after) : RoomCode{};
    if (!first) {
        return refusal("bad_cursor");
    }
    protocol::OpenRooms page;
    for (const Room& room : store::rooms_from(database, *first, protocol::page_size + 1)) {
        if (page.rooms.size() == protocol::page_size) {
            page.next = room.code.str();
        } else {
            page.rooms.push_back(view::summary(room));
        }
    }
    for (const Tournament& tournament :
         asked.after ? std::vector<row::Tournament>{} : store::unfinished_tournaments(database)) {
        page.tournaments.push_back(summary_of(tournament, store::count_entrants(database, tournament.code)));
    }
    return page;
}

protocol::Message handle(const protocol::request::Reports& asked, PlayerId /*player*/, Database& database) {
    const auto before = serial_before(asked.after);
    if (!before) {
        return refusal("bad_cursor");
    }
    protocol::Reports page{store::reports(database, *before, reports_a_page + 1)};
    if (page.reports.size() > reports_a_page) {
        page.reports.pop_back();
        page.next = std::to_string(page.reports.back().id);
    }
    return page;
}

protocol::Message handle(const protocol::request::Actions& asked, PlayerId /*player*/, Database& database) {
    const auto before = serial_before(asked.after);
    if (!before) {
        return refusal("bad_cursor");
    }
    protocol::Actions page;
    for (const row::Action& action : store::actions(database, *before, protocol::page_size + 1)) {
        if (page.actions.size() == protocol::page_size) {
            page.next = std::to_string(action.serial + 1);
        } else {
            page.actions.push_back({epoch_ms(action.made), action.what, action.whom, action.why});
        }
    }
    return page;
}

std::string_view type_of(const protocol::Request& request) {
    return visit([](const auto& asked) { return asked.type; }, request);
}

}  // namespace

protocol::Message look_up(Database& database, const protocol::Request& request, PlayerId player) {
    return dispatch<protocol::Destination::store, protocol::Message>(
        request, [&](const auto& asked) { return handle(asked, player, database); });
}

Task<Reply> serve_query(Context& context, protocol::Request request, PlayerId player) {
    protocol::Message found = co_await context.lookups.read_for(type_of(request), look_up, request, player);
    co_return {std::move(found)};
}

Task<Reply> serve_survey(Context& context, protocol::Request request, PlayerId player) {
    protocol::Message found = co_await context.survey->survey(request);
    if (const auto* card = get_if<protocol::PlayerCard>(&found)) {
        found = co_await context.lookups.read_for(type_of(request), complete_card, *card,
                                                  get<protocol::request::Player>(request), player);
    } else if (const auto* page = get_if<protocol::Programs>(&found)) {
        found = co_await context.lookups.read_for(type_of(request), complete_programs, *page);
    } else if (const auto* activity = get_if<protocol::TableActivity>(&found)) {
        found = co_await context.lookups.read_for(type_of(request), complete_table, *activity);
    } else if (auto* status = get_if<protocol::ServerStatus>(&found); status != nullptr && status->trouble.empty()) {
        status->reports = static_cast<int>(co_await context.lookups.read(store::count_reports));
    } else if (const auto* snapshot = get_if<protocol::Snapshot>(&found); snapshot != nullptr && !snapshot->state) {
        // No node has the room. If the store has it, it is on its way from one node to another.
        const RoomCode code = RoomCode::parse(get<protocol::request::Peek>(request).room).value();
        const auto stored = co_await context.lookups.read(store::room_with_code, code);
        found = stored ? refusal("unavailable") : refusal("no_such_room");
    }
    co_return {std::move(found)};
}

protocol::Message whole_standings(Database& database, const std::string& code, WallTime now, const Limits& limits,
                                  Records& unsaved) {
    const auto parsed = RoomCode::parse(code);
    const auto stored = parsed ? store::tournament(database, *parsed, store::UseScores::always) : std::nullopt;
    if (!stored) {
        return refusal("no_such_tournament");
    }
    const Scoreboard scoreboard(*stored, {});
    if (const auto scores = stored->saved ? std::nullopt : scores_to_save(stored->tournament, scoreboard, limits);
        scores && scores->is_final) {
        unsaved.push_back(store::deferred(store::save_scores, *parsed, *scores));
    }
    return standings_of(stored->tournament, scoreboard, 0, max_entrants, now);
}

}  // namespace marienbad::core
