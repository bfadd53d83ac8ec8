// Nobody loses a game that they never saw, or to a server that was not running.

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

TEST_CASE("an offer of a rematch lapses when its maker leaves") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Resign{{ada.room}});
    ada.request(ask::Rematch{{ada.room}});
    ada.request(GENERATE(true, false) ? protocol::Request{ask::Leave{{ada.room}}} : ask::Watch{{ada.room}, true});
    CHECK_FALSE(ben.state().rematch[0]);
    ben.request(ask::Rematch{{ben.room}});
    CHECK(ben.state().game == 1);
}

TEST_CASE("time in which the server did not run is charged to nobody") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{3000}});
    ada.move(3, 1);
    scene->pass(100ms);
    scene->jump(5s);
    scene->hub().discount(5s);
    CHECK(ben.move(3, 1) == "ok");
    CHECK(ben.state().clock.value().remaining_ms[1] == 2900);
}

TEST_CASE("after a restart the clock waits for whichever player is not back yet") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{3000}});
    ada.move(3, 1);
    scene->crash(1s);
    Actor& ben_again = scene.again(ben);
    ben_again.move(3, 1);
    scene->pass(20s);
    CHECK(scene.again(ada).move(3, 1) == "ok");
}

TEST_CASE("deleting an identity ends its games, and nobody can offer it a rematch") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    const std::string invitation = ada.get<protocol::Joined>(ask::Create{}).room;
    ada.request(ask::DeleteIdentity{});
    CHECK((ben.state().result == protocol::Result{1, protocol::EndReason::abandoned}));
    CHECK_FALSE(ben.state().can_rematch);
    CHECK(ben.outcome(ask::Rematch{{ben.room}}) == "not_allowed");
    CHECK(ben.outcome(ask::Join{{invitation}}) == "no_such_room");
}

TEST_CASE("a room that cannot be read is set aside, and stops nothing else") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Resign{{ada.room}});
    const std::string spoilt = ada.room;
    scene.database().run("UPDATE rooms SET state = x'01ff'");
    scene.database().run("UPDATE games SET state = x'02'");
    ada.request(ask::Create{});
    CHECK(scene.again(ada).welcome.rooms == std::vector{ada.room});
    scene->crash(1s);
    Actor& back = scene.again(ada);
    CHECK(back.get<protocol::History>(ask::History{}).games.empty());
    CHECK(back.outcome(ask::Watch{{spoilt}}) == "no_such_room");
    CHECK(scene.database().number("SELECT count(*) FROM damaged_rooms WHERE state = x'01ff'") == 1);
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

}  // namespace marienbad::test
