#include "server/app/stored_routes.hpp"

#include <fmt/format.h>

#include "protocol/csv.hpp"
#include "protocol/json_writer.hpp"
#include "server/app/card.hpp"
#include "server/app/feed.hpp"
#include "server/app/previews.hpp"
#include "server/app/responses.hpp"
#include "server/core/query/game_lists.hpp"
#include "server/core/query/queries.hpp"
#include "server/store/rooms.hpp"

namespace marienbad::app {
namespace {

template <class Expected>
StoredRoutes::Result as_json(const protocol::Message& reply) {
    if (const auto* error = get_if<protocol::Error>(&reply)) {
        return *error;
    }
    return tagged("application/json", protocol::to_json(get<Expected>(reply)));
}

net::HttpResponse spreadsheet(const std::string& name, std::string csv) {
    net::HttpResponse response = tagged("text/csv; charset=utf-8", std::move(csv));
    response.headers.emplace_back("Content-Disposition", "attachment; filename=\"" + name + ".csv\"");
    return response;
}

StoredRoutes::Result as_spreadsheet(const protocol::Message& reply) {
    const auto* standings = get_if<protocol::Standings>(&reply);
    if (standings == nullptr) {
        return get<protocol::Error>(reply);
    }
    return spreadsheet(standings->tournament, protocol::to_csv(*standings));
}

StoredRoutes::Result games_as_spreadsheet(store::Database& database, const std::string& tournament) {
    const auto all = core::all_games_of(database, tournament);
    const auto* list = get_if<protocol::GameList>(&all);
    if (list == nullptr) {
        return get<protocol::Error>(all);
    }
    return spreadsheet(model::RoomCode::parse(tournament).value().str() + "-games", protocol::to_csv(list->games));
}

core::GameSource source_of(const Subject& subject) {
    using Kind = core::GameSource::Kind;
    if (!subject.has_code()) {
        return {};
    }
    return {subject.kind == Subject::Kind::room ? Kind::room : Kind::tournament, subject.code};
}

net::HttpResponse feed_response(store::Database& database, const StoredRoutes::Request& request) {
    constexpr std::size_t most_entries = 50;
    const auto code = model::RoomCode::parse(request.route.subject.code).value();
    const auto room = store::room_with_code(database, code);
    const FeedHeading heading{code.str(), room && !room->title.empty() ? room->title : "Room " + code.display(),
                              room ? model::epoch_ms(room->created) : 0};
    const auto list = core::list_games(database, source_of(request.route.subject), std::nullopt, most_entries);
    const auto* games = get_if<protocol::GameList>(&list);
    return games != nullptr ? tagged("application/atom+xml; charset=utf-8", atom_feed(heading, *games, request.site))
                            : error_response(get<protocol::Error>(list));
}

net::HttpResponse list_response(store::Database& database, const Route& route) {
    const auto list = core::list_games(database, source_of(route.subject), route.after, protocol::page_size);
    const auto* games = get_if<protocol::GameList>(&list);
    return games != nullptr ? tagged("application/json", protocol::to_json(*games))
                            : error_response(get<protocol::Error>(list));
}

}  // namespace

std::string_view StoredRoutes::purpose_of(Route::Kind kind) {
    constexpr std::array names{"GET game",  "GET standings", "GET standings.csv", "GET leaderboard",
                               "GET games", "GET games.csv", "GET feed",          "GET card"};
    static_assert(static_cast<std::size_t>(Route::Kind::game) + names.size() - 1 ==
                  static_cast<std::size_t>(Route::Kind::card));
    return names.at(static_cast<std::size_t>(kind) - static_cast<std::size_t>(Route::Kind::game));
}

StoredRoutes::Result StoredRoutes::answer(store::Database& database, const Request& request, core::Records& unsaved) {
    const Subject& subject = request.route.subject;
    const auto standings = [&] {
        return core::whole_standings(database, subject.code, request.now.wall, limits_, unsaved);
    };
    switch (request.route.kind) {
        case Route::Kind::game:
            return as_json<protocol::Analysis>(
                core::look_up(database, protocol::request::Analysis{subject.code, subject.game}, {}));
        case Route::Kind::leaderboard:
            return as_json<protocol::Leaderboard>(core::look_up(database, protocol::request::Leaderboard{}, {}));
        case Route::Kind::standings:
            return as_json<protocol::Standings>(standings());
        case Route::Kind::standings_csv:
            return as_spreadsheet(standings());
        case Route::Kind::games_csv:
            return games_as_spreadsheet(database, subject.code);
        case Route::Kind::card:
            return card(database, request);
        default:
            return list(database, request);
    }
}

/// A card is cached by the board that it shows, so it is never out of date, and rooms with one board share it.
StoredRoutes::Result StoredRoutes::card(store::Database& database, const Request& request) {
    auto found = read_preview(database, request.route.subject);
    const auto* preview = get_if<Preview>(&found);
    if (preview == nullptr) {
        return get<protocol::Error>(std::move(found));
    }
    const std::string key =
        fmt::format("{}/{}", fmt::join(preview->start.rows(), ","), fmt::join(preview->left.rows(), ","));
    return cards_.get(key, request.now.instant, std::chrono::hours{24},
                      [&] { return tagged("image/png", draw_card(preview->start, preview->left)); });
}

/// A list or a feed is cached by its first game, so a new result shows at once. A new name shows within two seconds.
StoredRoutes::Result StoredRoutes::list(store::Database& database, const Request& request) {
    const Route& route = request.route;
    auto first = core::list_games(database, source_of(route.subject), route.after, 1);
    if (auto* error = get_if<protocol::Error>(&first)) {
        return std::move(*error);
    }
    const bool is_feed = route.kind == Route::Kind::feed;
    const std::string key = fmt::format("{} {} {}", is_feed ? request.site : "", route.subject.code,
                                        protocol::to_json(get<protocol::GameList>(first)));
    return lists_.get(key, request.now.instant, std::chrono::seconds{2},
                      [&] { return is_feed ? feed_response(database, request) : list_response(database, route); });
}

}  // namespace marienbad::app
