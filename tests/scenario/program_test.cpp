// Players who have declared that they are programs.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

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
