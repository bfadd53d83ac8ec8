// A series: games that go on until one player has a set number of wins.

#include <array>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("a series goes on by itself, alternates its starter, and has a winner") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.first_to = 2});
    for (const auto& [loser, starter] : {std::pair{&ben, 0}, {&ada, 1}, {&ben, 0}}) {
        CHECK(ada.state().turn == starter);
        CHECK_FALSE(ada.state().series_winner);
        loser->act<ask::Resign>();
        scene->pass(3s);
    }
    scene->crash(1s);
    Actor& ada2 = scene.again(ada);
    CHECK(std::tuple{ada2.state().series_winner, ada2.state().score, ada2.state().game} ==
          std::tuple{0, std::array{2, 1}, 3});
    ada2.act<ask::Rematch>();
    scene.again(ben).act<ask::Rematch>();
    CHECK(std::tuple{ada2.state().first_to, ada2.state().score} == std::tuple{2, std::array{0, 0}});
}

TEST_CASE("a series waits for a player who has stepped out") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.first_to = 3});
    ben.act<ask::Resign>();
    ben.disconnect();
    scene->pass(5min);
    CHECK(ada.state().series_goes_on);
    scene.again(ben);
    CHECK(ada.state().game == 2);
}

}  // namespace marienbad::test
