#include "client-cli/engine/tally.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

namespace marienbad::client {

void Tally::count(const protocol::Analysis& game, int seat) {
    constexpr std::size_t most_kept = 1000;
    constexpr double z = 1.96;
    ++games;
    wins += game.result.winner == seat ? 1 : 0;
    losses += game.result.winner == 1 - seat ? 1 : 0;
    if (const double decided = wins + losses; decided > 0) {
        score = wins / decided;
        margin = z * std::sqrt(decided * score * (1 - score) + z * z / 4) / (decided + z * z);
        const double centre = (wins + z * z / 2) / (decided + z * z);
        low = std::clamp(centre - margin, 0.0, score);
        high = std::clamp(centre + margin, score, 1.0);
    }
    std::vector<int> rows = game.rules.rows;
    for (const auto& move : game.moves) {
        if (move.seat == seat && move.better && std::cmp_less(blunders++, most_kept)) {
            first_blunders.push_back({game.room, game.game, rows, {move.row, move.take}, *move.better});
        }
        if (std::cmp_less(move.row, rows.size())) {
            rows[static_cast<std::size_t>(move.row)] -= move.take;
        }
    }
}

Lines Tally::report() const {
    constexpr std::size_t most_shown = 10;
    Lines lines{fmt::format("{} {}: {} won, {} lost. Score {:.1f}% (95% confidence interval: {:.1f}% to {:.1f}%).",
                            games, games == 1 ? "game" : "games", wins, losses, 100 * score, 100 * low, 100 * high),
                blunders == 0 ? "No move threw a win away."
                              : fmt::format("Moves that threw a win away: {}. With rows counted from 0:", blunders)};
    for (const Blunder& each : std::span(first_blunders).first(std::min(first_blunders.size(), most_shown))) {
        lines.push_back(fmt::format("  At {} it took {} from row {}; {} from row {} would have won. ({} {})",
                                    render::rows(each.rows), each.played.take, each.played.row, each.better.take,
                                    each.better.row, render::code(each.room), each.game));
    }
    return lines;
}

}  // namespace marienbad::client
