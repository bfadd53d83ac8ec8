// Network delay, which is refunded to a player's clock up to a quota.

#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// Starts a game in which Ben's connection has a round trip of `lag`, and waits until the server has measured it.
std::pair<Actor&, Actor&> start_lagging(Scene& scene, core::Millis lag) {
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    scene->lags[ben.connection] = lag;
    ada.request(ask::Create{.rules = {.rows = {99}}, .first = {0}, .clock = protocol::TimeControl{60'000, 0}});
    ben.request(ask::Join{{ada.room}});
    scene->pass(lag);
    return {ada, ben};
}

/// The milliseconds that Ben's clock loses when each of his moves reaches the server `each` after Ada's.
std::int64_t cost_of_ten_moves(Scene& scene, core::Millis lag, core::Millis each) {
    auto [ada, ben] = start_lagging(scene, lag);
    for (int move = 0; move < 10; ++move) {
        ada.move(0, 1);
        scene->pass(each);
        ben.move(0, 1);
    }
    return 60'000 - ada.state().clock.value().remaining_ms[1];
}

}  // namespace

TEST_CASE("network delay is not taken from a player's clock") {
    Scene scene;
    CHECK(cost_of_ten_moves(scene, 300ms, 300ms) == 0);
}

TEST_CASE("thinking time is taken from the clock, with or without network delay") {
    Scene scene;
    CHECK(cost_of_ten_moves(scene, 300ms, 1300ms) == 10'000);
    CHECK(cost_of_ten_moves(scene, 0ms, 300ms) == 3000);
}

TEST_CASE("a player who fakes lag by delaying pongs gains no more than the quota") {
    Scene scene;
    // The quota grows by 390 ms a move: 150 ms plus 0.4% of the minute on the clock. It starts with three moves' worth,
    // and has earned nine more by the tenth move.
    CHECK(cost_of_ten_moves(scene, 4s, 5s) == 50'000 - 12 * 390);
}

TEST_CASE("a timeout is delayed by the player's lag, so that a move on its way still counts") {
    Scene scene;
    auto [ada, ben] = start_lagging(scene, 300ms);
    ada.move(0, 1);
    scene->pass(60'299ms);
    if (GENERATE(true, false)) {
        CHECK(ben.move(0, 1) == "ok");
    } else {
        scene->pass(1ms);
        CHECK(ada.state().result.value().reason == protocol::EndReason::timeout);
    }
}

TEST_CASE("presence shows the lag of a player whose connection is slow") {
    Scene scene;
    auto [ada, ben] = start_lagging(scene, 300ms);
    ada.move(0, 1);
    scene->pass(1min);
    const auto lag_ms = ada.last<protocol::Presence>().lag_ms.value();
    CHECK_FALSE(lag_ms[0]);
    CHECK(lag_ms[1] == 300);
}

}  // namespace marienbad::test
