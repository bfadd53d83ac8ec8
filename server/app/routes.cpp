#include "server/app/routes.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>

#include "protocol/number.hpp"
#include "protocol/room_code.hpp"

namespace marienbad::app {
namespace {

namespace urls = boost::urls;
using Kind = Route::Kind;
/// The segments of a path. `/a/b/` has three: "a", "b" and an empty one.
using Segments = std::span<const std::string>;

constexpr std::size_t longest_link = 300;

std::vector<std::string> segments_of(const urls::url_view& url) {
    const auto segments = url.segments();
    return segments.empty() ? std::vector<std::string>{""} : std::vector<std::string>(segments.begin(), segments.end());
}

bool has_shape(Segments path, std::initializer_list<std::string_view> shape) {
    return std::ranges::equal(path, shape, [](auto&& given, auto wanted) { return wanted == "*" || given == wanted; });
}

std::optional<std::string> parameter(const urls::url_view& url, std::string_view name) {
    const auto found = url.params().find(name);
    return found == url.params().end() ? std::nullopt : std::optional{(*found).value};
}

/// Accepts only links that look like this site's, so that the server cannot be used as a general QR code service.
Route qr_route(const urls::url_view& url) {
    const std::string link = parameter(url, "link").value_or("");
    const bool plain = std::ranges::all_of(link, [](char letter) { return letter > ' ' && letter <= '~'; });
    const auto has = [&](const char* part) { return boost::contains(link, part); };
    const bool is_ours =
        link.starts_with("http") &&
        (std::ranges::any_of(std::array{"/r/", "/g/", "/t/", "/#link="}, has) || link.ends_with("/tv"));
    return plain && is_ours && link.size() <= longest_link ? Route{Kind::qr_code, link} : Route{};
}

/// What a page's path is about, such as `r/CODE` or `g/CODE/2`.
Subject subject_of(Segments path) {
    if (path.size() == 1 && (path[0] == "tv" || path[0] == "daily")) {
        return {path[0] == "tv" ? Subject::Kind::tv : Subject::Kind::daily};
    }
    if (path.size() < 2 || !protocol::RoomCode::parse(path[1])) {
        return {};
    }
    if (path.size() == 2 && (boost::iequals(path[0], "r") || boost::iequals(path[0], "t"))) {
        return {boost::iequals(path[0], "r") ? Subject::Kind::room : Subject::Kind::tournament, path[1]};
    }
    const auto game = path.size() == 3 ? protocol::parse_number<int>(path[2]) : std::nullopt;
    return game && boost::iequals(path[0], "g") ? Subject{Subject::Kind::game, path[1], *game} : Subject{};
}

/// `path` is what follows /api/.
Route match_api(Segments path, const urls::url_view& url) {
    const auto list_of = [&](Subject subject) {
        return Route{.kind = Kind::game_list, .subject = std::move(subject), .after = parameter(url, "after")};
    };
    if (has_shape(path, {"leaderboard"})) {
        return {Kind::leaderboard};
    }
    if (has_shape(path, {"games"})) {
        return list_of({});
    }
    if (has_shape(path, {"games", "*", "*"})) {
        const auto game = protocol::parse_number<int>(path[2]);
        return game ? Route{.kind = Kind::game, .subject = {Subject::Kind::game, path[1], *game}} : Route{};
    }
    if (has_shape(path, {"rooms", "*"})) {
        return {.kind = Kind::room, .subject = {Subject::Kind::room, path[1]}};
    }
    if (has_shape(path, {"rooms", "*", "games"}) || has_shape(path, {"tournaments", "*", "games"})) {
        return list_of({path[0] == "rooms" ? Subject::Kind::room : Subject::Kind::tournament, path[1]});
    }
    if (has_shape(path, {"tournaments", "*", "games.csv"})) {
        return {.kind = Kind::games_csv, .subject = {Subject::Kind::tournament, path[1]}};
    }
    if (has_shape(path, {"tournaments", "*"})) {
        const bool csv = boost::iends_with(path[1], ".csv");
        return {.kind = csv ? Kind::standings_csv : Kind::standings,
                .subject = {Subject::Kind::tournament, path[1].substr(0, path[1].size() - (csv ? 4 : 0))}};
    }
    return {};
}

/// A card or a feed, whose path is that of its subject followed by a file name.
Route match_file(Segments path) {
    const Subject subject = subject_of(path.first(path.size() - 1));
    const bool is_card = path.back() == "card.png";
    return subject.has_code() && (is_card || subject.kind == Subject::Kind::room)
               ? Route{.kind = is_card ? Kind::card : Kind::feed, .subject = subject}
               : Route{};
}

/// The relative link from a page to the site's root, whatever prefix a proxy puts before it.
std::string way_to_root(Segments path) {
    std::string root;
    for (std::size_t depth = 1; depth < path.size(); ++depth) {
        root += "../";
    }
    return root.empty() ? "./" : root;
}

Kind page_kind(Segments path) {
    if (path.size() == 1 && path[0] == "admin") {
        return Kind::admin_page;
    }
    // A malformed link still gets the page, which works out which room was meant or offers somewhere else to go.
    const bool names_game = path.size() >= 2 && std::ranges::any_of(std::array{"r", "g", "p", "t"}, [&](auto kind) {
                                return boost::iequals(path[0], kind);
                            });
    const bool is_page =
        path.empty() || names_game ||
        (path.size() == 1 && (path[0] == "tv" || path[0] == "daily" || protocol::RoomCode::parse(path[0])));
    return is_page ? Kind::page : Kind::lost_page;
}

Route match_path(Segments path, const urls::url_view& url) {
    const std::string root = way_to_root(path);
    path = path.first(path.size() - (path.back().empty() ? 1 : 0));
    for (const auto& [name, kind] :
         {std::pair{"ws", Kind::socket}, {"healthz", Kind::health}, {"metrics", Kind::metrics}}) {
        if (has_shape(path, {name})) {
            return {kind};
        }
    }
    if (has_shape(path, {"qr.svg"})) {
        return qr_route(url);
    }
    const std::string_view first = path.empty() ? std::string_view{} : path.front();
    if (first == "api") {
        Route route = match_api(path.subspan(1), url);
        route.is_api = true;
        return route;
    }
    if (first == "assets") {
        const bool is_asset = (path.size() == 2 || path.size() == 3) && path[1] != "..";
        return is_asset ? Route{Kind::asset, path[1] + (path.size() == 3 ? '/' + path[2] : "")} : Route{};
    }
    if (first == "embed") {
        const auto kind = subject_of(path.subspan(1)).kind;
        const bool is_view = kind == Subject::Kind::room || kind == Subject::Kind::game || kind == Subject::Kind::tv;
        return {is_view ? Kind::embedded_page : Kind::lost_page, root};
    }
    if (!path.empty() && (path.back() == "card.png" || path.back() == "feed.atom")) {
        return match_file(path);
    }
    return {page_kind(path), root, subject_of(path)};
}

}  // namespace

Route find_route(std::string_view target, std::string_view prefix) {
    // Browsers send characters that are illegal in a URL, such as | and [, which often end up stuck to pasted links.
    std::string escaped(target);
    std::ranges::replace_if(escaped, ~(urls::pchars + "/?%"), '_');
    const auto parse = [](std::string_view text) {
        return text.starts_with('/') ? urls::parse_origin_form(text) : urls::parse_absolute_uri(text);
    };
    const auto url = target.starts_with('/') ? parse(escaped) : parse(target);
    if (!url) {
        return {};
    }
    const std::vector<std::string> path = segments_of(*url);
    const auto mounted_at = parse(prefix);
    const auto mount = mounted_at ? segments_of(*mounted_at) : std::vector<std::string>{};
    if (!mount.empty() && path == mount) {
        return {Kind::redirect, std::string(prefix) + '/'};
    }
    Route bare = match_path(path, *url);
    if (mount.empty() || path.size() < mount.size() ||
        !std::ranges::equal(mount, Segments(path).first(mount.size()),
                            [](auto&& a, auto&& b) { return boost::iequals(a, b); })) {
        return bare;
    }
    if (!std::ranges::equal(mount, Segments(path).first(mount.size()))) {
        // QR readers may give capitals. The page stores its token by path, so redirect to the canonical spelling.
        const auto room = protocol::RoomCode::parse(path.back());
        return {Kind::redirect,
                std::string(prefix) + '/' +
                    (room ? (path.size() > 1 && boost::iequals(path[path.size() - 2], "t") ? "t/" : "r/") + room->str()
                          : "")};
    }
    const Route mounted = match_path(Segments(path).subspan(mount.size()), *url);
    const auto is_found = [](const Route& route) {
        return route.kind != Kind::not_found && route.kind != Kind::lost_page;
    };
    return is_found(bare) && !is_found(mounted) ? bare : mounted;
}

}  // namespace marienbad::app
