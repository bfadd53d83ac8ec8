#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace marienbad::app {

/// The room, finished game or tournament that a URL is about.
struct Subject {
    enum class Kind : std::uint8_t { none, room, game, tournament, tv, daily } kind = Kind::none;
    std::string code{};  ///< As it is spelt in the URL.
    std::int64_t game = 0;

    [[nodiscard]] bool has_code() const { return kind == Kind::room || kind == Kind::game || kind == Kind::tournament; }
};

struct Route {
    enum class Kind : std::uint8_t {
        not_found,
        redirect,
        socket,
        health,
        metrics,
        page,
        lost_page,  ///< The page with status 404, for an unknown path.
        admin_page,
        embedded_page,
        asset,
        qr_code,
        room,
        game,  ///< Keep this kind and those below it last: they are the ones that only read the store.
        standings,
        standings_csv,
        leaderboard,
        game_list,
        games_csv,
        feed,
        card
    };

    Kind kind = Kind::not_found;
    /// Depends on `kind`. For a page, the relative path to the root; for a redirect, the location; for an asset, its
    /// name; for a QR code, the link.
    std::string text{};
    Subject subject{};
    std::optional<std::string> after{};  ///< A list's cursor.
    bool is_api = false;                 ///< The path is under /api/, whether or not it exists.
};

/// Every route is served both with `prefix` and without, since some proxies strip it and some do not.
[[nodiscard]] Route find_route(std::string_view target, std::string_view prefix);

}  // namespace marienbad::app
