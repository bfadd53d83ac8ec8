#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace marienbad::app {

/// What an HTTP target asks for.
struct Route {
    enum class Kind : std::uint8_t {
        not_found,
        redirect,
        socket,
        health,
        metrics,
        page,
        lost_page,  ///< The page, to say that there is nothing here.
        admin_page,
        asset,
        qr_code,
        game,  ///< This and all after it are read from the store.
        standings,
        standings_csv,
        leaderboard
    };

    Kind kind = Kind::not_found;
    /// For a page, the relative way back to the root; for a redirect, where to; for an asset, its name; for a QR
    /// code, the link; for a game, its room; for standings, the tournament.
    std::string text{};
    std::int64_t game = 0;
};

/// Every route is served both with `prefix` and without, since some proxies strip it and some do not.
[[nodiscard]] Route find_route(std::string_view target, std::string_view prefix);

}  // namespace marienbad::app
