// Tests the pairing of tournament rounds, and the CSV export of standings.

#include "server/core/tournament/draw.hpp"

#include <algorithm>
#include <tuple>

#include "protocol/csv.hpp"
#include "server/game/random.hpp"
#include "tests/support/catch.hpp"

namespace marienbad::core {
namespace {

/// A draw's cost, compared in order: players left unpaired, the bye's distance from last place, and squared point gaps.
using Merit = std::tuple<std::size_t, std::size_t, int>;

int squared_gap(const Contender& one, const Contender& another) {
    return (one.points - another.points) * (one.points - another.points);
}

/// Tries every way to pair, skip or give the bye to the contenders from `first` on, except those in the mask `taken`.
Merit best_by_brute_force(const std::vector<Contender>& all, unsigned taken, bool bye_left, std::size_t first = 0) {
    if (first == all.size()) {
        return {bye_left ? 1 : 0, 0, 0};
    }
    if ((taken >> first & 1U) != 0) {
        return best_by_brute_force(all, taken, bye_left, first + 1);
    }
    Merit best = best_by_brute_force(all, taken, bye_left, first + 1);
    ++std::get<0>(best);
    if (bye_left && all[first].byes == std::ranges::min(all, {}, &Contender::byes).byes) {
        Merit with_bye = best_by_brute_force(all, taken, false, first + 1);
        std::get<1>(with_bye) = all.size() - first;
        best = std::min(best, with_bye);
    }
    for (std::size_t other = first + 1; other < all.size(); ++other) {
        if ((taken >> other & 1U) == 0 && std::ranges::count(all[first].met, other) == 0) {
            Merit paired = best_by_brute_force(all, taken | 1U << other, bye_left, first + 1);
            std::get<2>(paired) += squared_gap(all[first], all[other]);
            best = std::min(best, paired);
        }
    }
    return best;
}

std::vector<Contender> random_field(std::size_t count, int percent_met, int percent_with_bye, game::Random& random) {
    std::vector<Contender> all;
    for (int points = 20; all.size() < count; points -= random.between(0, 2)) {
        all.push_back({all.size(), all.size(), points, random.percent(percent_with_bye) ? 1 : 0});
    }
    for (Contender& one : all) {
        for (Contender& another : std::span(all).subspan(one.number + 1)) {
            if (random.percent(percent_met)) {
                one.met.push_back(another.number);
                another.met.push_back(one.number);
            }
        }
    }
    return all;
}

/// Plays a Swiss with random results, until its rounds are over or nobody can be paired.
std::vector<Contender> play_rounds(std::vector<Contender> all, int rounds, game::Random& random) {
    for (; rounds > 0; --rounds) {
        std::ranges::stable_sort(all, std::greater{}, &Contender::points);
        const Draw draw = draw_swiss(all, rounds);
        for (const auto& [one, another] : draw.pairs) {
            const int points = random.between(0, 2);
            all[one].points += points;
            all[another].points += 2 - points;
            all[one].met.push_back(all[another].number);
            all[another].met.push_back(all[one].number);
        }
        for (const std::size_t each : draw.pairs.empty() ? std::vector<std::size_t>{} : draw.byes) {
            all[each].points += 2;
            ++all[each].byes;
        }
    }
    return all;
}

/// Tries every round for every pair that has not met, starting with the pair whose index is `pair`.
bool can_all_meet(const std::vector<Contender>& all, int rounds, const std::vector<unsigned>& taken,
                  std::size_t pair = 0) {
    const std::size_t one = pair / all.size();
    const std::size_t another = pair % all.size();
    if (one == all.size()) {
        return true;
    }
    if (one >= another || std::ranges::count(all[one].met, another) > 0) {
        return can_all_meet(all, rounds, taken, pair + 1);
    }
    for (unsigned round = 1; round < 1U << static_cast<unsigned>(rounds); round <<= 1U) {
        std::vector<unsigned> next = taken;
        next[one] |= round;
        next[another] |= round;
        if (((taken[one] | taken[another]) & round) == 0 && can_all_meet(all, rounds, next, pair + 1)) {
            return true;
        }
    }
    return false;
}

}  // namespace

TEST_CASE("a Swiss draw is as good as the best that brute force finds") {
    game::Random random(1961);
    for (int trial = 0; trial < 1500; ++trial) {
        const auto all = random_field(2 + random.below(8), random.between(0, 70), 30, random);
        const Draw draw = draw_swiss(all, 0);  // With no rounds to plan for, only this one counts.
        const bool odd = all.size() % 2 == 1;
        const int fewest = std::ranges::min(all, {}, &Contender::byes).byes;
        Merit merit{all.size() + (odd ? 1 : 0) - 2 * draw.pairs.size(), 0, 0};
        const auto lowest = std::find_if(draw.byes.rbegin(), draw.byes.rend(),
                                         [&](std::size_t each) { return all[each].byes == fewest; });
        if (odd && lowest != draw.byes.rend()) {
            merit = {std::get<0>(merit) - 2, all.size() - *lowest, 0};
        }
        REQUIRE(draw.byes.size() + 2 * draw.pairs.size() == all.size());
        for (const auto& [one, another] : draw.pairs) {
            REQUIRE(std::ranges::count(all[one].met, another) == 0);
            std::get<2>(merit) += squared_gap(all[one], all[another]);
        }
        REQUIRE(merit == best_by_brute_force(all, 0, odd));
    }
}

TEST_CASE("a large Swiss pairs everybody, though each has met all their neighbours") {
    std::vector<Contender> all;
    for (std::size_t number = 0; number < 301; ++number) {
        all.push_back({number, number});
        for (std::size_t near = number - std::min<std::size_t>(number, 14); near <= number + 14; ++near) {
            all.back().met.push_back(near);
        }
    }
    const Draw draw = draw_swiss(all, 1);
    CHECK(draw.pairs.size() == 150);
    CHECK(draw.byes == std::vector<std::size_t>{300});
}

TEST_CASE("when the rounds allow everyone to meet, everyone does, and all have the same number of byes") {
    const std::size_t count = GENERATE(range(2U, 31U));
    const int rounds = static_cast<int>(count - 1 + count % 2) + GENERATE(0, 2);
    for (std::uint64_t seed = 0; seed < (count <= 10 ? 100 : 2); ++seed) {
        game::Random random(seed);
        for (const Contender& each : play_rounds(random_field(count, 0, 0, random), rounds, random)) {
            CAPTURE(count, rounds, seed);
            REQUIRE(each.met.size() == count - 1);
            REQUIRE(each.byes == static_cast<int>(count % 2));
        }
    }
}

TEST_CASE("after any earlier rounds, a small Swiss lets everyone meet if that can still be done") {
    game::Random random(1961);
    int possible = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const auto all = random_field(3 + random.below(5), random.between(20, 80), 30, random);
        const int rounds = random.between(1, 5);
        if (can_all_meet(all, rounds, std::vector<unsigned>(all.size()))) {
            ++possible;
            for (const Contender& each : play_rounds(all, rounds, random)) {
                REQUIRE(each.met.size() == all.size() - 1);
            }
        }
    }
    CHECK(possible > 300);
}

