#include <array>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

using protocol::EndReason;
using protocol::Status;
using Rows = std::vector<int>;

TEST_CASE("hello comes first, and once") {
    Scene scene;
    Actor& ada = scene.stranger();
    CHECK(ada.outcome(ask::Ping{}) == "pong");
    CHECK(ada.outcome(ask::Join{{"junk"}}) == "hello_required");
    CHECK(ada.outcome(ask::Hello{.token = "junk"}) == "bad_token");
    CHECK(ada.get<protocol::Welcome>(ask::Hello{}).player.name.starts_with("Guest "));
    CHECK(ada.outcome(ask::Hello{}) == "bad_request");
}

TEST_CASE("a game is played, lost on the last item, and played again with the other starting") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.rules = {{1, 2}}});
    CHECK(ada.move(1, 2) == "ok");
    CHECK(ada.news() == "ok state");
    CHECK(ben.outcome(ask::Rematch{{ben.room}}) == "too_early");
    ben.move(0, 1);
    CHECK((ada.state().result == protocol::Result{0, EndReason::last_item}));
    ben.request(ask::Rematch{{ben.room}});
    CHECK(ada.state().rematch == std::array{false, true});
    ada.request(ask::Rematch{{ada.room}});
    CHECK(ben.state().game == 2);
    CHECK(ben.state().turn == 1);
    CHECK(ben.state().score == std::array{1, 0});
    CHECK(ben.state().rows == Rows{1, 2});
}

TEST_CASE("refusals come in the order of the protocol's table, and change nothing") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.rules = {.max_take = 3}});
    Actor& cy = scene.guest("Cy");
    CHECK(cy.outcome(ask::Move{"ZZZZZZZZ", 0, 1}) == "no_such_room");
    CHECK(cy.outcome(ask::Say{ada.room, "hi"}) == "not_seated");
    CHECK(cy.outcome(ask::Join{{ada.room}}) == "room_full");
    cy.request(ask::Watch{{ada.room}});
    CHECK(cy.outcome(ask::Move{ada.room, 9, 9, 5, 5}) == "not_seated");
    CHECK(ben.outcome(ask::Move{ada.room, 9, 9, 1, -1}) == "stale_move");
    CHECK(ben.move(9, 9) == "not_your_turn");
    for (const auto& [row, take] : {std::pair{4, 1}, {-1, 1}, {0, 0}, {0, 2}, {3, 4}, {256, 1}, {0, 257}}) {
        CHECK(ada.move(row, take) == "illegal_move");
    }
    CHECK(cy.state().version == 2);
    ada.request(ask::Resign{{ada.room}});
    CHECK(ben.move(9, 9) == "not_playing");
}

TEST_CASE("a move sent twice is played once, and one for an old board is stale") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    const ask::Move move{ada.room, 3, 2, 1, 0};
    Actor& twin = scene.again(ada);
    twin.post(move);
    CHECK(ada.outcome(move) == "ok");
    CHECK(ben.state().rows == Rows{1, 3, 5, 5});
    CHECK(ben.outcome(move) == "stale_move");
    ben.move(3, 1);
    CHECK(ada.outcome(ask::Move{ada.room, 3, 1, 1, 0}) == "stale_move");
    ben.request(ask::Resign{{ben.room}});
    CHECK(ada.outcome(move) == "ok");
    CHECK(twin.state().ply == 2);
}

TEST_CASE("pipelined requests are answered in order, and reading pauses while they pile up") {
    Scene scene;
    Actor& ada = scene.stranger();
    ada.post(ask::Hello{});
    ada.post(ask::Create{});
    for (int count = 0; count < 8; ++count) {
        ada.post(ask::Ping{});
    }
    CHECK(scene->held.contains(ada.connection));
    scene->settle();
    CHECK(ada.news() == "welcome joined state presence pong pong pong pong pong pong pong pong");
    CHECK(scene->held.empty());
}

