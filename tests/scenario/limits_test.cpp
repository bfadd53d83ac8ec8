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

/// A server whose limits on rooms are small enough to reach.
struct SmallServer {
    /// Opens public rooms until one is refused, and returns how many were opened.
    static int open_rooms(Actor& host) {
        return allowed_before("limit_reached", [&] { return host.outcome(ask::Create{.is_public = true}); });
    }
    Scene scene{{.limits = {.rooms_per_player = 2, .rooms_per_connection = 3, .spectators_per_room = 1, .rooms = 4}}};
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    Actor& cy = scene.guest("Cy");
};

}  // namespace

TEST_CASE("after a burst of 200 requests a connection must wait") {
    Scene scene;
    Actor& ada = scene.start_game().first;
    CHECK(allowed_before("rate_limited", [&] { return ada.outcome(ask::Ping{}); }) == 200);
    scene->pass(1s);
    CHECK(ada.outcome(ask::Ping{}) == "pong");
}

TEST_CASE("after a burst of ten chat messages a player must wait") {
    Scene scene;
    Actor& ben = scene.start_game().second;
    int said = 0;
    const auto say = [&] { return ben.outcome(ask::Say{ben.room, std::to_string(++said)}); };
    CHECK(allowed_before("rate_limited", say) == 10);
    scene->pass(1s);
    CHECK(say() == "ok");
}

TEST_CASE("one IP address can create 360 guests at once, which is enough for a school") {
    Scene scene;
    CHECK(allowed_before("rate_limited", [&] { return scene.stranger().outcome(ask::Hello{}); }) == 360);
    CHECK(scene.stranger("192.0.2.2").outcome(ask::Hello{}) == "welcome");
}

TEST_CASE("after 60 wrong room codes a player must wait to enter other people's rooms") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& guesser = scene.guest("Cy");
    CHECK(allowed_before("rate_limited", [&] { return guesser.outcome(ask::Resign{{"ZZZZZZZZ"}}); }) == 60);
    CHECK(guesser.outcome(ask::Watch{{ada.room}}) == "rate_limited");
    scene->pass(1s);
    CHECK(guesser.outcome(ask::Watch{{ada.room}}) == "joined");
}

TEST_CASE("wrong room codes from an IP address keep nobody there out of their own room") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& guesser = scene.guest("Cy");
    allowed_before("rate_limited", [&] { return guesser.outcome(ask::Resign{{"ZZZZZZZZ"}}); });
    CHECK(scene.again(ada).move(0, 1) == "ok");
}

TEST_CASE("a player who guesses room codes does not lock out others at the same IP address") {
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

TEST_CASE("all the guests at one IP address together get 600 wrong room codes a minute") {
    Scene scene;
    int guesses = 0;
    for (int count = 0; count < 170; ++count) {
        Actor& guesser = scene.guest("Guesser");
        guesses += allowed_before("rate_limited", [&] { return guesser.outcome(ask::Watch{{"YYYYYYYY"}}); });
    }
    CHECK(guesses == 600);
}

TEST_CASE_METHOD(SmallServer, "a player can sit in only so many rooms") {
    CHECK(open_rooms(ada) == 2);
    CHECK(open_rooms(ben) == 2);
    CHECK(ada.outcome(ask::Join{{ben.room}}) == "limit_reached");
}

TEST_CASE_METHOD(SmallServer, "a server holds only so many rooms") {
    open_rooms(ada);
    open_rooms(ben);
    CHECK(cy.outcome(ask::Create{}) == "limit_reached");
}

TEST_CASE_METHOD(SmallServer, "a connection can watch only so many rooms") {
    open_rooms(ada);
    open_rooms(ben);
    const auto rooms = cy.get<protocol::Rooms>(ask::List{}).rooms;
    std::size_t next = 0;
    CHECK(allowed_before("limit_reached", [&] { return cy.outcome(ask::Watch{{rooms.at(next++).room}}); }) == 3);
}

TEST_CASE_METHOD(SmallServer, "a room takes only so many spectators") {
    ada.request(ask::Create{});
    REQUIRE(ben.outcome(ask::Watch{{ada.room}}) == "joined");
    CHECK(cy.outcome(ask::Watch{{ada.room}}) == "limit_reached");
}

TEST_CASE("finished rooms that everyone has left are closed when their player needs new ones") {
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

TEST_CASE("abandoned rooms of every status are eventually freed from memory") {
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
    CHECK(scene->hub().entry_count() == 0);
}

}  // namespace marienbad::test
