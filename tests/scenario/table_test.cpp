// Tables, where a bot plays one challenger after another: the waiting list, the record and the host.

#include <algorithm>
#include <array>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// Opens a permanent table with one row of two items. The challenger moves first, and wins by taking one.
Actor& open_table(Scene& scene) {
    Actor& host = scene.guest("Host", "198.51.100.1");
    host.get<protocol::Joined>(ask::Create{.rules = {.rows = {2}},
                                           .is_public = true,
                                           .bot = protocol::BotLevel::perfect,
                                           .first = {0},
                                           .play = false,
                                           .title = "Chez M",
                                           .standing = true});
    return host;
}

Actor& challenger(Scene& scene, const std::string& name, const Actor& host) {
    Actor& actor = scene.guest(name);
    actor.get<protocol::Joined>(ask::Join{{host.room}});
    return actor;
}

Actor& in_line(Scene& scene, const std::string& name, const Actor& host) {
    Actor& actor = scene.spectator(name, host);
    actor.get<protocol::WaitingPosition>(ask::JoinWaitingList{{host.room}});
    return actor;
}

std::string sitter(const Actor& actor) {
    return actor.state().players[0].value_or(protocol::Player{}).name;
}

/// Ada is playing at a table. Ben is first on its waiting list, and Cy second.
struct TwoWaiting {
    Scene scene;
    Actor& host = open_table(scene);
    Actor& ada = challenger(scene, "Ada", host);
    Actor& ben = in_line(scene, "Ben", host);
    Actor& cy = in_line(scene, "Cy", host);
};

/// The host has removed Ada from a table. Her classmate shares her IP address, and was online before the removal.
struct RemovedChallenger {
    RemovedChallenger() {
        scene->pass(1s);
        REQUIRE(host.outcome(ask::Remove{host.room, ada.id()}) == "ok");
    }
    Scene scene;
    Actor& host = open_table(scene);
    Actor& classmate = scene.guest("Ben");
    Actor& ada = challenger(scene, "Ada", host);
};

}  // namespace

TEST_CASE("a bot pauses for 600 ms before it moves") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.request(ask::Create{.is_public = true, .bot = protocol::BotLevel::perfect, .first = {1}, .play = false});
    CHECK(challenger(scene, "Ada", host).last<protocol::Joined>().seat == 0);
    scene->pass(599ms);
    CHECK(host.state().ply == 0);
    scene->pass(1ms);
    CHECK(host.state().ply == 1);
}

TEST_CASE("the next challenger at a table starts with a fresh score") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.request(ask::Create{.is_public = true, .bot = protocol::BotLevel::perfect, .first = {1}, .play = false});
    Actor& ada = challenger(scene, "Ada", host);
    scene->pass(600ms);
    ada.act<ask::Resign>();
    ada.disconnect();
    scene->pass(GENERATE(0s, 3s));
    CHECK(scene.guest("Ben").outcome(ask::Join{{host.room}}) == "joined");
    CHECK(host.state().game == 2);
    CHECK(host.state().score == std::array{0, 0});
}

TEST_CASE_METHOD(TwoWaiting, "people at a table are told about its waiting list") {
    scene->pass(1s);
    CHECK(host.last<protocol::Presence>().line == 2);
    CHECK(cy.last<protocol::WaitingPosition>().position == 2);
}

TEST_CASE_METHOD(TwoWaiting, "a challenger cannot keep the seat longer than one game while others wait") {
    CHECK(ada.act<ask::JoinWaitingList>() == "not_allowed");
    ada.move(0, 1);
    CHECK(ada.act<ask::Takeback>() == "not_allowed");
    scene->pass(1s);
    CHECK(ada.act<ask::Rematch>() == "not_allowed");
}

TEST_CASE_METHOD(TwoWaiting, "the seat at a table goes to those waiting, in order") {
    ada.move(0, 1);
    scene->pass(1s);
    ada.act<ask::Leave>();
    CHECK(sitter(host) == "Ben");
    CHECK(ben.last<protocol::Joined>().seat == 0);
    CHECK(cy.last<protocol::WaitingPosition>().position == 1);
    ben.move(0, 2);
    CHECK(scene.guest("Di").outcome(ask::Join{{host.room}}) == "room_full");
    scene->pass(2s);
    CHECK(sitter(host) == "Cy");
}

