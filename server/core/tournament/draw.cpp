#include "server/core/tournament/draw.hpp"

#include <algorithm>
#include <numeric>

#include "server/game/round_robin.hpp"

namespace marienbad::core {
namespace {

constexpr std::chrono::seconds patience_for_another{30};
constexpr std::ptrdiff_t arena_opponents_remembered = 10;
/// With more contenders than this, a Swiss draw saves time by considering only pairs that are close in rank.
constexpr std::size_t full_search_limit = 128;

/// Every pair of contenders who are at most `reach` apart in the list. `cost` returns nothing if they must not meet.
std::vector<game::Candidacy> candidacies_among(const std::vector<Contender>& contenders, std::size_t reach, auto cost) {
    std::vector<game::Candidacy> candidacies;
    for (std::size_t one = 0; one < contenders.size(); ++one) {
        for (std::size_t another = one + 1; another < std::min(contenders.size(), one + reach + 1); ++another) {
            if (const std::optional<std::int64_t> found = cost(contenders[one], contenders[another])) {
                candidacies.push_back({one, another, *found});
            }
        }
    }
    return candidacies;
}

std::optional<std::int64_t> swiss_cost(const Contender& one, const Contender& another) {
    const std::int64_t gap = one.points - another.points;
    return std::ranges::count(one.met, another.number) > 0 ? std::nullopt : std::optional{gap * gap};
}

/// The best pairs for this round alone.
game::Pairs pair_by_points(const std::vector<Contender>& contenders) {
    const std::size_t count = contenders.size();
    // Any run of players that is more than twice as long as `most_met` can be fully paired, so a short reach will do.
    const std::size_t most_met =
        std::ranges::max(contenders, {}, [](const Contender& each) { return each.met.size(); }).met.size();
    auto candidacies =
        candidacies_among(contenders, count <= full_search_limit ? count : 4 * most_met + 16, swiss_cost);
    if (count % 2 == 1) {  // The bye is a dummy opponent. Giving it to a higher place outweighs all other costs.
        constexpr std::int64_t cost_of_a_place = std::int64_t{1} << 24U;
        const int fewest = std::ranges::min(contenders, {}, &Contender::byes).byes;
        for (std::size_t each = 0; each < count; ++each) {
            if (contenders[each].byes == fewest) {
                candidacies.push_back({each, count, static_cast<std::int64_t>(count - each) * cost_of_a_place});
            }
        }
    }
    game::Pairs pairs = game::cheapest_matching(count + 1, candidacies);
    std::erase_if(pairs, [&](const auto& pair) { return pair.second == count; });
    return pairs;
}

std::vector<std::size_t> left_out_of(const game::Pairs& pairs, std::size_t count) {
    std::vector<bool> is_paired(count);
    for (const auto& [one, another] : pairs) {
        is_paired[one] = is_paired[another] = true;
    }
    std::vector<std::size_t> left_out;
    for (std::size_t each = 0; each < count; ++each) {
        if (!is_paired[each]) {
            left_out.push_back(each);
        }
    }
    return left_out;
}

/// The rounds in which all the contenders could still meet, if there is time for them.
std::vector<game::Pairs> rounds_for_all_to_meet(const std::vector<Contender>& contenders, int rounds_left) {
    if (contenders.size() > game::max_round_robin_players) {
        return {};
    }
    // The plan must not depend on the ranking, or the next round's plan would not continue this one.
    std::vector<std::size_t> by_number(contenders.size());
    std::iota(by_number.begin(), by_number.end(), 0);
    std::ranges::sort(by_number, {}, [&](std::size_t each) { return contenders[each].number; });
    game::Pairs unmet;
    for (std::size_t one = 0; one < by_number.size(); ++one) {
        for (std::size_t another = one + 1; another < by_number.size(); ++another) {
            if (swiss_cost(contenders[by_number[one]], contenders[by_number[another]])) {
                unmet.emplace_back(one, another);
            }
        }
    }
    auto rounds = game::plan_rounds(contenders.size(), unmet, static_cast<std::size_t>(rounds_left))
                      .value_or(std::vector<game::Pairs>{});
    for (game::Pairs& round : rounds) {
        for (auto& pair : round) {
            pair = std::minmax(by_number[pair.first], by_number[pair.second]);
        }
    }
    return rounds;
}

/// Lower is better, by the same measures as in `pair_by_points`.
auto demerits_of(const game::Pairs& pairs, const std::vector<Contender>& contenders) {
    const auto byes = left_out_of(pairs, contenders.size());
    int earlier_byes = 0;
    std::size_t places_from_last = 0;
    for (const std::size_t each : byes) {
        earlier_byes += contenders[each].byes;
        places_from_last += contenders.size() - each;
    }
    std::int64_t gaps = 0;
    for (const auto& [one, another] : pairs) {
        gaps += swiss_cost(contenders[one], contenders[another]).value();
    }
    return std::tuple{byes.size(), earlier_byes, places_from_last, gaps};
}

/// Adds any pairs that the players who are left out can form. Playing a pair early never spoils a plan.
void pair_leftovers(game::Pairs& pairs, const std::vector<Contender>& contenders) {
    const auto left_out = left_out_of(pairs, contenders.size());
    std::vector<Contender> rest;
    std::ranges::transform(left_out, std::back_inserter(rest), [&](std::size_t each) { return contenders[each]; });
    for (const auto& [one, another] : rest.size() < 2 ? game::Pairs{} : pair_by_points(rest)) {
        pairs.emplace_back(left_out[one], left_out[another]);
    }
}

}  // namespace

std::vector<Contender> contenders_in(const Tournament& tournament, const Scoreboard& scoreboard, Instant now) {
    const bool is_arena = tournament.system == System::arena;
    // If an arena has nobody else to pair, those who are away get their games, and a notification of them.
    const bool takes_anyone = is_arena && scoreboard.present() < 2;
    const auto is_available = [&](const Scoreboard::Row& row) {
        constexpr std::chrono::seconds time_to_answer_roll_call{2};
        return row.is_active() && (!row.away || (takes_anyone && row.away_changed + time_to_answer_roll_call <= now));
    };
    std::vector<Contender> contenders;
    const auto& ranking = scoreboard.ranking();
    for (std::size_t place = 0; place < ranking.size(); ++place) {
        const Scoreboard::Row& row = scoreboard.rows()[ranking[place]];
        if (is_available(row) && !row.room && row.free_since + tournament.pause <= now) {
            const std::ptrdiff_t all = std::ssize(row.opponents);
            const auto oldest = row.opponents.end() - (is_arena ? std::min(all, arena_opponents_remembered) : all);
            const Instant since = std::max(row.free_since + tournament.pause, now - std::chrono::minutes{1});
            contenders.push_back({ranking[place], place, row.points, row.byes, std::vector(oldest, row.opponents.end()),
                                  std::chrono::floor<Millis>(now - since)});
        }
    }
    return contenders;
}

Draw draw_swiss(const std::vector<Contender>& contenders, int rounds_left) {
    if (contenders.size() < 2) {
        return {};
    }
    Draw draw;
    if (const auto rounds = rounds_for_all_to_meet(contenders, rounds_left); !rounds.empty()) {
        draw.pairs = std::ranges::min(rounds, {}, [&](const auto& pairs) { return demerits_of(pairs, contenders); });
    }
    pair_leftovers(draw.pairs, contenders);
    draw.byes = left_out_of(draw.pairs, contenders.size());
    return draw;
}

Draw draw_arena(const std::vector<Contender>& contenders, bool all_are_free) {
    constexpr std::size_t reach = 8;
    constexpr std::int64_t cost_of_a_meeting = 16;   // In places. So a new opponent within reach is preferred.
    constexpr std::int64_t cost_of_a_second = 4096;  // Outweighs rank and earlier meetings.
    const auto freshness = [](const Contender& each) {
        return (60 - std::chrono::floor<std::chrono::seconds>(each.waited).count()) * cost_of_a_second;
    };
    const auto just_met = [](const Contender& one, const Contender& another) {
        return !one.met.empty() && one.met.back() == another.number;
    };
    const auto cost = [&](const Contender& upper, const Contender& lower) -> std::optional<std::int64_t> {
        if (just_met(upper, lower) || just_met(lower, upper)) {
            return std::nullopt;
        }
        return static_cast<std::int64_t>(lower.place - upper.place) + freshness(upper) + freshness(lower) +
               cost_of_a_meeting * std::ranges::count(upper.met, lower.number);
    };
    Draw draw{game::cheapest_matching(contenders.size(), candidacies_among(contenders, reach, cost))};
    std::optional<std::size_t> left_over;
    for (const std::size_t each : left_out_of(draw.pairs, contenders.size())) {
        if (!all_are_free && contenders[each].waited < patience_for_another) {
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
