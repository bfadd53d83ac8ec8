// Tables, where a bot plays one challenger after another: the waiting list, the record and the host.

#include <array>
#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// With two matches, of which the challenger takes one and wins.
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
    actor.get<protocol::PlaceInLine>(ask::JoinLine{{host.room}});
    return actor;
}

std::string sitter(const Actor& actor) {
    return actor.state().players[0].value_or(protocol::Player{}).name;
}

}  // namespace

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

TEST_CASE("a line is served in order, one game each, with everybody told their place") {
    Scene scene;
    Actor& host = open_table(scene);
    Actor& ada = challenger(scene, "Ada", host);
    Actor& ben = in_line(scene, "Ben", host);
    Actor& cy = in_line(scene, "Cy", host);
    scene->pass(1s);
    CHECK(host.last<protocol::Presence>().line == 2);
    CHECK(cy.last<protocol::PlaceInLine>().position == 2);
    CHECK(ada.act<ask::JoinLine>() == "not_allowed");
    ada.move(0, 1);
    CHECK(ada.act<ask::Takeback>() == "not_allowed");
    scene->pass(1s);
    CHECK(ada.act<ask::Rematch>() == "not_allowed");
    ada.act<ask::Leave>();
    CHECK(sitter(host) == "Ben");
    CHECK(ben.last<protocol::Joined>().seat == 0);
    CHECK(cy.last<protocol::PlaceInLine>().position == 1);
    ben.move(0, 2);
    CHECK(scene.guest("Di").outcome(ask::Join{{host.room}}) == "room_full");
    scene->pass(2s);
    CHECK(sitter(host) == "Cy");
}

TEST_CASE("a challenger who dawdles while others wait loses the seat, and the game only if they have moved") {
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

TEST_CASE("a place in line outlasts a short drop and a restart, and not a long absence") {
    Scene scene;
    Actor& host = open_table(scene);
    Actor& ada = challenger(scene, "Ada", host);
    Actor& ben = in_line(scene, "Ben", host);
    Actor& cy = in_line(scene, "Cy", host);
    scene->crash(1h);
    scene.again(ada).act<ask::Resign>();
    Actor& cy2 = scene.again(cy);
    CHECK(cy2.last<protocol::PlaceInLine>().position == 2);
    scene->pass(15s);
    CHECK(sitter(cy2).empty());
    if (GENERATE(true, false)) {
        scene.again(ben);
        CHECK(sitter(cy2) == "Ben");
    } else {
        scene->pass(5s);
        CHECK(sitter(cy2) == "Cy");
    }
}

TEST_CASE("a table keeps the bot's record, without the games that had help") {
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
    const auto state = scene.again(host).state();
    const auto record = state.table.value();
    CHECK(std::tuple{record.games, record.wins, record.streak, record.last_winner} == std::tuple{4, 3, 2, winner});
    CHECK(state.title == "Chez M");
}

TEST_CASE("a standing table lasts without its host, until nobody has entered it for 90 days") {
    Scene scene;
    Actor& host = open_table(scene);
    host.act<ask::Leave>();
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

TEST_CASE("the host sees who is there, turns chat off, and closes the table in mid-game") {
    Scene scene;
    Actor& host = open_table(scene);
    Actor& ada = challenger(scene, "Ada", host);
    Actor& ben = in_line(scene, "Ben", host);
    std::set<std::tuple<std::string, std::optional<int>, int>> seen;
    for (const auto& each : host.get<protocol::Visitors>(ask::Who{host.room}).people) {
        seen.emplace(each.name, each.seat, each.position);
    }
    CHECK(seen == decltype(seen){{"Host", std::nullopt, 0}, {"Ada", 0, 0}, {"Ben", std::nullopt, 1}});
    CHECK(ben.outcome(ask::AllowChat{host.room, false}) == "not_allowed");
    host.request(ask::AllowChat{host.room, false});
    CHECK(ben.outcome(ask::Say{host.room, "hi"}) == "not_allowed");
    CHECK(ben.act<ask::Close>() == "not_allowed");
    CHECK(host.act<ask::Close>() == "ok");
    CHECK(ada.state().result.value().reason == protocol::EndReason::aborted);
    CHECK(ben.last<protocol::Closed>().reason == protocol::CloseReason::host_left);
}

TEST_CASE("someone removed cannot come straight back as a new guest, and their classmates play on") {
    Scene scene;
    Actor& host = open_table(scene);
    Actor& classmate = scene.guest("Ben");
    Actor& ada = challenger(scene, "Ada", host);
    scene->pass(1s);
    CHECK(host.outcome(ask::Remove{host.room, ada.id()}) == "ok");
    CHECK(ada.last<protocol::Closed>().reason == protocol::CloseReason::removed);
    CHECK(host.state().status == protocol::Status::waiting);
    Actor& disguised = scene.guest("Not Ada");
    CHECK(disguised.outcome(ask::Watch{{host.room}}) == "not_allowed");
    CHECK(scene.guest("Far", "203.0.113.9").outcome(ask::Watch{{host.room}}) == "joined");
    CHECK(classmate.outcome(ask::Join{{host.room}}) == "joined");
    scene->pass(10min);
    CHECK(disguised.outcome(ask::Watch{{host.room}}) == "joined");
    CHECK(ada.outcome(ask::Watch{{host.room}}) == "not_allowed");
}

TEST_CASE("the house's tables have the same codes after a restart, and never expire") {
    Scene scene({.house_tables = {game::BotLevel::easy, game::BotLevel::perfect}});
    scene->settle();
    Actor& ada = scene.guest("Ada");
    CHECK(ada.outcome(ask::Join{{"table-004"}}) == "joined");
    ada.act<ask::Resign>();
    scene->crash(std::chrono::days{400});
    scene->pass(1min);
    const auto rooms = scene.guest("Ben").get<protocol::Rooms>(ask::Lobby{}).rooms;
    REQUIRE(rooms.size() == 2);
    CHECK(std::tuple{rooms[0].room, rooms[1].room, rooms[1].status} ==
          std::tuple{"TAB1E001", "TAB1E004", protocol::Status::waiting});
}

}  // namespace marienbad::test