TEST_CASE("an idle challenger is unseated for those waiting, with a loss only if they had moved") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.request(ask::Create{.bot = protocol::BotLevel::easy, .first = {0}, .play = false});
    Actor& ada = challenger(scene, "Ada", host);
    const bool moves = GENERATE(false, true);
    if (moves) {
        ada.move(0, 1);
    }
    scene->pass(5min);
    in_line(scene, "Ben", host);
    scene->pass(59s);
    CHECK_FALSE(host.state().result);
    scene->pass(1s);
    CHECK(host.state().result.value().reason == (moves ? protocol::EndReason::timeout : protocol::EndReason::aborted));
    scene->pass(2s);
    CHECK(sitter(host) == "Ben");
    CHECK(ada.get<protocol::Profile>(ask::Profile{}).losses == (moves ? 1 : 0));
}

TEST_CASE_METHOD(TwoWaiting, "a place on the waiting list survives a restart") {
    scene->crash(1h);
    scene.again(ada).act<ask::Resign>();
    CHECK(scene.again(cy).last<protocol::WaitingPosition>().position == 2);
}

TEST_CASE_METHOD(TwoWaiting, "a disconnected player is passed over at once, and keeps their place") {
    ben.disconnect();
    ada.act<ask::Resign>();
    scene->pass(2s);
    CHECK(sitter(host) == "Cy");
    in_line(scene, "Di", host);
    scene->pass(30s);
    CHECK(scene.again(ben).last<protocol::WaitingPosition>().position == 1);
    cy.act<ask::Resign>();
    scene->pass(2s);
    CHECK(sitter(host) == "Ben");
}

TEST_CASE_METHOD(TwoWaiting, "a phone that is asleep but still connected is not seated until it wakes") {
    scene->asleep.insert(ben.connection);
    scene->pass(5s);
    ada.act<ask::Resign>();
    scene->pass(5s);
    CHECK(sitter(host) == "Cy");
    cy.act<ask::Resign>();
    scene->pass(1min);
    CHECK(sitter(host).empty());
    ben.request(ask::Ping{});
    CHECK(sitter(host) == "Ben");
}

TEST_CASE_METHOD(TwoWaiting, "a newcomer takes the seat if everybody in line is asleep") {
    ben.disconnect();
    cy.disconnect();
    ada.act<ask::Resign>();
    scene->pass(2s);
    CHECK(scene.guest("Di").outcome(ask::Join{{host.room}}) == "joined");
    scene->pass(1s);
    CHECK(host.last<protocol::Presence>().line == 2);
}

TEST_CASE_METHOD(TwoWaiting, "a place in line outlasts a locked phone by five minutes") {
    cy.disconnect();
    ben.disconnect();
    scene->pass(5min - 1s);
    CHECK(host.last<protocol::Presence>().line == 2);
    scene->pass(2s);
    CHECK(host.last<protocol::Presence>().line == 0);
}

TEST_CASE("the bot's record at a table leaves out games in which a hint was used") {
    Scene scene;
    Actor& host = open_table(scene);
    const auto play = [&](const std::string& name, int take, bool hint) {
        Actor& actor = challenger(scene, name, host);
        if (hint) {
            actor.act<ask::Hint>();
        }
        actor.move(0, take);
        scene->pass(1s);
        actor.act<ask::Leave>();
        return actor.id();
    };
    play("Ada", 2, false);
    const std::string winner = play("Ben", 1, false);
    play("Cy", 1, true);
    play("Di", 2, false);
    play("Ed", 2, false);
    scene->crash(1s);
    const auto record = scene.again(host).state().table.value();
    CHECK(record.games == 4);
    CHECK(record.wins == 3);
    CHECK(record.streak == 2);
    CHECK(record.last_winner == winner);
}

TEST_CASE("a table keeps its title through a restart") {
    Scene scene;
    const Actor& host = open_table(scene);
    scene->crash(1s);
    CHECK(scene.again(host).state().title == "Chez M");
}

