#include "server/app/routes.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "protocol/number.hpp"

namespace marienbad::app {
namespace {

using Kind = Route::Kind;

constexpr std::size_t longest_link = 300;

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    while (!text.empty()) {
        const bool escaped = text.size() >= 3 && text.front() == '%';
        const auto byte = escaped ? protocol::parse_number<unsigned char>(text.substr(1, 2), 16) : std::nullopt;
        decoded += byte ? static_cast<char>(*byte) : text.front();
        text.remove_prefix(byte ? 3 : 1);
    }
    return decoded;
}

/// `/a/b/` is a, b and an empty segment.
std::vector<std::string_view> segments_of(std::string_view path) {
    std::vector<std::string_view> segments;
    while (!path.empty()) {
        path.remove_prefix(1);
        segments.push_back(path.substr(0, path.find('/')));
        path.remove_prefix(segments.back().size());
    }
    return segments;
}

Route game_route(std::string_view room, std::string_view number) {
    const auto game = protocol::parse_number<int>(number);
    return game ? Route{Kind::game, percent_decoded(room), *game} : Route{};
}

/// Only for what looks like an invitation, so that this is not everybody's QR service.
Route qr_route(std::string_view query) {
    const std::string link = query.starts_with("link=") ? percent_decoded(query.substr(5)) : "";
    const bool plain = std::ranges::all_of(link, [](char letter) { return letter > ' ' && letter <= '~'; });
    const bool invites = link.starts_with("http") && link.find("/r/") != std::string::npos;
    return plain && invites && link.size() <= longest_link ? Route{Kind::qr_code, link} : Route{};
}

Route match_path(std::string_view path, std::string_view query) {
    for (const auto& [fixed, kind] : {std::pair{"/ws", Kind::socket},
                                      {"/healthz", Kind::health},
                                      {"/metrics", Kind::metrics},
                                      {"/api/leaderboard", Kind::leaderboard}}) {
        if (path == fixed) {
            return {kind};
        }
    }
    if (path == "/") {
        return {Kind::page, "./"};
    }
    if (path == "/qr.svg") {
        return qr_route(query);
    }
    auto segments = segments_of(path.starts_with('/') ? path : "");
    std::string root;
    for (std::size_t depth = 1; depth < segments.size(); ++depth) {
        root += "../";
    }
    if (!segments.empty() && segments.back().empty()) {
        segments.pop_back();
    }
    if ((segments.size() == 2 && segments[0] == "r") || (segments.size() == 3 && segments[0] == "g")) {
        return {Kind::page, root};
    }
    if (segments.size() == 2 && segments[0] == "assets") {
        return {Kind::asset, std::string(segments[1])};
    }
    if (segments.size() == 4 && segments[0] == "api" && segments[1] == "games") {
        return game_route(segments[2], segments[3]);
    }
    return {};
}

}  // namespace

Route find_route(std::string_view target, std::string_view prefix) {
    const std::string_view path = target.substr(0, target.find('?'));
    const std::string_view query = target.substr(std::min(path.size() + 1, target.size()));
    if (!prefix.empty() && path == prefix) {
        return {Kind::redirect, std::string(prefix) + '/'};
    }
    if (!prefix.empty() && path.starts_with(prefix)) {
        if (Route route = match_path(path.substr(prefix.size()), query); route.kind != Kind::not_found) {
            return route;
        }
    }
    return match_path(path, query);
}

}  // namespace marienbad::app
