#include "server/app/site.hpp"

#include <utility>

#include "protocol/json_writer.hpp"
#include "server/app/pages.hpp"
#include "server/app/responses.hpp"
#include "server/core/query/queries.hpp"

namespace marienbad::app {
namespace {

using net::HttpResponse;

/// A long answer is charged as one more lookup for each so many bytes.
constexpr std::size_t bytes_per_lookup = std::size_t{64} * 1024;

HttpResponse not_found() {
    return sentence(404, "There is nothing at this URL.");
}

/// The answer of /api/rooms/CODE.
struct StateWithMoves {
    const protocol::Snapshot& room;

    static void fields(auto& m, auto& field) {
        protocol::State::fields(m.room.state.value(), field);
        field("moves", m.room.moves);
    }
};

}  // namespace

Route Site::route_of(const net::HttpRequest& request) const {
    Route route = find_route(request.target, options_.path_prefix);
    if (route.kind == Route::Kind::admin_page) {
        route.kind = sources_.has_operator_key() ? Route::Kind::page : Route::Kind::lost_page;
    } else if (route.kind == Route::Kind::asset && route.text.starts_with("admin/") && !sources_.has_operator_key()) {
        route.kind = Route::Kind::not_found;
    }
    return route;
}

void Site::serve(const net::HttpRequest& request, const Respond& respond) {
    using Kind = Route::Kind;
    const Route route = route_of(request);
    const core::Origin origin{request.client.address};
    const bool is_for_other_sites = route.is_api || route.kind == Kind::feed || route.kind == Kind::card;
    const Respond finish = [request, respond, is_for_other_sites](HttpResponse response) {
        answer_if_unchanged(response, request);
        if (is_for_other_sites) {
            response.headers.emplace_back("Access-Control-Allow-Origin", "*");
        }
        respond(std::move(response));
    };
    const bool shows_page = route.kind == Kind::page || route.kind == Kind::embedded_page || route.kind == Kind::asset;
    const bool is_looked_up = route.kind >= Kind::room;
    if (request.method != "GET" && request.method != "HEAD") {
        HttpResponse refusal = sentence(405, "Only GET and HEAD are served here.");
        refusal.headers.emplace_back("Allow", "GET, HEAD");
        finish(std::move(refusal));
    } else if (!request.refusal.empty() && !shows_page) {
        finish(sentence(429, std::string(request.refusal)));
    } else if (const auto error = is_looked_up || route.kind == Kind::qr_code ? admit(route, origin) : std::nullopt) {
        finish(error_response(*error));
    } else if (is_looked_up) {
        const auto answer = [this, origin, finish](std::optional<StoredRoutes::Result> found) {
            StoredRoutes::Result result = std::move(found).value_or(core::refusal("unavailable"));
            if (const auto* failure = get_if<protocol::Error>(&result)) {
                note_failure(*failure, origin);
                return finish(error_response(*failure));
            }
            auto& response = get<HttpResponse>(result);
            context_.limiter.charge("lookups", core::Subject::of(origin),
                                    static_cast<int>(response.body.size() / bytes_per_lookup));
            finish(std::move(response));
        };
        context_.tasks.start(look_up({route, site_url(options_, request), context_.now}), answer);
    } else if (route.kind == Kind::page && route.subject.has_code() && context_.trouble().empty() &&
               !admit(route, origin)) {
        page_with_preview(route, request, finish);
    } else {
        finish(at_once(route, request));
    }
}

std::optional<protocol::Error> Site::admit(const Route& route, const core::Origin& origin) {
    const auto sender = core::Subject::of(origin);
    constexpr int lookups_in_an_export = 20;
    auto error =
        context_.limiter.admit("lookups", sender, route.kind == Route::Kind::games_csv ? lookups_in_an_export : 1);
    return error || !route.subject.has_code() ? error : context_.limiter.admit_guess(core::Guess::room_code, sender);
}

void Site::note_failure(const protocol::Error& error, const core::Origin& origin) {
    if (error.is_wrong_code()) {
        context_.limiter.count_wrong(core::Guess::room_code, core::Subject::of(origin));
    }
}

core::Task<StoredRoutes::Result> Site::look_up(StoredRoutes::Request request) {
    if (request.route.kind != Route::Kind::room) {
        const auto query = [routes = stored_routes_, request](store::Database& database) {
            std::pair<StoredRoutes::Result, core::Records> found;
            found.first = routes->answer(database, request, found.second);
            return found;
        };
        auto found = co_await context_.lookups.read_for(StoredRoutes::purpose_of(request.route.kind), query);
        if (!found.second.empty()) {
            context_.tasks.start(context_.journal.commit(std::move(found.second)));
        }
        co_return std::move(found.first);
    }
    // The store does not know how long a clock has been running, so this asks the node that holds the room.
    const protocol::Request question = protocol::request::Peek{{request.route.subject.code}};
    auto asking = core::serve_survey(context_, question, {});
    const core::Reply reply = co_await asking;
    if (const auto* room = get_if<protocol::Snapshot>(&reply.message)) {
        co_return tagged("application/json", protocol::to_json(StateWithMoves{*room}));
    }
    co_return get<protocol::Error>(reply.message);
}

/// A player who opens a link is waiting for this page too. So if the store is slow, the page goes without its preview.
void Site::page_with_preview(const Route& route, const net::HttpRequest& request, const Respond& respond) {
    constexpr std::chrono::seconds patience{1};
    const auto send = [this, route, request, respond, sent = std::make_shared<bool>()](const Preview& preview) {
        if (!std::exchange(*sent, true)) {
            respond(page(route, preview, options_, request));
        }
    };
    sources_.after(patience, [send] { send({}); });
    const core::Origin origin{request.client.address};
    context_.tasks.start(context_.lookups.read_for("link preview", read_preview, route.subject),
                         [this, origin, send](const auto& found) {
                             const auto* error = found ? get_if<protocol::Error>(&*found) : nullptr;
                             if (error != nullptr) {
                                 note_failure(*error, origin);
                             }
                             send(found && error == nullptr ? get<Preview>(*found) : Preview{});
                         });
}

HttpResponse Site::at_once(const Route& route, const net::HttpRequest& request) const {
    switch (route.kind) {
        case Route::Kind::page:
        case Route::Kind::lost_page:
        case Route::Kind::embedded_page:
            return page(route, general_preview(route.subject.kind), options_, request);
        case Route::Kind::asset:
            return asset(route.text, request).value_or(not_found());
        case Route::Kind::qr_code:
            return qr_code(route.text);
        case Route::Kind::redirect:
            return {308, "", "", {{"Location", route.text}}};
        case Route::Kind::socket: {
            HttpResponse refusal = sentence(426, "This URL takes a WebSocket.");
            refusal.headers.insert(refusal.headers.end(), {{"Upgrade", "websocket"}, {"Connection", "Upgrade"}});
            return refusal;
        }
        case Route::Kind::health: {
            const std::string trouble(context_.trouble());
            return trouble.empty() ? sentence(200, "ok") : sentence(503, "unavailable: " + trouble);
        }
        case Route::Kind::metrics:
            if (request.client.proxied || !(request.client.loopback || options_.public_metrics)) {
                return sentence(
                    403, "Metrics are for this machine only, unless --public-metrics is set, and never for a proxy.");
            }
            return {200, "text/plain; version=0.0.4; charset=utf-8", sources_.metrics()};
        default:
            return not_found();
    }
}

}  // namespace marienbad::app
