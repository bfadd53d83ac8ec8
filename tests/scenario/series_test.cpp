// A series: games that go on until one player has a set number of wins.

#include <array>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// Ada wins a series by two games to one. The server then restarts, so that the result must come from the store.
std::pair<Actor&, Actor&> finish_series(Scene& scene) {
    auto [ada, ben] = scene.start_game({.first_to = 2});
    for (Actor* loser : {&ben, &ada, &ben}) {
        loser->act<ask::Resign>();
        scene->pass(3s);
    }
    scene->crash(1s);
    return {scene.again(ada), scene.again(ben)};
}

}  // namespace

TEST_CASE("each game of a series starts by itself, with the other player moving first") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.first_to = 2});
    for (const auto& [loser, starter] : {std::pair{&ben, 0}, {&ada, 1}, {&ben, 0}}) {
        CHECK(ada.state().turn == starter);
        CHECK_FALSE(ada.state().series_winner);
        loser->act<ask::Resign>();
        scene->pass(3s);
    }
}

TEST_CASE("a series ends when a player has the set number of wins") {
    Scene scene;
    auto [ada, ben] = finish_series(scene);
    CHECK(ada.state().series_winner == 0);
    CHECK(ada.state().score == std::array{2, 1});
    CHECK(ada.state().game == 3);
}

TEST_CASE("a rematch after a series starts a new series") {
    Scene scene;
    auto [ada, ben] = finish_series(scene);
    ada.act<ask::Rematch>();
    ben.act<ask::Rematch>();
    CHECK(ada.state().first_to == 2);
    CHECK(ada.state().score == std::array{0, 0});
}

TEST_CASE("the next game of a series waits for a disconnected player, who first sees the result") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.first_to = 3});
    ben.act<ask::Resign>();
    ben.disconnect();
    scene->pass(5min);
    CHECK(ada.state().series_goes_on);
    CHECK(scene.again(ben).state().result);
    scene->pass(3s);
    CHECK(ada.state().game == 2);
}

}  // namespace marienbad::test
