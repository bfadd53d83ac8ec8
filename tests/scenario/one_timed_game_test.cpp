// The server starts no game for a person who is in a game with a clock.

#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {
namespace {

const ask::Create long_timed_game{.clock = protocol::TimeControl{3'600'000}};

/// Ada is in the middle of a timed game against Ben.
struct AdaIsBusy {
    AdaIsBusy() { ada.move(0, 1); }

    /// Opens a tournament, enters `players` and starts it.
    ask::InTournament start(ask::OpenTournament wish, std::initializer_list<Actor*> players) {
        wish.title = "Cup";
        ask::InTournament code{ben.get<protocol::Standings>(wish).tournament};
        for (Actor* each : players) {
            each->get<protocol::Ok>(ask::Enter{code});
        }
        ben.post(ask::Start{code});
        return code;
    }

    void end_her_game() {
        ben.get<protocol::Ok>(ask::Resign{{game}});
        scene->pass(2s);
    }

    Scene scene{{.limits = {.enforced = false}}};
    std::pair<Actor&, Actor&> friends = scene.start_game(long_timed_game);
    Actor& ada = friends.first;
    Actor& ben = friends.second;
    Actor& cy = scene.guest("Cy");
    std::string game = ada.room;
};

}  // namespace

TEST_CASE_METHOD(AdaIsBusy, "the queue pairs a player only once their timed game is over") {
    ada.request(ask::Queue{});
    cy.request(ask::Queue{});
    scene->pass(1min);
    CHECK(cy.room.empty());
    end_her_game();
    CHECK(ada.room == cy.room);
}

TEST_CASE_METHOD(AdaIsBusy, "a busy player in the queue holds up nobody") {
    Actor& di = scene.guest("Di");
    for (Actor* each : {&ada, &cy, &di}) {
        each->request(ask::Queue{});
    }
    scene->pass(1s);
    CHECK_FALSE(cy.room.empty());
    CHECK(cy.room == di.room);
}

TEST_CASE_METHOD(AdaIsBusy, "a tournament pairs an entrant only once their timed game is over") {
    start(GENERATE(ask::OpenTournament{.minutes = 30},
                   ask::OpenTournament{.system = protocol::System::swiss, .rounds = 1}),
          {&ada, &cy});
    scene->pass(10min);
    CHECK(cy.room.empty());
    end_her_game();
    CHECK(ada.room == cy.room);
}

TEST_CASE_METHOD(AdaIsBusy, "a Swiss round waits two minutes for a busy entrant, and then goes on without them") {
    Actor& di = scene.guest("Di");
    start({.system = protocol::System::swiss, .rounds = 2}, {&ada, &cy, &di});
    scene->pass(119s);
    CHECK(cy.room.empty());
    scene->pass(2s);
    CHECK_FALSE(cy.room.empty());
    CHECK(cy.room == di.room);
    CHECK(ada.room == game);
}

TEST_CASE_METHOD(AdaIsBusy, "two arenas that start together do not both pair the same player") {
    Actor& di = scene.guest("Di");
    start({.minutes = 30}, {&ada, &cy});
    start({.minutes = 30}, {&ada, &di});
    end_her_game();
    CHECK(cy.room.empty() != di.room.empty());
}

TEST_CASE_METHOD(AdaIsBusy, "a table passes over a busy player, who keeps their place") {
    cy.request(ask::Create{.bot = protocol::BotLevel::easy, .first = {0}, .play = false});
    ada.request(ask::Watch{{cy.room}});
    ada.act<ask::JoinWaitingList>();
    Actor& di = scene.spectator("Di", cy);
    di.act<ask::JoinWaitingList>();
    CHECK(cy.state().players[0].value().name == "Di");
    di.act<ask::Resign>();
    scene->pass(10s);
    CHECK_FALSE(cy.state().players[0]);
    end_her_game();
    CHECK(cy.state().players[0].value().name == "Ada");
}

TEST_CASE_METHOD(AdaIsBusy, "a busy player can still open and join games") {
    CHECK(ada.outcome(ask::Create{.bot = protocol::BotLevel::easy, .clock = long_timed_game.clock}) == "joined");
    cy.request(long_timed_game);
    CHECK(ada.outcome(ask::Join{{cy.room}}) == "joined");
}

TEST_CASE("programs are paired while they play other timed games") {
    Scene scene;
    Actor& one = scene.stranger();
    Actor& another = scene.stranger();
    for (Actor* each : {&one, &another}) {
        each->request(ask::Hello{.program = true});
        each->request(ask::Create{.bot = protocol::BotLevel::easy, .clock = long_timed_game.clock});
        each->request(ask::Queue{});
    }
    scene->pass(1s);
    CHECK(one.room == another.room);
}

}  // namespace marienbad::test
