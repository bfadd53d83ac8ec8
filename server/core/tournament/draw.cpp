#include "server/core/tournament/draw.hpp"

#include <algorithm>

namespace marienbad::core {
namespace {

constexpr std::chrono::seconds patience_for_another{5};
/// With more contenders than this, a Swiss draw saves time by considering only pairs that are close in rank.
constexpr std::size_t full_search_limit = 128;

/// Every pair of contenders who are at most `reach` apart in the list and who may meet.
std::vector<game::Candidacy> candidacies_among(const std::vector<Contender>& contenders, std::size_t reach, auto cost) {
    std::vector<game::Candidacy> candidacies;
    for (std::size_t one = 0; one < contenders.size(); ++one) {
        for (std::size_t another = one + 1; another < std::min(contenders.size(), one + reach + 1); ++another) {
            const Contender& upper = contenders[one];
            const Contender& lower = contenders[another];
            if (std::ranges::count(upper.met, lower.number) + std::ranges::count(lower.met, upper.number) == 0) {
                candidacies.push_back({one, another, cost(upper, lower)});
            }
        }
    }
    return candidacies;
}

}  // namespace

std::vector<Contender> contenders_in(const Tournament& tournament, const Scoreboard& scoreboard, Instant now) {
    std::vector<Contender> contenders;
    const auto& ranking = scoreboard.ranking();
    for (std::size_t place = 0; place < ranking.size(); ++place) {
        const Scoreboard::Row& row = scoreboard.rows()[ranking[place]];
        if (row.is_active() && !row.room && row.free_since + tournament.pause <= now) {
            const bool only_last = tournament.system == System::arena && !row.opponents.empty();
            const Instant since = std::max(row.free_since + tournament.pause, now - std::chrono::minutes{1});
            contenders.push_back({ranking[place], place, row.points, row.byes,
                                  only_last ? std::vector{row.opponents.back()} : row.opponents,
                                  std::chrono::floor<Millis>(now - since)});
        }
    }
    return contenders;
}

Draw draw_swiss(const std::vector<Contender>& contenders) {
    const std::size_t count = contenders.size();
    if (count < 2) {
        return {};
    }
    // Any run of players that is more than twice as long as `most_met` can be fully paired, so a short reach will do.
    const std::size_t most_met =
        std::ranges::max(contenders, {}, [](const Contender& each) { return each.met.size(); }).met.size();
    auto candidacies =
        candidacies_among(contenders, count <= full_search_limit ? count : 4 * most_met + 16,
                          [](const Contender& upper, const Contender& lower) {
                              return std::int64_t{upper.points - lower.points} * (upper.points - lower.points);
                          });
    if (count % 2 == 1) {  // The bye is a dummy opponent. Giving it to a higher place outweighs all other costs.
        constexpr std::int64_t cost_of_a_place = std::int64_t{1} << 24U;
        const int fewest = std::ranges::min(contenders, {}, &Contender::byes).byes;
        for (std::size_t each = 0; each < count; ++each) {
            if (contenders[each].byes == fewest) {
                candidacies.push_back({each, count, static_cast<std::int64_t>(count - each) * cost_of_a_place});
            }
        }
    }
    Draw draw{game::cheapest_matching(count + 1, candidacies)};
    if (const auto bye = std::ranges::find(draw.pairs, count, &game::Pairs::value_type::second);
        bye != draw.pairs.end()) {
        draw.bye = bye->first;
        draw.pairs.erase(bye);
    }
    return draw;
}

Draw draw_arena(const std::vector<Contender>& contenders, bool all_are_free) {
    constexpr std::size_t reach = 8;
    constexpr std::int64_t cost_of_a_second = 4096;  // Outweighs any difference in rank.
    const auto freshness = [](const Contender& each) {
        return (60 - std::chrono::floor<std::chrono::seconds>(each.waited).count()) * cost_of_a_second;
    };
    Draw draw{game::cheapest_matching(
        contenders.size(), candidacies_among(contenders, reach, [&](const Contender& upper, const Contender& lower) {
            return static_cast<std::int64_t>(lower.place - upper.place) + freshness(upper) + freshness(lower);
        }))};
    std::vector<bool> paired(contenders.size());
    for (const auto& [one, another] : draw.pairs) {
        paired[one] = paired[another] = true;
    }
    std::optional<std::size_t> left_over;
    for (std::size_t each = 0; each < contenders.size(); ++each) {
        if (paired[each] || (!all_are_free && contenders[each].waited < patience_for_another)) {
            continue;
        }
        if (const auto earlier = std::exchange(left_over, each)) {
            draw.pairs.emplace_back(*earlier, each);
            left_over.reset();
        }
    }
    return draw;
}

}  // namespace marienbad::core
