// Saying hello, and the order of answers on one connection.

#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// A new connection that has sent ten requests without waiting for an answer.
Actor& send_ten_requests(Scene& scene) {
    Actor& ada = scene.stranger();
    ada.post(ask::Hello{});
    ada.post(ask::Create{});
    for (int count = 0; count < 8; ++count) {
        ada.post(ask::Ping{});
    }
    return ada;
}

}  // namespace

TEST_CASE("only a ping is served before hello") {
    Scene scene;
    Actor& ada = scene.stranger();
    CHECK(ada.outcome(ask::Ping{}) == "pong");
    CHECK(ada.outcome(ask::Join{{"junk"}}) == "hello_required");
}

TEST_CASE("a connection whose token is refused can still say hello as a new guest") {
    Scene scene;
    Actor& ada = scene.stranger();
    CHECK(ada.outcome(ask::Hello{.token = "junk"}) == "bad_token");
    CHECK(ada.get<protocol::Welcome>(ask::Hello{}).player.name.starts_with("Guest "));
}

TEST_CASE("a second hello is refused") {
    Scene scene;
    CHECK(scene.guest("Ada").outcome(ask::Hello{}) == "bad_request");
}

TEST_CASE("a connection that never says hello is closed") {
    Scene scene;
    const Actor& silent = scene.stranger();
    scene.guest("Idle");
    scene->pass(1min);
    CHECK(scene->dismissed == std::set{silent.connection});
}

TEST_CASE("pipelined requests are answered in order") {
    Scene scene;
    Actor& ada = send_ten_requests(scene);
    scene->settle();
    CHECK(ada.news() == "welcome joined state presence pong pong pong pong pong pong pong pong");
}

TEST_CASE("the server stops reading from a connection while too many of its requests wait") {
    Scene scene;
    const Actor& ada = send_ten_requests(scene);
    CHECK(scene->held.contains(ada.connection));
    scene->settle();
    CHECK(scene->held.empty());
}

}  // namespace marienbad::test
