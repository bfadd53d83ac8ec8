// Games that allow days for each move.

#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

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
