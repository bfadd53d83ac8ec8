// What spectators see, and the tv, which picks a live game for them.

#include <utility>

#include "protocol/json_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// A guest who has asked the server to pick games for them to watch.
struct TvViewer {
    TvViewer() { viewer.request(ask::Tv{}); }
    /// Starts two public games and gives the second the larger audience. Returns a player of each.
    std::pair<Actor&, Actor&> start_two_games() {
        Actor& first = scene.start_game({.is_public = true}).first;
        Actor& second = scene.start_game({.is_public = true}).first;
        scene.spectator("Cy", second);
        scene.spectator("Di", second);
        scene->pass(7s);
        return {first, second};
    }
    Scene scene;
    Actor& viewer = scene.guest("Viewer");
};

}  // namespace

TEST_CASE("a spectator who arrives late gets every move") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.move(3, 2);
    Actor& cy = scene.guest("Cy");
    CHECK(cy.get<protocol::Joined>(ask::Watch{{ada.room}}).moves == std::vector<protocol::PlayedMove>{{0, 3, 2}});
    ben.move(0, 1);
    CHECK(cy.state().ply == 2);
}

TEST_CASE("a spectator with two connections is counted once") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    scene.again(scene.spectator("Cy", ada));
    scene->pass(1s);
    CHECK(ada.last<protocol::Presence>().spectators == 1);
}

TEST_CASE("a spectator's chat reaches the players directly only after the game") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& cy = scene.spectator("Cy", ada);
    cy.request(ask::Say{cy.room, "take three"});
    ada.act<ask::Resign>();
    cy.request(ask::Say{cy.room, "well played"});
    CHECK(cy.all<protocol::Chat>().size() == 2);
    REQUIRE(ben.all<protocol::Chat>().size() == 1);
    CHECK(ben.last<protocol::Chat>().text == "well played");
}

TEST_CASE_METHOD(TvViewer, "the tv says when no game is live") {
    CHECK_FALSE(viewer.last<protocol::Featured>().game);
}

TEST_CASE_METHOD(TvViewer, "the tv does not show a private game") {
    scene.start_game();
    CHECK(viewer.room.empty());
}

TEST_CASE_METHOD(TvViewer, "the tv stays with its game when another has more spectators") {
    auto [first, second] = start_two_games();
    CHECK(viewer.room == first.room);
}

TEST_CASE_METHOD(TvViewer, "the tv moves to the next game a few seconds after a result") {
    auto [first, second] = start_two_games();
    first.act<ask::Resign>();
    scene->pass(2s);
    CHECK(viewer.state().result);
    scene->pass(3s);
    CHECK(viewer.room == second.room);
    CHECK(first.last<protocol::Presence>().spectators == 0);
}

TEST_CASE("only a spectator can ask who is winning") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.move(0, 1);
    ben.move(3, 7);
    CHECK(ada.act<ask::Evaluate>() == "not_allowed");
    CHECK(scene.spectator("Cy", ada).get<protocol::Evaluation>(ask::Evaluate{{ada.room}}).favoured ==
          std::vector{1, 1, 0});
}

TEST_CASE("a spectator who asks is told each mistake and why, as the analysis tells it afterwards") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.rules = {.rows = {1, 3, 7}}});
    ada.move(2, 1);
    const auto mistakes = scene.spectator("Cy", ada).get<protocol::Evaluation>(ask::Evaluate{{ada.room}}).mistakes;
    REQUIRE(mistakes.size() == 1);
    CHECK(protocol::to_json(mistakes[0]) ==
          R"({"ply":0,"better":{"row":2,"take":5},"why":{"rule":"one-two-three","rows":[1,3,2]}})");

    ben.play_well();
    ada.act<ask::Resign>();
    const auto moves = ada.get<protocol::Analysis>(ask::Analysis{ada.room, 1}).moves;
    CHECK(protocol::to_json(moves.at(0).why.value()) == protocol::to_json(mistakes[0].why));
    CHECK_FALSE(moves.at(1).why);
}

TEST_CASE("a spectator cannot ask who is winning during a rated match") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    scene.pair_up(ada, scene.guest("Ben"));
    Actor& di = scene.spectator("Di", ada);
    CHECK(di.act<ask::Evaluate>() == "not_allowed");
    ada.act<ask::Resign>();
    CHECK(di.act<ask::Evaluate>() == "not_allowed");
}

}  // namespace marienbad::test
