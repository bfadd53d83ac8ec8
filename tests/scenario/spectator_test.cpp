// What spectators see, and the tv, which picks a live game for them.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("a spectator gets the moves so far and each later one, and is not heard by players in a game") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.move(3, 2);
    Actor& cy = scene.guest("Cy");
    CHECK((cy.get<protocol::Joined>(ask::Watch{{ada.room}}).moves == std::vector<protocol::PlayedMove>{{0, 3, 2}}));
    scene.again(cy);
    ben.move(0, 1);
    CHECK(cy.state().ply == 2);
    scene->pass(1s);
    CHECK(ada.last<protocol::Presence>().spectators == 1);
    cy.request(ask::Say{cy.room, "take three"});
    ada.request(ask::Resign{{ada.room}});
    cy.request(ask::Say{cy.room, "well played"});
    CHECK(cy.all<protocol::Chat>().size() == 2);
    REQUIRE(ben.all<protocol::Chat>().size() == 1);
    CHECK(ben.last<protocol::Chat>().text == "well played");
}

TEST_CASE("the tv says when nothing is live, stays with a game to its end, and moves on") {
    Scene scene;
    Actor& viewer = scene.guest("Viewer");
    viewer.request(ask::Tv{});
    CHECK_FALSE(viewer.last<protocol::Featured>().game);
    scene.start_game();
    CHECK(viewer.room.empty());
    Actor& first = scene.start_game({.is_public = true}).first;
    Actor& second = scene.start_game({.is_public = true}).first;
    scene.spectator("Cy", second);
    scene.spectator("Di", second);
    scene->pass(10s);
    CHECK(viewer.room == first.room);
    first.act<ask::Resign>();
    scene->pass(2s);
    CHECK(viewer.state().result);
    scene->pass(3s);
    CHECK(viewer.room == second.room);
    CHECK(first.last<protocol::Presence>().spectators == 0);
}

TEST_CASE("who stands to win is for spectators who ask, and never during a rated match") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.move(0, 1);
    ben.move(3, 7);
    CHECK(ada.act<ask::Evaluate>() == "not_allowed");
    CHECK(scene.spectator("Cy", ada).get<protocol::Evaluation>(ask::Evaluate{{ada.room}}).favoured ==
          std::vector{1, 1, 0});

    ada.request(ask::Queue{true});
    ben.request(ask::Queue{true});
    Actor& di = scene.spectator("Di", ada);
    CHECK(di.act<ask::Evaluate>() == "not_allowed");
    ada.act<ask::Resign>();
    CHECK(di.act<ask::Evaluate>() == "not_allowed");
}

}  // namespace marienbad::test
