// Players who are away from their game, and when their opponent may claim it.

#include <array>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

constexpr protocol::Result aborted{std::nullopt, protocol::EndReason::aborted};

/// Ada hosts a timed game in which her opponent will move first.
Actor& host_timed(Scene& scene) {
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{.first = {1}, .clock = protocol::TimeControl{15'000}});
    return ada;
}

/// Ada hosts a timed game and disconnects. Five minutes later Ben joins, which starts it.
std::pair<Actor&, Actor&> start_without_host(Scene& scene) {
    Actor& ada = host_timed(scene);
    ada.disconnect();
    scene->pass(5min);
    Actor& ben = scene.guest("Ben");
    ben.request(ask::Join{{ada.room}});
    return {ada, ben};
}

/// Ada hosts a public timed game, and has been on another screen for 20 minutes. Ben has not joined yet.
struct HostOnAnotherScreen {
    HostOnAnotherScreen() {
        ada.request(ask::Create{.is_public = true, .first = {1}, .clock = protocol::TimeControl{15'000}});
        ada.request(ask::Watch{{ada.room}, true});
        scene->pass(20min);
    }
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
};

}  // namespace

TEST_CASE("a player's absence is counted from the start of the game") {
    Scene scene;
    auto [ada, ben] = start_without_host(scene);
    CHECK(ben.last<protocol::Presence>().claim_in_ms.value()[0] == 60'000);
    scene->pass(59s);
    CHECK(ben.act<ask::Claim>() == "too_early");
    scene->pass(1s);
    CHECK(ben.act<ask::Claim>() == "ok");
}

TEST_CASE("a claim against a player who never saw the game aborts it") {
    Scene scene;
    auto [ada, ben] = start_without_host(scene);
    scene->pass(1min);
    ben.act<ask::Claim>();
    CHECK(ben.state().result == aborted);
    CHECK(scene.again(ada).get<protocol::Profile>(ask::Profile{}).losses == 0);
}

TEST_CASE("presence says that a claim would abort the game, until the absent player has seen it") {
    Scene scene;
    Actor& ada = host_timed(scene);
    ada.request(ask::Watch{{ada.room}, true});
    Actor& ben = scene.guest("Ben");
    ben.request(ask::Join{{ada.room}});
    ben.move(3, 1);
    scene->pass(1s);
    CHECK(ben.last<protocol::Presence>().claim_aborts == std::array{true, false});
    CHECK(ben.get<protocol::Error>(ask::Claim{{ben.room}}).message.find("abort the game") != std::string::npos);
    scene.again(ada).disconnect();
    scene->pass(1s);
    CHECK(ben.last<protocol::Presence>().claim_in_ms);
    CHECK_FALSE(ben.last<protocol::Presence>().claim_aborts);
}

TEST_CASE_METHOD(HostOnAnotherScreen, "a room stays listed while its host is on another screen") {
    CHECK(ben.get<protocol::Rooms>(ask::List{}).rooms.size() == 1);
}

TEST_CASE_METHOD(HostOnAnotherScreen, "a host on another screen is shown as offline") {
    ben.request(ask::Join{{ada.room}});
    CHECK_FALSE(ben.last<protocol::Presence>().online[0]);
}

TEST_CASE_METHOD(HostOnAnotherScreen, "a host on another screen is notified when the game starts") {
    ben.request(ask::Join{{ada.room}});
    CHECK(ada.last<protocol::Notice>().room == ada.room);
    CHECK(ada.last<protocol::Notice>().from.value().name == "Ben");
    CHECK(ben.all<protocol::Notice>().empty());
}

TEST_CASE_METHOD(HostOnAnotherScreen, "a host on another screen loses on time only if they have seen the game") {
    ben.request(ask::Join{{ada.room}});
    const bool came = GENERATE(true, false);
    ada.request(ask::Watch{{ada.room}, !came});
    ada.request(ask::Watch{{ada.room}, true});
    ben.move(0, 1);
    if (GENERATE(true, false)) {
        scene->crash(1s);
    }
    scene->pass(45s);
    CHECK(scene.again(ben).state().result == (came ? protocol::Result{1, protocol::EndReason::timeout} : aborted));
}

TEST_CASE("a player whose connection is open but answers no ping counts as absent") {
    Scene scene;
    Actor& ada = host_timed(scene);
    const bool asleep = GENERATE(true, false);
    if (asleep) {
        scene->asleep.insert(ada.connection);
    }
    scene->pass(10s);
    Actor& ben = scene.guest("Ben");
    ben.request(ask::Join{{ada.room}});
    ben.move(0, 1);
    scene->pass(15s);
    CHECK(ben.last<protocol::Presence>().online[0] == !asleep);
    CHECK(ben.state().result == (asleep ? aborted : protocol::Result{1, protocol::EndReason::timeout}));
}

TEST_CASE("presence distinguishes a player who left from one whose connection dropped") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    REQUIRE(ben.act<ask::Leave>() == "ok");
    scene->pass(1s);
    CHECK(ada.last<protocol::Presence>().left == std::array{false, true});
    scene.again(ben).disconnect();
    scene->pass(1s);
    CHECK_FALSE(ada.last<protocol::Presence>().online[1]);
    CHECK_FALSE(ada.last<protocol::Presence>().left);
}

TEST_CASE("a player is online until their last connection leaves the room") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& twin = scene.again(ada);
    CHECK(twin.welcome.rooms == std::vector{ada.room});
    ada.disconnect();
    scene->pass(1s);
    CHECK(ben.last<protocol::Presence>().online == std::array{true, true});
    CHECK(twin.act<ask::Leave>() == "ok");
    scene->pass(1s);
    CHECK(ben.last<protocol::Presence>().online == std::array{false, true});
}

TEST_CASE("leaving the room does not end the game") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.act<ask::Leave>();
    scene->pass(1s);
    CHECK(ben.state().status == protocol::Status::playing);
}

TEST_CASE("a connection that has left the room cannot move") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.act<ask::Leave>();
    CHECK(ada.move(0, 1) == "not_seated");
}

TEST_CASE("a win can be claimed once the opponent has been gone long enough") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    CHECK(ada.outcome(ask::Claim{{ada.room}}) == "too_early");
    ben.disconnect();
    scene->pass(59s);
    CHECK(ada.last<protocol::Presence>().claim_in_ms.value()[1] == 59'600);
    CHECK(ada.outcome(ask::Claim{{ada.room}}) == "too_early");
    scene->pass(1s);
    CHECK(ada.outcome(ask::Claim{{ada.room}}) == "ok");
    CHECK(ada.state().result == protocol::Result{0, protocol::EndReason::abandoned});
}

TEST_CASE("a game in which nobody moves is aborted after 30 minutes") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    const Actor& cy = scene.spectator("Cy", ada);
    scene->pass(29min);
    CHECK_FALSE(cy.state().result);
    scene->pass(1min);
    CHECK(cy.state().result == aborted);
}

TEST_CASE("a game that both players have left is aborted after an hour") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    const Actor& cy = scene.spectator("Cy", ada);
    scene->pass(29min);
    ada.move(0, 1);
    ada.disconnect();
    ben.disconnect();
    scene->pass(59min);
    CHECK_FALSE(cy.state().result);
    scene->pass(1min);
    CHECK(cy.state().result == aborted);
}

}  // namespace marienbad::test
