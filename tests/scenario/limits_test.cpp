// Rate limits, and limits on the number of rooms.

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

TEST_CASE("10,000 rooms abandoned in every status all leave memory, with their timers") {
    Scene scene({.limits = {.enforced = false}});
    Actor& ada = scene.guest("Ada");
    for (int count = 0; count < 10'000; ++count) {
        ada.request(ask::Create{.is_public = count % 2 == 0,
                                .bot = count % 3 == 0 ? std::nullopt : std::optional{protocol::BotLevel::easy},
                                .play = count % 5 != 0});
        if (count % 3 == 1) {
            ada.request(ask::Resign{{ada.room}});
        }
        ada.inbox.clear();
    }
    CHECK(scene->hub().rooms().size() == 10'000);
    ada.disconnect();
    scene->pass(25h);
    CHECK(scene->hub().footprint() == 0);
}

}  // namespace marienbad::test
