#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace marienbad::app {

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
        asset,
        qr_code,
        game,  ///< Keep this kind and those below it last: they are the ones that read the store.
        standings,
        standings_csv,
        leaderboard
    };

    Kind kind = Kind::not_found;
    /// Depends on `kind`. For a page, the relative path to the root; for a redirect, the location; for an asset, its
    /// name; for a QR code, the link; for a game, the room code; for standings, the tournament code.
    std::string text{};
    std::int64_t game = 0;
};

/// Every route is served both with `prefix` and without, since some proxies strip it and some do not.
[[nodiscard]] Route find_route(std::string_view target, std::string_view prefix);

}  // namespace marienbad::app