TEST_CASE("an arena prefers a new opponent who is a little further off in rank") {
    const std::vector<Contender> four{{.number = 0, .met = {1, 9}},
                                      {.number = 1, .place = 1, .met = {0, 8}},
                                      {.number = 2, .place = 2},
                                      {.number = 3, .place = 3}};
    CHECK(draw_arena(four, true).pairs.front().second != 1);
}

TEST_CASE("an arena keeps last opponents apart until they have waited, and leaves out whoever has waited least") {
    using namespace std::chrono_literals;
    const std::vector<Contender> two{{.number = 0, .met = {1}}, {.number = 1, .place = 1, .met = {0}}};
    CHECK(draw_arena(two, false).pairs.empty());
    CHECK(draw_arena(two, true).pairs.size() == 1);
    CHECK(draw_arena({{.number = 0, .met = {1}, .waited = 30s}, {.number = 1, .place = 1, .met = {0}, .waited = 30s}},
                     false)
              .pairs.size() == 1);
    CHECK(draw_arena({{.number = 0, .waited = 3s}, {.number = 1, .place = 1}, {.number = 2, .place = 9, .waited = 3s}},
                     true)
              .pairs == game::Pairs{{0, 2}});
}

TEST_CASE("the CSV export quotes names and keeps them from being read as formulas") {
    protocol::Standings standings;
    for (const char* name : {"=1+1", "Zoë \"Z\", Jr", "a;@b", "Anne-Marie"}) {
        standings.players.push_back({{"p", name}});
    }
    const std::string csv = protocol::to_csv(standings);
    CHECK(csv.starts_with("\xEF\xBB\xBFrank,name,"));
    for (const char* cell : {R"(,"'=1+1",)", R"(,"Zoë ""Z"", Jr",)", R"(,"a;'@b",)", R"(,"Anne-Marie",)"}) {
        CHECK(csv.find(cell) != std::string::npos);
    }
}

}  // namespace marienbad::core
