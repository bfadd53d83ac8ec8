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

/// Accepts only links that look like invitations or sign-in links, so that the server cannot be used as a general QR
/// code service.
Route qr_route(const urls::url_view& url) {
    const auto found = url.params().find("link");
    const std::string link = found == url.params().end() ? "" : (*found).value;
    const bool plain = std::ranges::all_of(link, [](char letter) { return letter > ' ' && letter <= '~'; });
    const bool invites = link.starts_with("http") && (boost::contains(link, "/r/") || boost::contains(link, "/t/") ||
                                                      boost::contains(link, "/#link="));
    return plain && invites && link.size() <= longest_link ? Route{Kind::qr_code, link} : Route{};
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
        path.empty() || names_game || (path.size() == 1 && (path[0] == "tv" || protocol::RoomCode::parse(path[0])));
    return is_page ? Kind::page : Kind::lost_page;
}

Route match_path(Segments path, const urls::url_view& url) {
    const std::string root = way_to_root(path);
    path = path.first(path.size() - (path.back().empty() ? 1 : 0));
    const auto is = [&](std::initializer_list<std::string_view> shape) {
        return std::ranges::equal(path, shape,
                                  [](auto&& given, auto wanted) { return wanted == "*" || given == wanted; });
    };
    for (const auto& [name, kind] :
         {std::pair{"ws", Kind::socket}, {"healthz", Kind::health}, {"metrics", Kind::metrics}}) {
        if (is({name})) {
            return {kind};
        }
    }
    if (is({"qr.svg"})) {
        return qr_route(url);
    }
    if (is({"api", "leaderboard"})) {
        return {Kind::leaderboard};
    }
    if (is({"api", "tournaments", "*"})) {
        const bool csv = boost::iends_with(path[2], ".csv");
        return {csv ? Kind::standings_csv : Kind::standings, path[2].substr(0, path[2].size() - (csv ? 4 : 0))};
    }
    if (is({"api", "games", "*", "*"})) {
        const auto game = protocol::parse_number<int>(path[3]);
        return game ? Route{Kind::game, path[2], *game} : Route{};
    }
    if (!path.empty() && (path[0] == "assets" || path[0] == "api")) {
        const bool is_asset = (is({"assets", "*"}) || is({"assets", "*", "*"})) && path[1] != "..";
        return is_asset ? Route{Kind::asset, path[1] + (path.size() == 3 ? '/' + path[2] : "")} : Route{};
    }
    return {page_kind(path), root};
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
