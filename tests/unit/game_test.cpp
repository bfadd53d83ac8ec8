#include <algorithm>
#include <map>
#include <set>

#include "server/game/bots.hpp"
#include "server/game/match.hpp"
#include "server/game/rating.hpp"
#include "server/game/solver.hpp"
#include "tests/support/catch.hpp"

namespace marienbad::game {
namespace {

/// Every board whose rows are no longer than those of `largest`, including the empty board.
std::vector<Board> boards_inside(const std::vector<int>& largest) {
    std::vector<Board> boards;
    std::vector<int> rows(largest.size(), 0);
    for (std::size_t carried = 0; carried < rows.size();) {
        boards.emplace_back(rows);
        for (carried = 0; carried < rows.size() && ++rows[carried] > largest[carried]; ++carried) {
            rows[carried] = 0;
        }
    }
    return boards;
}

std::set<std::vector<int>> lost_shapes(const Rules& rules, const std::vector<int>& largest, std::size_t fewest_rows) {
    std::set<std::vector<int>> shapes;
    for (const Board& board : boards_inside(largest)) {
        std::vector<int> shape = board.to_vector();
        std::erase(shape, 0);
        std::ranges::sort(shape);
        if (shape.size() >= fewest_rows && !mover_wins(rules, board)) {
            shapes.insert(shape);
        }
    }
    return shapes;
}

/// Whether the bot that moves first wins.
bool first_wins(BotLevel first, BotLevel second, const Rules& rules, Random& random) {
    Board board = rules.start;
    for (Seat mover = Seat::first;; mover = other(mover)) {
        board = board.after(choose_move(mover == Seat::first ? first : second, rules, board, random));
        if (board.items() == 0) {
            return winner_after_last_item(rules, mover) == Seat::first;
        }
    }
}

}  // namespace

TEST_CASE("the solver agrees with a search of the game tree") {
    const Rules rules{.last = GENERATE(LastItem::loses, LastItem::wins),
                      .max_take = GENERATE(as<std::optional<int>>{}, std::nullopt, 1, 2, 3, 4, 6)};
    std::map<std::vector<int>, bool> won;  // Each board is visited after all the boards that it can lead to.
    for (const Board& board : boards_inside({4, 5, 7, 9})) {
        std::vector<Move> wins = legal_moves(rules, board);
        std::erase_if(wins, [&](Move move) { return won.at(board.after(move).to_vector()); });
        won[board.to_vector()] = board.items() == 0 ? rules.last == LastItem::loses : !wins.empty();
        REQUIRE(mover_wins(rules, board) == won.at(board.to_vector()));
        REQUIRE(std::ranges::is_permutation(winning_moves(rules, board), wins));
    }
}

TEST_CASE("the lost positions inside 1-3-5-7 are as many as an exhaustive search finds") {
    const auto [last, cap, lost, start_is_won] =
        GENERATE(table<LastItem, int, int, bool>({{LastItem::loses, 99, 48, false},
                                                  {LastItem::loses, 2, 104, true},
                                                  {LastItem::loses, 3, 96, false},
                                                  {LastItem::wins, 99, 47, false},
                                                  {LastItem::wins, 2, 103, true},
                                                  {LastItem::wins, 3, 95, false}}));
    const Rules rules{.last = last, .max_take = cap};
    CHECK(std::ranges::count_if(boards_inside({1, 3, 5, 7}), [&](const Board& board) {
              return board.items() > 0 && !mover_wins(rules, board);
          }) == lost);
    CHECK(mover_wins(rules, rules.start) == start_is_won);
}

TEST_CASE("the solver finds the lost positions that the lessons teach, and matches published counts") {
    CHECK(lost_shapes({}, {1, 3, 5, 7}, 1) ==
          std::set<std::vector<int>>{{1},          {1, 1, 1},    {2, 2},       {3, 3},       {4, 4},
                                     {5, 5},       {1, 2, 3},    {1, 4, 5},    {2, 4, 6},    {2, 5, 7},
                                     {3, 4, 7},    {3, 5, 6},    {1, 1, 2, 2}, {1, 1, 3, 3}, {1, 1, 4, 4},
                                     {1, 1, 5, 5}, {1, 2, 4, 7}, {1, 2, 5, 6}, {1, 3, 4, 6}, {1, 3, 5, 7}});
    CHECK_FALSE(mover_wins({.max_take = 3}, {21}));
    const Rules normal{.last = LastItem::wins};
    CHECK(lost_shapes(normal, {15, 15, 15}, 3).size() == 35);  // Bouton, 1901.
    CHECK(lost_shapes({}, {15, 15, 15}, 3).size() == 36);
    int size = 0;
    for (const int lost : {1, 8, 21, 64, 89, 168, 301, 512}) {  // OEIS A241522.
        CHECK(std::ranges::count_if(boards_inside(std::vector(4, size++)),
                                    [&](const Board& board) { return !mover_wins(normal, board); }) == lost);
    }
}

TEST_CASE("the rules allow 212,100,984 games from 1-3-5-7") {
    std::map<std::vector<int>, std::int64_t> games;
    for (const Board& board : boards_inside({1, 3, 5, 7})) {
        std::int64_t count = board.items() == 0 ? 1 : 0;
        for (const Move move : legal_moves({}, board)) {
            count += games.at(board.after(move).to_vector());
        }
        games[board.to_vector()] = count;
    }
    CHECK(games.at({1, 3, 5, 7}) == 212'100'984);
}

TEST_CASE("in a round robin each bot beats those below it") {
    Random random(1961);
    constexpr int rounds = 1000;
    for (int strong = 1; strong < 4; ++strong) {
        for (int weak = 0; weak < strong; ++weak) {
            int wins = 0;
            for (int round = 0; round < rounds; ++round) {
                wins += first_wins(static_cast<BotLevel>(strong), static_cast<BotLevel>(weak), {}, random) ? 1 : 0;
                wins += first_wins(static_cast<BotLevel>(weak), static_cast<BotLevel>(strong), {}, random) ? 0 : 1;
            }
            CAPTURE(strong, weak);
            CHECK(wins > 2 * rounds * 55 / 100);
        }
    }
}

TEST_CASE("every bot plays legally under a cap, and the perfect one keeps a win or sets the most traps") {
    Random random(7);
    const Rules rules{.last = GENERATE(LastItem::loses, LastItem::wins), .max_take = GENERATE(2, 99)};
    const auto traps = [&](const Board& board) {
        return std::ranges::count_if(legal_moves(rules, board),
                                     [&](Move reply) { return mover_wins(rules, board.after(reply)); });
    };
    for (const Board& board : boards_inside({1, 3, 5, 7})) {
        if (board.items() == 0) {
            continue;
        }
        for (const BotLevel level : {BotLevel::easy, BotLevel::medium, BotLevel::hard}) {
            REQUIRE(std::ranges::count(legal_moves(rules, board), choose_move(level, rules, board, random)) == 1);
        }
        const Board left = board.after(choose_move(BotLevel::perfect, rules, board, random));
        if (mover_wins(rules, board)) {
            REQUIRE_FALSE(mover_wins(rules, left));
        } else {
            REQUIRE(std::ranges::all_of(legal_moves(rules, board),
                                        [&](Move move) { return traps(board.after(move)) <= traps(left); }));
        }
    }
}

TEST_CASE("bots vary their opening") {
    Random random(3);
    const auto level = GENERATE(BotLevel::easy, BotLevel::medium, BotLevel::hard, BotLevel::perfect);
    std::set<std::vector<int>> openings;
    for (int game = 0; game < 50; ++game) {
        openings.insert(Rules{}.start.after(choose_move(level, {}, Rules{}.start, random)).to_vector());
    }
    CHECK(openings.size() > 2);
}

TEST_CASE("Glicko-2 gives Glickman's worked example") {
    const std::vector<Encounter> period{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};
    const Rating after = rated({1500, 200, 0.06}, period);
    CHECK(after.value == Approx(1464.05).epsilon(0).margin(0.005));
    CHECK(after.deviation == Approx(151.52).epsilon(0).margin(0.005));
    CHECK(after.volatility == Approx(0.059996).epsilon(0).margin(0.0000005));
}

TEST_CASE("a large upset lowers a rating by the amount that Glicko-2 prescribes") {
    const Encounter upset{{900, 60}, 0};
    const Rating after = rated({2280, 60}, {&upset, 1});
    CHECK(after.value == Approx(2259).epsilon(0).margin(0.5));
    CHECK(after.volatility == Approx(0.06).epsilon(0).margin(0.0005));
}

TEST_CASE("rated boards are 4 to 6 rows of up to 15, and half are won by the starter") {
    Random random(11);
    int won = 0;
    for (int draw = 0; draw < 4000; ++draw) {
        const Rules rules = draw_match_rules(random);
        const auto rows = rules.start.rows();
        REQUIRE((rows.size() >= 4 && rows.size() <= 6 && std::ranges::min(rows) >= 1 && std::ranges::max(rows) <= 15));
        won += mover_wins(rules, rules.start) ? 1 : 0;
    }
    CHECK(won == Approx(2000).margin(120));
}

}  // namespace marienbad::game
