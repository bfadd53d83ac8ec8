// Games go on after the server restarts or stalls, and no clock is charged for the gap.

#include <array>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

using Remaining = std::array<std::int64_t, 2>;

}  // namespace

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

TEST_CASE("downtime is charged to nobody, and the clock waits for the mover to come back") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{10'000, 1000}});
    ada.move(3, 1);
    scene->crash(2h);
    Actor& ada_again = scene.again(ada);
    CHECK(ada_again.state().version == ada.state().version);
    scene->pass(25s);
    CHECK(ada_again.outcome(ask::Claim{{ada.room}}) == "too_early");
    if (GENERATE(true, false)) {
        CHECK(scene.again(ben).state().clock.value().remaining_ms == Remaining{10'000, 10'000});
        CHECK(ada_again.last<protocol::ClockResumed>().clock.paused_ms == 0);
    } else {
        scene->pass(5s);
    }
    scene->pass(9999ms);
    CHECK_FALSE(ada_again.state().result);
    scene->pass(1ms);
    CHECK((ada_again.state().result == protocol::Result{0, protocol::EndReason::timeout}));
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
