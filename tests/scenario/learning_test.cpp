// Help for a player who is learning: analysis, hints and lessons.

#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("a finished game is in history, and its analysis names the move that lost it") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.rules = {{2, 3}}});
    ada.move(1, 2);
    CHECK(ada.outcome(ask::Analysis{ada.room, 1}) == "no_such_game");
    ben.move(0, 2);
    ada.move(1, 1);
    const auto moves = ada.get<protocol::Analysis>(ask::Analysis{ada.room, 1}).moves;
    REQUIRE(moves.size() == 3);
    CHECK((moves[0].mistake && !moves[1].mistake && !moves[2].mistake));
    CHECK((moves[0].better == protocol::Take{1, 1}));
    CHECK(moves[0].favoured == 1);
    CHECK(ben.get<protocol::History>(ask::History{}).games.at(0).seat == 1);
    CHECK(ben.get<protocol::Profile>(ask::Profile{}).wins == 1);
    CHECK(ben.outcome(ask::History{"x"}) == "bad_request");
}

TEST_CASE("hints grow stronger, avoid the 1-1 trap, and are only for games against a bot") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    CHECK(ada.outcome(ask::Hint{{ada.room}}) == "not_allowed");
    ben.request(ask::Create{.rules = {{1, 4}}, .bot = protocol::BotLevel::easy, .first = {0}});
    const auto first = ben.get<protocol::Advice>(ask::Hint{{ben.room}});
    CHECK((first.winning && !first.leave && !first.move));
    const auto second = ben.get<protocol::Advice>(ask::Hint{{ben.room}});
    CHECK((second.leave == std::vector{1, 0} && !second.move));
    CHECK((ben.get<protocol::Advice>(ask::Hint{{ben.room}}).move == protocol::Take{1, 4}));
}

TEST_CASE("asked again in a lost position, a hint says how to make the game last") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    REQUIRE(ada.outcome(ask::Create{.bot = protocol::BotLevel::perfect, .first = {0}}) == "joined");
    CHECK_FALSE(ada.get<protocol::Advice>(ask::Hint{{ada.room}}).stall);
    const auto stall = ada.get<protocol::Advice>(ask::Hint{{ada.room}}).stall.value();
    CHECK(std::pair{stall.row, stall.take} == std::pair{3, 1});
}

TEST_CASE("every lesson can be won against the perfect bot, and only a win passes it") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    const auto ladder = ada.get<protocol::Lessons>(ask::Lessons{}).lessons;
    for (std::size_t rung = 0; rung < ladder.size(); ++rung) {
        ada.request(ask::Learn{ladder[rung].id});
        ada.request(ask::Resign{{ada.room}});
        CHECK_FALSE(ada.get<protocol::Lessons>(ask::Lessons{}).lessons[rung].done);
        ada.request(ask::Rematch{{ada.room}});
        for (int turns = 0; turns < 100 && !ada.state().result; ++turns) {
            ada.state().turn == 0 ? ada.play_well() : scene->pass(1s);
        }
        CHECK(ada.get<protocol::Lessons>(ask::Lessons{}).lessons[rung].done);
    }
    CHECK(ladder.back().optional);
}

}  // namespace marienbad::test
