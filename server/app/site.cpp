#include "server/app/site.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <boost/url/parse.hpp>
#include <fmt/format.h>
#include <qrcodegen/qrcodegen.hpp>

#include "protocol/csv.hpp"
#include "protocol/json_writer.hpp"
#include "server/app/secrets.hpp"
#include "server/core/query/queries.hpp"
#include "server/web/assets.hpp"

namespace marienbad::app {
namespace {

using net::HttpResponse;

/// Older Safari does not count a WebSocket as 'self', so the policy lists each host that may have served the page.
std::string content_security_policy(std::initializer_list<std::string_view> hosts) {
    const auto belongs = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '.' || letter == '-' || letter == ':';
    };
    std::string sockets;
    for (const std::string_view host : hosts) {
        if (!host.empty() && std::ranges::count(host, ':') <= 1 && std::ranges::all_of(host, belongs)) {
            sockets += fmt::format(" ws://{0} wss://{0}", host);
        }
    }
    return "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'" + sockets +
           "; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
           "require-trusted-types-for 'script'";
}

HttpResponse sentence(unsigned status, const std::string& text) {
    return {status, "text/plain; charset=utf-8", text + '\n', {{"Cache-Control", "no-store"}}};
}

HttpResponse not_found() {
    return sentence(404, "There is nothing at this address.");
}

/// A response that browsers may cache, provided that they revalidate it with its ETag each time.
HttpResponse file(std::string_view name, std::string body, const net::HttpRequest& request,
                  std::string_view public_url = {}) {
    constexpr std::array<std::pair<std::string_view, const char*>, 6> types{
        {{".html", "text/html; charset=utf-8"},
         {".css", "text/css; charset=utf-8"},
         {".js", "text/javascript; charset=utf-8"},
         {".svg", "image/svg+xml"},
         {".png", "image/png"},
         {".webmanifest", "application/manifest+json"}}};
    const auto* type = std::ranges::find_if(types, [&](const auto& each) { return name.ends_with(each.first); });
    const std::string tag = '"' + sha256(body).substr(0, 20) + '"';
    const bool unchanged = request.if_none_match == "*" || request.if_none_match.find(tag) != std::string::npos;
    const auto address = boost::urls::parse_uri(public_url);
    const std::string public_host = address ? std::string(address->encoded_host_and_port()) : "";
    return {unchanged ? 304U : 200U,
            type == types.end() ? "application/octet-stream" : type->second,
            std::move(body),
            {{"ETag", tag},
             {"Cache-Control", "no-cache"},
             {"Content-Security-Policy", content_security_policy({request.host, public_host})},
             {"Referrer-Policy", "same-origin"}}};
}

HttpResponse asset(const std::string& name, const net::HttpRequest& request) {
    const auto found = web::find_asset(name);
    if (!found) {
        return not_found();
    }
    HttpResponse response = file(name, std::string(request.takes_gzip ? found->gzip : found->plain), request);
    response.headers.emplace_back("Vary", "Accept-Encoding");
    if (request.takes_gzip) {
        response.headers.emplace_back("Content-Encoding", "gzip");
    }
    return response;
}

/// Fills in index.html. Its links are relative to `root`, so it works under any prefix. Neither argument is escaped, so
/// neither may contain text from a client.
std::string page_at(const std::string& root, std::string_view notice) {
    std::string page(web::find_asset("index.html").value().plain);
    boost::replace_all(page, "{root}", root);
    boost::replace_all(page, "{notice}", notice);
    return page;
}

std::string qr_code_svg(const std::string& link) {
    constexpr int margin = 4;
    const auto code = qrcodegen::QrCode::encodeText(link.c_str(), qrcodegen::QrCode::Ecc::MEDIUM);
    std::string path;
    for (int y = 0; y < code.getSize(); ++y) {
        for (int x = 0; x < code.getSize(); ++x) {
            path += code.getModule(x, y) ? fmt::format("M{} {}h1v1h-1z", x + margin, y + margin) : "";
        }
    }
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}" shape-rendering="crispEdges">)"
                       R"(<rect width="{0}" height="{0}" fill="#fff"/><path d="{1}"/></svg>)",
                       code.getSize() + 2 * margin, path);
}

HttpResponse spreadsheet(const protocol::Standings& standings) {
    return {200,
            "text/csv; charset=utf-8",
            protocol::to_csv(standings),
            {{"Cache-Control", "no-cache"},
             {"Content-Disposition", "attachment; filename=\"" + standings.tournament + ".csv\""}}};
}

