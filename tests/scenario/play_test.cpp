// Moves, the end of a game, and requests that a game refuses.

#include <array>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

using Rows = std::vector<int>;

/// Ada and Ben have just started a game, and Cy is online but not in the room.
struct GameAndOutsider {
    Scene scene;
    std::pair<Actor&, Actor&> players = scene.start_game({.rules = {.max_take = 3}});
    Actor& ada = players.first;
    Actor& ben = players.second;
    Actor& cy = scene.guest("Cy");
};

}  // namespace

TEST_CASE("a move is answered before the new state is sent") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    CHECK(ada.move(1, 2) == "ok");
    CHECK(ada.news() == "ok state");
}

TEST_CASE("the player who takes the last item loses") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.rules = {{1, 2}}});
    ada.move(1, 2);
    ben.move(0, 1);
    CHECK(ada.state().result == protocol::Result{0, protocol::EndReason::last_item});
}

TEST_CASE("a rematch cannot be offered during a game") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.move(1, 2);
    CHECK(ben.act<ask::Rematch>() == "too_early");
}

TEST_CASE("a rematch that both players ask for is started by the other player") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.rules = {{1, 2}}});
    ada.move(1, 2);
    ben.move(0, 1);
    ben.act<ask::Rematch>();
    CHECK(ada.state().rematch == std::array{false, true});
    ada.act<ask::Rematch>();
    CHECK(ben.state().game == 2);
    CHECK(ben.state().turn == 1);
    CHECK(ben.state().score == std::array{1, 0});
    CHECK(ben.state().rows == Rows{1, 2});
}

TEST_CASE_METHOD(GameAndOutsider, "someone outside a room cannot chat in it") {
    CHECK(cy.outcome(ask::Say{ada.room, "hi"}) == "not_seated");
}

TEST_CASE_METHOD(GameAndOutsider, "a third player cannot join a game") {
    CHECK(cy.outcome(ask::Join{{ada.room}}) == "room_full");
    CHECK(ada.state().version == 2);
}

TEST_CASE_METHOD(GameAndOutsider, "a move with several faults gets the error that the protocol lists first") {
    CHECK(cy.outcome(ask::Move{"ZZZZZZZZ", 0, 1}) == "no_such_room");
    cy.request(ask::Watch{{ada.room}});
    CHECK(cy.outcome(ask::Move{ada.room, 9, 9, 5, 5}) == "not_seated");
    CHECK(ben.outcome(ask::Move{ada.room, 9, 9, 1, -1}) == "stale_move");
    CHECK(ben.move(9, 9) == "not_your_turn");
    CHECK(cy.state().version == 2);
    ada.act<ask::Resign>();
    CHECK(ben.move(9, 9) == "not_playing");
}

TEST_CASE_METHOD(GameAndOutsider, "an illegal move is refused without changing the room") {
    for (const auto& [row, take] : {std::pair{4, 1}, {-1, 1}, {0, 0}, {0, 2}, {3, 4}, {256, 1}, {0, 257}}) {
        CHECK(ada.move(row, take) == "illegal_move");
    }
    CHECK(ben.state().version == 2);
}

TEST_CASE("a move that is sent twice is played once") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    const ask::Move move{ada.room, 3, 2, 1, 0};
    Actor& twin = scene.again(ada);
    twin.post(move);
    CHECK(ada.outcome(move) == "ok");
    CHECK(ben.state().rows == Rows{1, 3, 5, 5});
    ben.move(3, 1);
    ben.act<ask::Resign>();
    CHECK(ada.outcome(move) == "ok");
    CHECK(twin.state().ply == 2);
}

TEST_CASE("a new move for an earlier position is refused as stale") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    const ask::Move move{ada.room, 3, 2, 1, 0};
    ada.request(move);
    CHECK(ben.outcome(move) == "stale_move");
    ben.move(3, 1);
    CHECK(ada.outcome(ask::Move{ada.room, 3, 1, 1, 0}) == "stale_move");
}

}  // namespace marienbad::test
