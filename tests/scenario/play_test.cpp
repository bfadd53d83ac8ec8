// Moves, the end of a game, and requests that a game refuses.

#include <array>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

using Rows = std::vector<int>;

}  // namespace

TEST_CASE("a game is played, lost on the last item, and played again with the other starting") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.rules = {{1, 2}}});
    CHECK(ada.move(1, 2) == "ok");
    CHECK(ada.news() == "ok state");
    CHECK(ben.outcome(ask::Rematch{{ben.room}}) == "too_early");
    ben.move(0, 1);
    CHECK((ada.state().result == protocol::Result{0, protocol::EndReason::last_item}));
    ben.request(ask::Rematch{{ben.room}});
    CHECK(ada.state().rematch == std::array{false, true});
    ada.request(ask::Rematch{{ada.room}});
    CHECK(ben.state().game == 2);
    CHECK(ben.state().turn == 1);
    CHECK(ben.state().score == std::array{1, 0});
    CHECK(ben.state().rows == Rows{1, 2});
}

TEST_CASE("refusals come in the order of the protocol's table, and change nothing") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.rules = {.max_take = 3}});
    Actor& cy = scene.guest("Cy");
    CHECK(cy.outcome(ask::Move{"ZZZZZZZZ", 0, 1}) == "no_such_room");
    CHECK(cy.outcome(ask::Say{ada.room, "hi"}) == "not_seated");
    CHECK(cy.outcome(ask::Join{{ada.room}}) == "room_full");
    cy.request(ask::Watch{{ada.room}});
    CHECK(cy.outcome(ask::Move{ada.room, 9, 9, 5, 5}) == "not_seated");
    CHECK(ben.outcome(ask::Move{ada.room, 9, 9, 1, -1}) == "stale_move");
    CHECK(ben.move(9, 9) == "not_your_turn");
    for (const auto& [row, take] : {std::pair{4, 1}, {-1, 1}, {0, 0}, {0, 2}, {3, 4}, {256, 1}, {0, 257}}) {
        CHECK(ada.move(row, take) == "illegal_move");
    }
    CHECK(cy.state().version == 2);
    ada.request(ask::Resign{{ada.room}});
    CHECK(ben.move(9, 9) == "not_playing");
}

TEST_CASE("a move sent twice is played once, and one for an old board is stale") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    const ask::Move move{ada.room, 3, 2, 1, 0};
    Actor& twin = scene.again(ada);
    twin.post(move);
    CHECK(ada.outcome(move) == "ok");
    CHECK(ben.state().rows == Rows{1, 3, 5, 5});
    CHECK(ben.outcome(move) == "stale_move");
    ben.move(3, 1);
    CHECK(ada.outcome(ask::Move{ada.room, 3, 1, 1, 0}) == "stale_move");
    ben.request(ask::Resign{{ben.room}});
    CHECK(ada.outcome(move) == "ok");
    CHECK(twin.state().ply == 2);
}

}  // namespace marienbad::test
