// Saying hello, and the order of answers on one connection.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("hello comes first, and once") {
    Scene scene;
    Actor& ada = scene.stranger();
    CHECK(ada.outcome(ask::Ping{}) == "pong");
    CHECK(ada.outcome(ask::Join{{"junk"}}) == "hello_required");
    CHECK(ada.outcome(ask::Hello{.token = "junk"}) == "bad_token");
    CHECK(ada.get<protocol::Welcome>(ask::Hello{}).player.name.starts_with("Guest "));
    CHECK(ada.outcome(ask::Hello{}) == "bad_request");
}

TEST_CASE("pipelined requests are answered in order, and reading pauses while they pile up") {
    Scene scene;
    Actor& ada = scene.stranger();
    ada.post(ask::Hello{});
    ada.post(ask::Create{});
    for (int count = 0; count < 8; ++count) {
        ada.post(ask::Ping{});
    }
    CHECK(scene->held.contains(ada.connection));
    scene->settle();
    CHECK(ada.news() == "welcome joined state presence pong pong pong pong pong pong pong pong");
    CHECK(scene->held.empty());
}

}  // namespace marienbad::test
