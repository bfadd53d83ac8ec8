// Games go on after the server restarts or stalls, and no clock is charged for the gap.

#include <array>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

using Remaining = std::array<std::int64_t, 2>;

/// The server was down for two hours while it was Ben's turn. Only Ada has reconnected.
struct RestartOnBensTurn {
    RestartOnBensTurn() {
        ada.move(3, 1);
        scene->crash(2h);
        ada_again = &scene.again(ada);
    }
    void check_that_ben_times_out_in_ten_seconds() {
        scene->pass(9999ms);
        CHECK_FALSE(ada_again->state().result);
        scene->pass(1ms);
        CHECK(ada_again->state().result == protocol::Result{0, protocol::EndReason::timeout});
    }
    Scene scene;
    std::pair<Actor&, Actor&> players = scene.start_game({.clock = protocol::TimeControl{10'000, 1000}});
    Actor& ada = players.first;
    Actor& ben = players.second;
    Actor* ada_again = nullptr;
};

}  // namespace

TEST_CASE("time during which the server was stalled is taken from no clock") {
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

TEST_CASE_METHOD(RestartOnBensTurn, "a restart does not change a room's version") {
    CHECK(ada_again->state().version == ada.state().version);
}

TEST_CASE_METHOD(RestartOnBensTurn, "downtime does not count as absence for a claim") {
    scene->pass(25s);
    CHECK(ada_again->act<ask::Claim>() == "too_early");
}

TEST_CASE_METHOD(RestartOnBensTurn, "after a restart the clock resumes when the player to move reconnects") {
    scene->pass(25s);
    CHECK(scene.again(ben).state().clock.value().remaining_ms == Remaining{10'000, 10'000});
    CHECK(ada_again->last<protocol::ClockResumed>().clock.paused_ms == 0);
    check_that_ben_times_out_in_ten_seconds();
}

TEST_CASE_METHOD(RestartOnBensTurn, "after a restart the clock waits at most 30 seconds for the player to move") {
    scene->pass(30s);
    check_that_ben_times_out_in_ten_seconds();
}

TEST_CASE("a bot whose turn it was moves after a restart") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{.bot = protocol::BotLevel::easy, .first = {0}});
    ada.move(3, 1);
    scene->crash(1s);
    scene->pass(1s);
    CHECK(scene.again(ada).state().ply == 2);
}

}  // namespace marienbad::test
