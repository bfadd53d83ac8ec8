// Players who are away from their game, and when their opponent may claim it.

#include <array>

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

}  // namespace

TEST_CASE("absence counts from the start of the game, and a claim against someone who never saw it aborts it") {
    Scene scene;
    Actor& ada = host_timed(scene);
    ada.disconnect();
    scene->pass(5min);
    Actor& ben = scene.guest("Ben");
    ben.request(ask::Join{{ada.room}});
    CHECK(ben.last<protocol::Presence>().claim_in_ms.value()[0] == 60'000);
    scene->pass(59s);
    CHECK(ben.outcome(ask::Claim{{ben.room}}) == "too_early");
    scene->pass(1s);
    CHECK(ben.outcome(ask::Claim{{ben.room}}) == "ok");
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
    if (GENERATE(true, false)) {
        ada.move(3, 1);
    } else {
        scene.again(ada).disconnect();
    }
    scene->pass(1s);
    CHECK(ben.last<protocol::Presence>().claim_in_ms);
    CHECK_FALSE(ben.last<protocol::Presence>().claim_aborts);
}

TEST_CASE("a host on another screen is away, is told of the start, and loses only a game that they came to") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{.is_public = true, .first = {1}, .clock = protocol::TimeControl{15'000}});
    ada.request(ask::Watch{{ada.room}, true});
    scene->pass(20min);
    Actor& ben = scene.guest("Ben");
    CHECK(ben.get<protocol::Rooms>(ask::List{}).rooms.size() == 1);
    ben.request(ask::Join{{ada.room}});
    CHECK_FALSE(ben.last<protocol::Presence>().online[0]);
    CHECK(ada.last<protocol::Notice>().room == ada.room);
    CHECK(ada.last<protocol::Notice>().from.value().name == "Ben");
    CHECK(ben.all<protocol::Notice>().empty());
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

TEST_CASE("a phone that has gone to sleep is still connected, and has not seen the game") {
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

TEST_CASE("someone who quits is told apart from someone whose connection dropped") {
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

TEST_CASE("a player is online while one connection remains") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& twin = scene.again(ada);
    CHECK(twin.welcome.rooms == std::vector{ada.room});
    ada.disconnect();
    scene->pass(1s);
    CHECK(ben.last<protocol::Presence>().online == std::array{true, true});
    CHECK(twin.outcome(ask::Leave{{twin.room}}) == "ok");
    scene->pass(1s);
    CHECK(ben.last<protocol::Presence>().online == std::array{false, true});
    CHECK(ben.state().status == protocol::Status::playing);
    CHECK(twin.move(0, 1) == "not_seated");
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
    CHECK((ada.state().result == protocol::Result{0, protocol::EndReason::abandoned}));
}

TEST_CASE("a game in which nobody moves is aborted, and so is one that both have left") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& cy = scene.guest("Cy");
    cy.request(ask::Watch{{ada.room}});
    scene->pass(29min);
    if (GENERATE(true, false)) {
        ada.move(0, 1);
        ada.disconnect();
        ben.disconnect();
        scene->pass(59min);
    }
    CHECK_FALSE(cy.state().result);
    scene->pass(1min);
    CHECK((cy.state().result == protocol::Result{std::nullopt, protocol::EndReason::aborted}));
}

}  // namespace marienbad::test
