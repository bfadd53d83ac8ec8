// The game clock.

#include <array>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

using Remaining = std::array<std::int64_t, 2>;

/// Each player has ten seconds, and gains one with each move. Ada has made the first move, after thinking for 20 s.
struct RunningClock {
    RunningClock() {
        scene->pass(20s);
        ada.move(3, 1);
    }
    Scene scene;
    std::pair<Actor&, Actor&> players = scene.start_game({.clock = protocol::TimeControl{10'000, 1000}});
    Actor& ada = players.first;
    Actor& ben = players.second;
};

}  // namespace

TEST_CASE_METHOD(RunningClock, "the clocks start after the first move") {
    scene->pass(3s);
    CHECK(scene.again(ada).state().clock.value().remaining_ms == Remaining{10'000, 7000});
}

TEST_CASE_METHOD(RunningClock, "a move adds the increment to the mover's clock") {
    scene->pass(3s);
    ben.move(3, 1);
    CHECK(ada.state().clock.value().remaining_ms == Remaining{10'000, 8000});
}

TEST_CASE_METHOD(RunningClock, "setting the system's clock does not affect a game's clock") {
    scene->now().wall += GENERATE(1h, -1h);
    scene->pass(3s);
    CHECK(scene.again(ada).state().clock.value().remaining_ms == Remaining{10'000, 7000});
    ben.move(3, 1);
    CHECK(ada.state().clock.value().remaining_ms == Remaining{10'000, 8000});
}

TEST_CASE_METHOD(RunningClock, "a player loses at the moment that their clock reaches zero") {
    scene->now().wall += GENERATE(0h, 1h, -1h);
    scene->pass(3s);
    ben.move(3, 1);
    scene->pass(9999ms);
    CHECK_FALSE(ada.state().result);
    scene->pass(1ms);
    CHECK(ada.state().result == protocol::Result{1, protocol::EndReason::timeout});
    CHECK(ada.state().clock.value().remaining_ms == Remaining{0, 8000});
}

TEST_CASE_METHOD(RunningClock, "a late move loses on time, even if the server's timer has not fired yet") {
    scene->jump(10'001ms);
    CHECK(ben.move(3, 1) == "not_playing");
    CHECK(ada.state().result == protocol::Result{0, protocol::EndReason::timeout});
}

TEST_CASE("giving time to the opponent delays their timeout by 15 seconds") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{10'000, 0}});
    ada.move(3, 1);
    scene->pass(9s);
    CHECK(ada.act<ask::GiveTime>() == "ok");
    scene->pass(15'999ms);
    CHECK_FALSE(ada.state().result);
    scene->pass(1ms);
    CHECK(ada.state().result.value().reason == protocol::EndReason::timeout);
}

TEST_CASE("time cannot be given in a game that has no clock") {
    Scene scene;
    CHECK(scene.start_game().first.act<ask::GiveTime>() == "not_allowed");
}

}  // namespace marienbad::test
