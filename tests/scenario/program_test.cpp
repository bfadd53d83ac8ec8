// Players who have declared that they are programs.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// Ada is a person. Nimrod began as a guest, and has since declared on a second connection that it is a program.
struct PersonAndProgram {
    PersonAndProgram() { program.request(ask::Hello{.token = nimrod.welcome.token, .program = true}); }
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& nimrod = scene.guest("Nimrod");
    Actor& program = scene.stranger();
};

}  // namespace

TEST_CASE_METHOD(PersonAndProgram, "a player who once declared itself a program stays labelled as one") {
    CHECK(scene.again(nimrod).welcome.player.program);
}

TEST_CASE_METHOD(PersonAndProgram, "a program is listed only while it is online") {
    const auto online = ada.get<protocol::Programs>(ask::Programs{}).players;
    REQUIRE(online.size() == 1);
    CHECK(online[0].name == "Nimrod");
    scene->crash(1s);
    CHECK(scene.again(ada).get<protocol::Programs>(ask::Programs{}).players.empty());
}

TEST_CASE_METHOD(PersonAndProgram, "the queue does not pair a program with a person") {
    program.request(ask::Queue{});
    ada.request(ask::Queue{});
    scene->pass(1min);
    CHECK(ada.room.empty());
}

TEST_CASE_METHOD(PersonAndProgram, "a program is left off the leaderboard") {
    scene.database().run_once("INSERT INTO ratings SELECT id, 1500, 50, 0.06, 20, 4 FROM players");
    CHECK(ada.get<protocol::Leaderboard>(ask::Leaderboard{}).players.size() == 1);
}

TEST_CASE_METHOD(PersonAndProgram, "a bot moves without its usual pause against a program") {
    program.request(ask::Create{.bot = protocol::BotLevel::hard, .first = {1}});
    CHECK(program.state().ply == 1);
}

TEST_CASE_METHOD(PersonAndProgram, "a room shows a program as a program, not as one of the server's bots") {
    program.request(ask::Create{.bot = protocol::BotLevel::hard, .first = {1}});
    CHECK(program.state().players[0].value().program);
    CHECK_FALSE(program.state().players[0].value().bot);
}

}  // namespace marienbad::test
