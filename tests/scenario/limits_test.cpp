#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// How many times `attempt` gives something other than `refusal` before it gives that.
int allowed_before(const std::string& refusal, const std::function<std::string()>& attempt) {
    int count = 0;
    while (count < 1000 && attempt() != refusal) {
        ++count;
    }
    return count;
}

}  // namespace

TEST_CASE("requests and chat are limited, and recover with time") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& speaker = ben;
    Actor& pinger = ada;
    int said = 0;
    CHECK(allowed_before("rate_limited", [&] { return pinger.outcome(ask::Ping{}); }) == 200);
    CHECK(allowed_before("rate_limited", [&] {
              return speaker.outcome(ask::Say{speaker.room, std::to_string(++said)});
          }) == 10);
    scene->pass(1s);
    CHECK(ada.outcome(ask::Ping{}) == "pong");
    CHECK(ben.outcome(ask::Say{ben.room, "hi"}) == "ok");
}

TEST_CASE("an address gets guests enough for a school, and then no more") {
    Scene scene;
    CHECK(allowed_before("rate_limited", [&] { return scene.stranger().outcome(ask::Hello{}); }) == 360);
    CHECK(scene.stranger("192.0.2.2").outcome(ask::Hello{}) == "welcome");
}

TEST_CASE("guessing codes locks an address out of other people's rooms, and nobody out of their own") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& guesser = scene.guest("Cy");
    CHECK(allowed_before("rate_limited", [&] { return guesser.outcome(ask::Resign{{"ZZZZZZZZ"}}); }) == 60);
    CHECK(guesser.outcome(ask::Watch{{ada.room}}) == "rate_limited");
    CHECK(scene.again(ada).move(0, 1) == "ok");
    scene->pass(1s);
    CHECK(guesser.outcome(ask::Watch{{ada.room}}) == "joined");
}

TEST_CASE("rooms are counted for a player, a connection and the server, and spectators for a room") {
    Scene scene({.limits = {.rooms_per_player = 2, .rooms_per_connection = 3, .spectators_per_room = 1, .rooms = 4}});
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    Actor& cy = scene.guest("Cy");
    CHECK(allowed_before("limit_reached", [&] { return ada.outcome(ask::Create{.is_public = true}); }) == 2);
    CHECK(allowed_before("limit_reached", [&] { return ben.outcome(ask::Create{.is_public = true}); }) == 2);
    CHECK(ada.outcome(ask::Join{{ben.room}}) == "limit_reached");
    CHECK(cy.outcome(ask::Create{}) == "limit_reached");
    const auto rooms = cy.get<protocol::Rooms>(ask::List{}).rooms;
    std::size_t next = 0;
    CHECK(allowed_before("limit_reached", [&] { return cy.outcome(ask::Watch{{rooms.at(next++).room}}); }) == 3);
    CHECK(scene.guest("Di").outcome(ask::Watch{{cy.room}}) == "limit_reached");
}

TEST_CASE("a connection that never says hello is dismissed, and a guest who never plays and has gone is pruned") {
    Scene scene;
    const Actor& silent = scene.stranger();
    Actor& idle = scene.guest("Idle");
    scene->pass(1min);
    CHECK(scene->dismissed == std::set{silent.connection});
    idle.disconnect();
    scene->jump(std::chrono::days{8});
    scene->settle();
    CHECK(scene.stranger().outcome(ask::Hello{.token = idle.welcome.token}) == "bad_token");
}

TEST_CASE("a guest who is connected, has lately come back or hosts a room is not pruned") {
    Scene scene;
    Actor& watcher = scene.guest("Watcher");
    Actor& visitor = scene.guest("Visitor");
    visitor.disconnect();
    scene->pass(std::chrono::days{6});
    scene.again(visitor).disconnect();
    scene->pass(std::chrono::days{2});
    CHECK(watcher.outcome(ask::Profile{}) == "profile");
    CHECK(scene.stranger().outcome(ask::Hello{.token = visitor.welcome.token}) == "welcome");

    Actor& host = scene.guest("Host");
    host.request(ask::Create{.bot = protocol::BotLevel::easy, .play = false});
    host.disconnect();
    scene->now().wall += std::chrono::days{8};
    scene->pass(10min);
    CHECK(scene.again(host).get<protocol::Profile>(ask::Profile{}).hosting.at(0).room == host.room);
}

TEST_CASE("a guesser, and a crowd coming back to closed rooms, do not lock their neighbours out") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& guesser = scene.guest("Guesser");
    for (int pupil = 0; pupil < 80; ++pupil) {
        Actor& neighbour = scene.guest("Pupil");
        CHECK(neighbour.outcome(ask::Watch{{"ZZZZZZZZ"}}) == "no_such_room");
        allowed_before("rate_limited", [&] { return guesser.outcome(ask::Watch{{"YYYYYYYY"}}); });
        CHECK(neighbour.outcome(ask::Watch{{ada.room}}) == "joined");
    }
    CHECK(scene.stranger().outcome(ask::Hello{.link = ada.get<protocol::LinkCode>(ask::Link{}).code}) == "welcome");
}

TEST_CASE("any number of guests at one address get no more than 600 guesses a minute") {
    Scene scene;
    int guesses = 0;
    for (int count = 0; count < 170; ++count) {
        Actor& guesser = scene.guest("Guesser");
        guesses += allowed_before("rate_limited", [&] { return guesser.outcome(ask::Watch{{"YYYYYYYY"}}); });
    }
    CHECK(guesses == 600);
}

TEST_CASE("finished rooms that everyone has left make way for new ones") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    for (int count = 0; count < 150; ++count) {
        REQUIRE(ada.outcome(ask::Create{.bot = protocol::BotLevel::easy}) == "joined");
        ada.request(ask::Resign{{ada.room}});
        ada.request(ask::Leave{{ada.room}});
        scene->pass(100ms);
    }
    CHECK(scene->hub().rooms().size() <= 81);
    CHECK(ada.outcome(ask::Queue{}) == "ok");
}

TEST_CASE("a host can remove someone for good, but not an opponent in mid-game") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    CHECK(ben.outcome(ask::Remove{ada.room, ada.welcome.player.id}) == "not_allowed");
    CHECK(ada.outcome(ask::Remove{ada.room, ben.welcome.player.id}) == "not_allowed");
    ada.request(ask::Resign{{ada.room}});
    CHECK(ada.outcome(ask::Remove{ada.room, ben.welcome.player.id}) == "ok");
    CHECK(ben.last<protocol::Closed>().reason == protocol::CloseReason::removed);
    CHECK(ada.state().status == protocol::Status::waiting);
    CHECK(ben.outcome(ask::Say{ada.room, "hi"}) == "not_seated");
    CHECK(ben.outcome(ask::Join{{ada.room}}) == "not_allowed");
}

TEST_CASE("a player can mute chat, and the operator can turn it off") {
    const bool on = GENERATE(true, false);
    Scene scene({.chat = on});
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Mute{ada.room});
    CHECK(ben.outcome(ask::Say{ben.room, "hi"}) == (on ? "ok" : "not_allowed"));
    CHECK(ada.all<protocol::Chat>().empty());
    ada.request(ask::Mute{ada.room, false});
    ben.request(ask::Say{ben.room, "hi"});
    CHECK(ada.all<protocol::Chat>().size() == (on ? 1U : 0U));
}

}  // namespace marienbad::test
