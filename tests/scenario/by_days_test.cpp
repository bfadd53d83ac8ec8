// Games that allow days for each move.

#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("a game by days cannot also have a clock") {
    Scene scene;
    const ask::Create both{.clock = protocol::TimeControl{60'000, 0}, .days_per_move = 3};
    CHECK(scene.guest("Ada").outcome(both) == "bad_request");
}

TEST_CASE("a game by days waits for an opponent as long as for a move, even without its host") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{.days_per_move = 3});
    ada.act<ask::Leave>();
    scene->pass(24h);
    scene->crash(24h);
    const bool in_time = GENERATE(true, false);
    scene->pass(in_time ? 23h : 25h);
    CHECK(scene.guest("Ben").outcome(ask::Join{{ada.room}}) == (in_time ? "joined" : "no_such_room"));
}

TEST_CASE("a player is notified on another device when their turn comes in a game by days") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.days_per_move = 2});
    Actor& phone = scene.stranger();
    phone.request(ask::Hello{.token = ben.welcome.token});
    ben.disconnect();
    ada.move(3, 1);
    CHECK(phone.last<protocol::Notice>().kind == protocol::NoticeKind::your_turn);
}

TEST_CASE("a game by days cannot be claimed from an absent opponent") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.days_per_move = 2});
    ben.disconnect();
    ada.move(3, 1);
    scene->pass(30h);
    CHECK(ada.act<ask::Claim>() == "not_allowed");
}

TEST_CASE("a move by days is due at a fixed time, which a restart does not change") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.days_per_move = 2});
    ben.disconnect();
    ada.move(3, 1);
    scene->pass(30h);
    scene->crash(6h);
    Actor& back = scene.again(ada);
    CHECK(back.state().due_in_ms == std::chrono::milliseconds{12h}.count());
    CHECK_FALSE(back.state().clock);
    scene->pass(12h - 1ms);
    CHECK_FALSE(back.state().result);
    scene->pass(1ms);
    CHECK(back.state().result == protocol::Result{0, protocol::EndReason::timeout});
}

TEST_CASE("a player's list of games starts with those awaiting their move, by nearest deadline") {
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
        CHECK(listed.at(place).room == rooms[place]);
        CHECK(listed[place].your_turn == (place < 2));
        CHECK(listed[place].host);
    }
}

}  // namespace marienbad::test
