// The lobby, the tv, what spectators may see, and programs.

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

std::vector<std::string> codes_of(const protocol::Rooms& page) {
    std::vector<std::string> codes;
    std::ranges::transform(page.rooms, std::back_inserter(codes), &protocol::RoomSummary::room);
    return codes;
}

}  // namespace

TEST_CASE("the lobby has open seats, then live games by audience, and finished rooms only on request") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.request(ask::Create{.is_public = true});
    Actor& watched = scene.start_game({.is_public = true}).first;
    Actor& unwatched = scene.start_game({.is_public = true}).first;
    Actor& finished = scene.start_game({.is_public = true}).first;
    finished.act<ask::Resign>();
    Actor& cy = scene.spectator("Cy", watched);
    CHECK(codes_of(cy.get<protocol::Rooms>(ask::Lobby{})) == std::vector{host.room, watched.room, unwatched.room});
    CHECK(codes_of(cy.get<protocol::Rooms>(ask::List{})) ==
          std::vector{finished.room, unwatched.room, watched.room, host.room});
    CHECK(codes_of(cy.get<protocol::Rooms>(ask::List{.status = protocol::Status::finished})) ==
          std::vector{finished.room});
}

TEST_CASE("the lobby is pushed when it changes, at most once a second, and one host cannot fill it") {
    Scene scene;
    Actor& visitor = scene.guest("Visitor");
    visitor.request(ask::Lobby{});
    visitor.news();
    scene->pass(1min);
    CHECK(visitor.news().empty());
    Actor& host = scene.guest("Host");
    for (int room = 0; room < 20; ++room) {
        host.request(ask::Create{.is_public = true});
        scene->pass(40ms);
    }
    scene->pass(200ms);
    CHECK(visitor.news() == "rooms");
    CHECK(visitor.last<protocol::Rooms>().rooms.size() == 3);
    visitor.request(ask::Lobby{{false}});
    host.disconnect();
    scene->pass(5s);
    CHECK(visitor.news() == "ok");
}

TEST_CASE("the tv says when nothing is live, stays with a game to its end, and moves on") {
    Scene scene;
    Actor& viewer = scene.guest("Viewer");
    viewer.request(ask::Tv{});
    CHECK_FALSE(viewer.last<protocol::Featured>().game);
    scene.start_game();
    CHECK(viewer.room.empty());
    Actor& first = scene.start_game({.is_public = true}).first;
    Actor& second = scene.start_game({.is_public = true}).first;
    scene.spectator("Cy", second);
    scene.spectator("Di", second);
    scene->pass(10s);
    CHECK(viewer.room == first.room);
    first.act<ask::Resign>();
    scene->pass(2s);
    CHECK(viewer.state().result);
    scene->pass(3s);
    CHECK(viewer.room == second.room);
    CHECK(first.last<protocol::Presence>().spectators == 0);
}

TEST_CASE("who stands to win is for spectators who ask, and never during a rated match") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.move(0, 1);
    ben.move(3, 7);
    CHECK(ada.act<ask::Evaluate>() == "not_allowed");
    CHECK(scene.spectator("Cy", ada).get<protocol::Evaluation>(ask::Evaluate{{ada.room}}).favoured ==
          std::vector{1, 1, 0});

    ada.request(ask::Queue{true});
    ben.request(ask::Queue{true});
    Actor& di = scene.spectator("Di", ada);
    CHECK(di.act<ask::Evaluate>() == "not_allowed");
    ada.act<ask::Resign>();
    CHECK(di.act<ask::Evaluate>() == "not_allowed");
}

TEST_CASE("a program is labelled for good, listed while online, and kept from people's queue and leaderboard") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& first = scene.guest("Nimrod");
    Actor& program = scene.stranger();
    program.request(ask::Hello{.token = first.welcome.token, .program = true});
    CHECK(scene.again(first).welcome.player.program);
    CHECK(ada.get<protocol::Programs>(ask::Programs{}).players.at(0).name == "Nimrod");
    CHECK(ada.last<protocol::Programs>().players.size() == 1);
    program.request(ask::Queue{});
    ada.request(ask::Queue{});
    scene->pass(1min);
    CHECK(ada.room.empty());

    scene.database().run_once("INSERT INTO ratings SELECT id, 1500, 50, 0.06, 20, 4 FROM players");
    CHECK(ada.get<protocol::Leaderboard>(ask::Leaderboard{}).players.size() == 1);

    program.request(ask::Create{.bot = protocol::BotLevel::hard, .first = {1}});
    CHECK(program.state().ply == 1);  // The bot has not paused.
    CHECK(std::tuple{program.state().players[0]->program, program.state().players[0]->bot} ==
          std::tuple{true, std::nullopt});
    scene->crash(1s);
    CHECK(scene.again(ada).get<protocol::Programs>(ask::Programs{}).players.empty());
}

}  // namespace marienbad::test