TEST_CASE("a permanent table lasts without its host, until nobody has entered it for 90 days") {
    Scene scene;
    Actor& host = open_table(scene);
    host.act<ask::Leave>();
    scene.spectator("Ada", host).disconnect();
    for (int visit = 0; visit < 2; ++visit) {
        scene->crash(std::chrono::days{89});
        scene.spectator("Ada", host).disconnect();
    }
    Actor& back = scene.stranger();
    back.request(ask::Hello{.token = host.welcome.token});
    CHECK(back.get<protocol::Games>(ask::Games{}).rooms.at(0).title == "Chez M");
    scene->crash(std::chrono::days{92});
    scene->settle();
    CHECK(scene.guest("Ben").outcome(ask::Watch{{host.room}}) == "no_such_room");
}

TEST_CASE_METHOD(TwoWaiting, "the host can list who is at the table") {
    const auto people = host.get<protocol::Visitors>(ask::Who{host.room}).people;
    const auto named = [&](const std::string& name) {
        const auto found = std::ranges::find_if(people, [&](const auto& each) { return each.name == name; });
        return people.at(static_cast<std::size_t>(found - people.begin()));
    };
    CHECK(people.size() == 4);
    CHECK_FALSE(named("Host").seat);
    CHECK(named("Host").position == 0);
    CHECK(named("Ada").seat == 0);
    CHECK(named("Ada").position == 0);
    CHECK_FALSE(named("Ben").seat);
    CHECK(named("Ben").position == 1);
}

TEST_CASE_METHOD(TwoWaiting, "only the host can turn off a table's chat") {
    CHECK(ben.outcome(ask::AllowChat{host.room, false}) == "not_allowed");
    host.request(ask::AllowChat{host.room, false});
    CHECK(ben.outcome(ask::Say{host.room, "hi"}) == "not_allowed");
}

TEST_CASE_METHOD(TwoWaiting, "only the host can close a table") {
    CHECK(ben.act<ask::Close>() == "not_allowed");
    CHECK(host.act<ask::Close>() == "ok");
    CHECK(ben.last<protocol::Closed>().reason == protocol::CloseReason::host_left);
}

TEST_CASE_METHOD(TwoWaiting, "closing a table aborts its game") {
    host.act<ask::Close>();
    CHECK(ada.state().result.value().reason == protocol::EndReason::aborted);
}

TEST_CASE_METHOD(RemovedChallenger, "removing the challenger frees the seat at a table") {
    CHECK(ada.last<protocol::Closed>().reason == protocol::CloseReason::removed);
    CHECK(host.state().status == protocol::Status::waiting);
}

TEST_CASE_METHOD(RemovedChallenger, "new guests from a removed player's IP address are kept out for ten minutes") {
    Actor& disguised = scene.guest("Not Ada");
    CHECK(disguised.outcome(ask::Watch{{host.room}}) == "not_allowed");
    scene->pass(10min);
    CHECK(disguised.outcome(ask::Watch{{host.room}}) == "joined");
}

TEST_CASE_METHOD(RemovedChallenger, "a removal does not keep out guests who cannot be the removed player") {
    CHECK(scene.guest("Far", "203.0.113.9").outcome(ask::Watch{{host.room}}) == "joined");
    CHECK(classmate.outcome(ask::Join{{host.room}}) == "joined");
}

TEST_CASE_METHOD(RemovedChallenger, "a removed player stays out after the bar on their IP address ends") {
    scene->pass(10min);
    CHECK(ada.outcome(ask::Watch{{host.room}}) == "not_allowed");
}

TEST_CASE("the server's own tables are still there, under the same codes, after any downtime") {
    Scene scene({.house_tables = {game::BotLevel::easy, game::BotLevel::perfect}});
    scene->settle();
    Actor& ada = scene.guest("Ada");
    CHECK(ada.outcome(ask::Join{{"table-004"}}) == "joined");
    ada.act<ask::Resign>();
    scene->crash(std::chrono::days{400});
    scene->pass(1min);
    const auto rooms = scene.guest("Ben").get<protocol::Rooms>(ask::Lobby{}).rooms;
    REQUIRE(rooms.size() == 2);
    CHECK(rooms[0].room == "TAB1E001");
    CHECK(rooms[1].room == "TAB1E004");
    CHECK(rooms[1].status == protocol::Status::waiting);
}

}  // namespace marienbad::test