TEST_CASE("a spectator gets the moves so far and each later one, and is not heard by players in a game") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.move(3, 2);
    Actor& cy = scene.guest("Cy");
    CHECK((cy.get<protocol::Joined>(ask::Watch{{ada.room}}).moves == std::vector<protocol::PlayedMove>{{0, 3, 2}}));
    scene.again(cy);
    ben.move(0, 1);
    CHECK(cy.state().ply == 2);
    scene->pass(1s);
    CHECK(ada.last<protocol::Presence>().spectators == 1);
    cy.request(ask::Say{cy.room, "take three"});
    ada.request(ask::Resign{{ada.room}});
    cy.request(ask::Say{cy.room, "well played"});
    CHECK(cy.all<protocol::Chat>().size() == 2);
    REQUIRE(ben.all<protocol::Chat>().size() == 1);
    CHECK(ben.last<protocol::Chat>().text == "well played");
}

TEST_CASE("a player is online while one connection remains") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& twin = scene.again(ada);
    CHECK(twin.welcome.rooms == std::vector{ada.room});
    ada.disconnect();
    scene->pass(1s);
    CHECK(ben.last<protocol::Presence>().online == std::array{true, true});
    CHECK(twin.outcome(ask::Leave{{twin.room}}) == "ok");
    scene->pass(1s);
    CHECK(ben.last<protocol::Presence>().online == std::array{false, true});
    CHECK(ben.state().status == Status::playing);
    CHECK(twin.move(0, 1) == "not_seated");
}

TEST_CASE("a bot's table serves one challenger after another") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.request(ask::Create{.is_public = true, .bot = protocol::BotLevel::perfect, .first = {1}, .play = false});
    Actor& ada = scene.guest("Ada");
    CHECK(ada.get<protocol::Joined>(ask::Join{{host.room}}).seat == 0);
    scene->pass(599ms);
    CHECK(host.state().ply == 0);
    scene->pass(1ms);
    CHECK(host.state().ply == 1);
    ada.request(ask::Resign{{ada.room}});
    ada.disconnect();
    scene->pass(GENERATE(0s, 3s));
    CHECK(scene.guest("Ben").outcome(ask::Join{{host.room}}) == "joined");
    CHECK(host.state().game == 2);
    CHECK(host.state().score == std::array{0, 0});
}

TEST_CASE("the list is paged, newest first, with no private room and no ghost") {
    Scene scene({.limits = {.enforced = false}});
    Actor& ada = scene.guest("Ada");
    Actor& ghost = scene.guest("Ghost");
    ada.request(ask::Create{});
    ghost.request(ask::Create{.is_public = true});
    ghost.disconnect();
    std::vector<std::string> codes;
    for (int count = 0; count < 150; ++count) {
        codes.insert(codes.begin(), ada.get<protocol::Joined>(ask::Create{.is_public = true}).room);
    }
    const auto first = ada.get<protocol::Rooms>(ask::List{});
    const auto second = ada.get<protocol::Rooms>(ask::List{first.next});
    CHECK(first.rooms.at(0).room == codes.front());
    REQUIRE(second.rooms.size() == 50);
    CHECK(second.rooms.back().room == codes.back());
    CHECK_FALSE(second.next);
    CHECK(ada.outcome(ask::List{"junk"}) == "bad_request");
    scene->pass(11min);
    CHECK(ada.outcome(ask::Join{{ghost.room}}) == "no_such_room");
}

TEST_CASE("a host who leaves a waiting room closes it") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& cy = scene.guest("Cy");
    ada.request(ask::Create{});
    cy.request(ask::Watch{{ada.room}});
    CHECK(ada.outcome(ask::Leave{{ada.room}}) == "ok");
    CHECK(cy.last<protocol::Closed>().reason == protocol::CloseReason::host_left);
    CHECK(scene->hub().rooms().size() == 0);
}

}  // namespace marienbad::test
