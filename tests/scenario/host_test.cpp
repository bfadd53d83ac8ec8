// What the host of an ordinary room can do.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("a host can remove someone for good, but not an opponent in mid-game") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    CHECK(ben.outcome(ask::Remove{ada.room, ada.welcome.player.id}) == "not_allowed");
    CHECK(ada.outcome(ask::Remove{ada.room, ben.welcome.player.id}) == "not_allowed");
    ada.request(ask::Resign{{ada.room}});
    CHECK(ada.outcome(ask::Remove{ada.room, ben.welcome.player.id}) == "ok");
    CHECK(ben.last<protocol::Closed>().reason == protocol::CloseReason::removed);
    CHECK(ada.state().status == protocol::Status::waiting);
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