HttpResponse json(const protocol::Message& reply) {
    HttpResponse response{200, "application/json", {}, {{"Cache-Control", "no-cache"}}};
    if (const auto* error = get_if<protocol::Error>(&reply)) {
        const bool missing = error->is_wrong_code() || error->code == protocol::ErrorCode::too_early;
        const bool limited = error->code == protocol::ErrorCode::rate_limited;
        response.status = missing ? 404 : (limited ? 429 : 503);
        response.body = protocol::to_json(*error);
    } else if (const auto* game = get_if<protocol::Analysis>(&reply)) {
        response.body = protocol::to_json(*game);
    } else if (const auto* standings = get_if<protocol::Standings>(&reply)) {
        response.body = protocol::to_json(*standings);
    } else {
        response.body = protocol::to_json(get<protocol::Leaderboard>(reply));
    }
    return response;
}

}  // namespace

void Site::serve(const net::HttpRequest& request, const Respond& respond) {
    Route route = find_route(request.target, options_.path_prefix);
    if (route.kind == Route::Kind::admin_page) {
        route.kind = options_.core.operator_key ? Route::Kind::page : Route::Kind::lost_page;
    } else if (route.kind == Route::Kind::asset && route.text.starts_with("admin/") && !options_.core.operator_key) {
        route.kind = Route::Kind::not_found;
    }
    const core::Origin origin{request.client.address};
    const bool is_stored = route.kind >= Route::Kind::game;
    const bool is_costly = is_stored || route.kind == Route::Kind::qr_code;
    if (request.method != "GET" && request.method != "HEAD") {
        HttpResponse refusal = sentence(405, "Only GET and HEAD are served here.");
        refusal.headers.emplace_back("Allow", "GET, HEAD");
        respond(std::move(refusal));
    } else if (!request.refusal.empty() && route.kind != Route::Kind::page && route.kind != Route::Kind::asset) {
        respond(sentence(429, std::string(request.refusal)));
    } else if (const auto error =
                   is_costly ? context_.limiter.admit("lookups", core::Subject::of(origin)) : std::nullopt) {
        respond(json(*error));
    } else if (is_stored) {
        from_store(route, origin, respond);
    } else {
        respond(at_once(route, request));
    }
}

HttpResponse Site::at_once(const Route& route, const net::HttpRequest& request) const {
    switch (route.kind) {
        case Route::Kind::page:
            return file("index.html", page_at(route.text, request.refusal), request, options_.core.public_url);
        case Route::Kind::lost_page: {
            HttpResponse page =
                file("index.html", page_at(route.text, request.refusal), request, options_.core.public_url);
            page.status = 404;
            return page;
        }
        case Route::Kind::asset:
            return asset(route.text, request);
        case Route::Kind::qr_code:
            return file("qr.svg", qr_code_svg(route.text), request);
        case Route::Kind::redirect:
            return {308, "", "", {{"Location", route.text}}};
        case Route::Kind::socket: {
            HttpResponse refusal = sentence(426, "This address takes a WebSocket.");
            refusal.headers.insert(refusal.headers.end(), {{"Upgrade", "websocket"}, {"Connection", "Upgrade"}});
            return refusal;
        }
        case Route::Kind::health: {
            const std::string trouble = sources_.trouble();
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

void Site::from_store(const Route& route, const core::Origin& origin, const Respond& respond) {
    const bool has_code = route.kind != Route::Kind::leaderboard;
    if (const auto error =
            has_code ? context_.limiter.admit_guess(core::Guess::room_code, core::Subject::of(origin)) : std::nullopt) {
        return respond(json(*error));
    }
    // The response is also built on the reading thread, since encoding a large tournament takes a while.
    const auto query = [route, now = context_.now.wall](store::Database& database) {
        protocol::Message reply;
        if (route.kind == Route::Kind::game) {
            reply = core::look_up(database, protocol::request::Analysis{route.text, route.game}, {});
        } else if (route.kind == Route::Kind::leaderboard) {
            reply = core::look_up(database, protocol::request::Leaderboard{}, {});
        } else {
            reply = core::whole_standings(database, route.text, now);
        }
        const auto* error = get_if<protocol::Error>(&reply);
        const bool as_csv = error == nullptr && route.kind == Route::Kind::standings_csv;
        return std::pair{as_csv ? spreadsheet(get<protocol::Standings>(reply)) : json(reply),
                         error != nullptr && error->is_wrong_code()};
    };
    context_.tasks.start(context_.lookups.read(query), [this, origin, respond](auto found) {
        if (found && found->second) {
            context_.limiter.count_wrong(core::Guess::room_code, core::Subject::of(origin));
        }
        respond(found ? std::move(found->first) : json(core::refusal("unavailable")));
    });
}

}  // namespace marienbad::app
