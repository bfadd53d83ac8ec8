// The game clock.

#include <array>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

using Remaining = std::array<std::int64_t, 2>;

}  // namespace

TEST_CASE("clocks start after the first move, gain their increment, and ignore the wall clock") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{10'000, 1000}});
    scene->pass(20s);
    ada.move(3, 1);
    scene->now().wall += GENERATE(1h, -1h);
    scene->pass(3s);
    CHECK(scene.again(ada).state().clock.value().remaining_ms == Remaining{10'000, 7000});
    ben.move(3, 1);
    CHECK(ada.state().clock.value().remaining_ms == Remaining{10'000, 8000});
    scene->pass(9999ms);
    CHECK_FALSE(ada.state().result);
    scene->pass(1ms);
    CHECK((ada.state().result == protocol::Result{1, protocol::EndReason::timeout}));
    CHECK(ada.state().clock.value().remaining_ms == Remaining{0, 8000});
}

TEST_CASE("a move that arrives after the flag, before the timer has fired, loses on time") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{10'000, 1000}});
    ada.move(3, 1);
    scene->jump(10'001ms);
    CHECK(ben.move(3, 1) == "not_playing");
    CHECK((ada.state().result == protocol::Result{0, protocol::EndReason::timeout}));
}

TEST_CASE("time that is given puts the flag off") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{10'000, 0}});
    ada.move(3, 1);
    scene->pass(9s);
    CHECK(ada.act<ask::GiveTime>() == "ok");
    scene->pass(15'999ms);
    CHECK_FALSE(ada.state().result);
    scene->pass(1ms);
    CHECK(ada.state().result.value().reason == protocol::EndReason::timeout);
    CHECK(scene.start_game().first.act<ask::GiveTime>() == "not_allowed");
}

}  // namespace marienbad::test
