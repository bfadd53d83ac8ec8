// Slow lines, and games by days.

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

TEST_CASE("an invitation by days lasts as long, with its host gone") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    CHECK(ada.outcome(ask::Create{.clock = protocol::TimeControl{60'000, 0}, .days_per_move = 3}) == "bad_request");
    ada.request(ask::Create{.days_per_move = 3});
    ada.act<ask::Leave>();
    scene->pass(24h);
    scene->crash(24h);
    const bool in_time = GENERATE(true, false);
    scene->pass(in_time ? 23h : 25h);
    CHECK(scene.guest("Ben").outcome(ask::Join{{ada.room}}) == (in_time ? "joined" : "no_such_room"));
}

TEST_CASE("a move by days is due at a stored time, and nobody can claim before it") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.days_per_move = 2});
    Actor& phone = scene.stranger();
    phone.request(ask::Hello{.token = ben.welcome.token});
    ben.disconnect();
    ada.move(3, 1);
    CHECK(phone.last<protocol::Notice>().kind == protocol::NoticeKind::your_turn);
    scene->pass(30h);
    CHECK(ada.act<ask::Claim>() == "not_allowed");
    scene->crash(6h);
    Actor& back = scene.again(ada);
    CHECK(back.state().due_in_ms == core::Millis{12h}.count());
    CHECK_FALSE(back.state().clock);
    scene->pass(12h - 1ms);
    CHECK_FALSE(back.state().result);
    scene->pass(1ms);
    CHECK(back.state().result == protocol::Result{0, protocol::EndReason::timeout});
}

TEST_CASE("one's games are listed with one's turn first, and the nearest deadline first of those") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    std::vector<std::string> rooms;
    for (const auto& [days, first] : {std::pair{1, 1}, {7, 0}, {2, 0}}) {
        ada.request(ask::Create{.first = {first}, .days_per_move = days});
        ben.request(ask::Join{{ada.room}});
        rooms.insert(rooms.begin(), ada.room);
    }
    const auto listed = ada.get<protocol::Games>(ask::Games{}).rooms;
    for (std::size_t place = 0; place < rooms.size(); ++place) {
        CHECK(std::tuple{listed.at(place).room, listed[place].your_turn, listed[place].host} ==
              std::tuple{rooms[place], place < 2, true});
    }
}

}  // namespace marienbad::test
