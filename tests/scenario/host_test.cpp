// What the host of an ordinary room can do.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("only the host can remove someone from a room") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    CHECK(ben.outcome(ask::Remove{ada.room, ada.id()}) == "not_allowed");
}

TEST_CASE("a host cannot remove their opponent during a game") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    CHECK(ada.outcome(ask::Remove{ada.room, ben.id()}) == "not_allowed");
}

TEST_CASE("removing the opponent after a game frees their seat") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.act<ask::Resign>();
    CHECK(ada.outcome(ask::Remove{ada.room, ben.id()}) == "ok");
    CHECK(ben.last<protocol::Closed>().reason == protocol::CloseReason::removed);
    CHECK(ada.state().status == protocol::Status::waiting);
}

TEST_CASE("a removed player is kept out of the room") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.act<ask::Resign>();
    ada.request(ask::Remove{ada.room, ben.id()});
    CHECK(ben.outcome(ask::Say{ada.room, "hi"}) == "not_seated");
    CHECK(ben.outcome(ask::Join{{ada.room}}) == "not_allowed");
}

TEST_CASE("a host who leaves a waiting room closes it") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& cy = scene.guest("Cy");
    ada.request(ask::Create{});
    cy.request(ask::Watch{{ada.room}});
    CHECK(ada.outcome(ask::Leave{{ada.room}}) == "ok");
    CHECK(cy.last<protocol::Closed>().reason == protocol::CloseReason::host_left);
    CHECK(scene->hub().rooms().size() == 0);
}

}  // namespace marienbad::test
