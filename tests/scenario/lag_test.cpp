// Network delay, which is refunded to a player's clock up to a quota.

#include <array>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// Ben's line has this round trip, which the server has had the chance to measure.
std::pair<Actor&, Actor&> start_lagging(Scene& scene, core::Millis lag) {
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    scene->lags[ben.connection] = lag;
    ada.request(ask::Create{.rules = {.rows = {99}}, .first = {0}, .clock = protocol::TimeControl{60'000, 0}});
    ben.request(ask::Join{{ada.room}});
    scene->pass(lag);
    return {ada, ben};
}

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

TEST_CASE("a slow line is not charged, and thinking is") {
    Scene scene;
    CHECK(cost_of_ten_moves(scene, 300ms, 300ms) == 0);
    CHECK(cost_of_ten_moves(scene, 300ms, 1300ms) == 10'000);
    CHECK(cost_of_ten_moves(scene, 0ms, 300ms) == 3000);
}

TEST_CASE("holding pongs back gains only the quota") {
    Scene scene;
    // Each move earns 150 ms and 0.4% of a minute. Three gains to start with, and nine more by the tenth move.
    CHECK(cost_of_ten_moves(scene, 4s, 5s) == 50'000 - 12 * 390);
}

TEST_CASE("the flag waits for a move that is in flight, and both players see the poor line") {
    Scene scene;
    auto [ada, ben] = start_lagging(scene, 300ms);
    ada.move(0, 1);
    scene->pass(60'299ms);
    CHECK(ada.last<protocol::Presence>().lag_ms.value() ==
          std::array<std::optional<std::int64_t>, 2>{std::nullopt, 300});
    if (GENERATE(true, false)) {
        CHECK(ben.move(0, 1) == "ok");
    } else {
        scene->pass(1ms);
        CHECK(ada.state().result.value().reason == protocol::EndReason::timeout);
    }
}

}  // namespace marienbad::test
