// The boards of the day, and the lessons that explain a mistake.

#include <algorithm>
#include <set>

#include "client-cli/screen/why_text.hpp"
#include "server/game/daily.hpp"
#include "server/game/solver.hpp"
#include "server/model/format/lesson.hpp"
#include "server/model/room.hpp"
#include "tests/support/catch.hpp"

namespace marienbad {

TEST_CASE("every board of the day is small, and can be won, but not by most moves") {
    game::Random random(1961);
    std::set<std::pair<game::LastItem, bool>> kinds;
    for (unsigned weekday = 0; weekday < 7; ++weekday) {
        std::set<std::vector<int>> boards;
        for (int draw = 0; draw < 500; ++draw) {
            const game::Rules rules = game::draw_daily_rules(std::chrono::weekday{weekday}, random);
            const std::size_t wins = game::winning_moves(rules, rules.start).size();
            REQUIRE(wins > 0);
            REQUIRE(3 * wins <= game::legal_moves(rules, rules.start).size());
            REQUIRE(rules.start.items() <= 35);
            boards.insert(rules.start.to_vector());
            kinds.emplace(rules.last, rules.max_take.has_value());
        }
        CHECK(boards.size() > 20);
    }
    CHECK(kinds.size() == 4);
}

TEST_CASE("a winning move is explained by the first lesson that covers what it leaves") {
    const auto lesson = [](const std::vector<int>& rows, game::Rules rules = {}) {
        return model::lesson_for_leaving(rules, game::Board(rows)).id;
    };
    CHECK(lesson({0, 2, 0, 2}) == "two-two");
    CHECK(lesson({5, 5}) == "equal-rows");
    CHECK(lesson({1, 1, 0, 1}) == "one-one");
    CHECK(lesson({1, 3, 1, 3}) == "two-pairs");
    CHECK(lesson({1, 3, 2}) == "one-two-three");
    CHECK(lesson({1, 5, 4}) == "one-four-five");
    CHECK(lesson({1, 3, 5, 7}) == "marienbad");
    CHECK(lesson({2, 4, 6}) == "binary");
    CHECK(lesson({1, 1}, {.last = game::LastItem::wins}) == "equal-rows");
    CHECK(lesson({2, 6}, {.max_take = 3}) == "two-two");
}

TEST_CASE("the reason for a winning move fits the rules that it was played under") {
    using client::render::reason;
    CHECK(reason({}, {"two-two", {0, 2, 0, 2}}) ==
          "That leaves 2-2. From two rows of two, you have a winning answer to every move.");
    CHECK(reason({.last = protocol::LastItem::wins}, {"binary", {0, 0}}) == "That takes the last stick.");
    CHECK(reason({.max_take = 3}, {"two-two", {2, 6}}).find("take 4 from a row together, so that plays like 2-2.") !=
          std::string::npos);
    CHECK(reason({.last = protocol::LastItem::wins, .max_take = 3}, {"binary", {4, 8}})
              .ends_with("so the last stick is yours."));
    CHECK(reason({}, {"a-later-lesson", {3, 3}}) == "That leaves 3-3.");
}

}  // namespace marienbad
