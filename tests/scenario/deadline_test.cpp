// Every limit other than the clock is announced before it applies, and named afterwards.

#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {

using protocol::DeadlineReason;

TEST_CASE("the limit on the first move is announced, and named when it aborts the game") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{600'000}});
    const protocol::Deadline deadline = ben.state().deadline.value();
    CHECK(deadline.seat == 0);
    CHECK(deadline.reason == DeadlineReason::first_move);
    CHECK(deadline.in_ms == 120'000);
    scene->pass(119s);
    CHECK(ada.state().missed == protocol::MissedDeadline{0, DeadlineReason::first_move});
    scene->crash(1s);
    CHECK(scene.again(ada).state().missed == protocol::MissedDeadline{0, DeadlineReason::first_move});
}

TEST_CASE("a game with a clock has no other deadline once it is under way") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{5000}});
    ada.move(0, 1);
    CHECK_FALSE(ben.state().deadline);
    scene->pass(5s);
    CHECK(ben.state().result.value().reason == protocol::EndReason::timeout);
    CHECK_FALSE(ben.state().missed);
}

TEST_CASE("a tournament announces its time for the first move") {
    Club club({.system = protocol::System::swiss, .rounds = 1}, 2);
    Actor& player = *club.entrants.front();
    const protocol::Deadline deadline = player.state().deadline.value();
    CHECK(deadline.reason == DeadlineReason::first_move);
    CHECK(deadline.in_ms == 60'000);
    club.scene->pass(60s);
    CHECK(player.state().missed == protocol::MissedDeadline{deadline.seat, DeadlineReason::first_move});
}

TEST_CASE("a table announces its limit for a move as soon as somebody waits") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.request(ask::Create{.bot = protocol::BotLevel::easy, .first = {0}, .play = false});
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Join{{host.room}});
    scene.spectator("Ben", host).act<ask::JoinWaitingList>();
    CHECK(ada.state().deadline.value().reason == DeadlineReason::others_wait);
    CHECK(ada.state().deadline.value().in_ms == 60'000);
    scene->pass(60s);
    CHECK(ada.state().missed == protocol::MissedDeadline{0, DeadlineReason::others_wait});
}

TEST_CASE("a player who looks at another page is told when the game can be claimed") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Watch{{ada.room}, true});
    scene->pass(400ms);
    const protocol::Deadline deadline = ada.last<protocol::Presence>().deadline.value();
    CHECK(deadline.seat == 0);
    CHECK(deadline.reason == DeadlineReason::absent);
    CHECK(deadline.in_ms == 59'600);
    scene->pass(1min);
    REQUIRE(ben.act<ask::Claim>() == "ok");
    CHECK(ada.state().missed == protocol::MissedDeadline{0, DeadlineReason::absent});
}

TEST_CASE("a player who moves is present, even if their client had said that they were away") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Watch{{ada.room}, true});
    scene->pass(50s);
    REQUIRE(ada.move(0, 1) == "ok");
    scene->pass(5min);
    CHECK(ben.last<protocol::Presence>().online == std::array{true, true});
    CHECK(ben.get<protocol::Error>(ask::Claim{{ben.room}}).reason == "opponent_present");
}

}  // namespace marienbad::test
