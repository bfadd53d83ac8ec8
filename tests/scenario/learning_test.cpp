// Help for a player who is learning: analysis, hints and lessons.

#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// Ada starts with a winning position, throws it away with her first move, and loses to Ben.
std::pair<Actor&, Actor&> play_with_a_mistake(Scene& scene) {
    auto [ada, ben] = scene.start_game({.rules = {{2, 3}}});
    ada.move(1, 2);
    ben.move(0, 2);
    ada.move(1, 1);
    return {ada, ben};
}

}  // namespace

TEST_CASE("a game cannot be analysed before it ends") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.rules = {{2, 3}}});
    ada.move(1, 2);
    CHECK(ada.outcome(ask::Analysis{ada.room, 1}) == "no_such_game");
}

TEST_CASE("the analysis of a game names the move that lost it") {
    Scene scene;
    auto [ada, ben] = play_with_a_mistake(scene);
    const auto moves = ada.get<protocol::Analysis>(ask::Analysis{ada.room, 1}).moves;
    REQUIRE(moves.size() == 3);
    CHECK(moves[0].mistake);
    CHECK(moves[0].better == protocol::Take{1, 1});
    CHECK(moves[0].favoured == 1);
    CHECK_FALSE(moves[1].mistake);
    CHECK_FALSE(moves[2].mistake);
}

TEST_CASE("a finished game is added to its player's record") {
    Scene scene;
    auto [ada, ben] = play_with_a_mistake(scene);
    CHECK(ben.get<protocol::History>(ask::History{}).games.at(0).seat == 1);
    CHECK(ben.get<protocol::Profile>(ask::Profile{}).wins == 1);
}

TEST_CASE("history refuses a malformed page cursor") {
    Scene scene;
    CHECK(scene.guest("Ben").outcome(ask::History{"x"}) == "bad_request");
}

TEST_CASE("there are no hints in a game between two people") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    CHECK(ada.act<ask::Hint>() == "not_allowed");
}

TEST_CASE("each further hint in a position reveals more") {
    Scene scene;
    Actor& ben = scene.guest("Ben");
    // The usual rule, to leave equal rows, would leave 1-1 here and lose. The winning move empties the long row.
    ben.request(ask::Create{.rules = {{1, 4}}, .bot = protocol::BotLevel::easy, .first = {0}});
    const auto first = ben.get<protocol::Advice>(ask::Hint{{ben.room}});
    CHECK(first.winning);
    CHECK_FALSE(first.leave);
    CHECK_FALSE(first.move);
    const auto second = ben.get<protocol::Advice>(ask::Hint{{ben.room}});
    CHECK(second.leave == std::vector{1, 0});
    CHECK_FALSE(second.move);
    CHECK(ben.get<protocol::Advice>(ask::Hint{{ben.room}}).move == protocol::Take{1, 4});
}

TEST_CASE("the second hint in a lost position says how to make the game last") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    REQUIRE(ada.outcome(ask::Create{.bot = protocol::BotLevel::perfect, .first = {0}}) == "joined");
    CHECK_FALSE(ada.get<protocol::Advice>(ask::Hint{{ada.room}}).stall);
    const auto stall = ada.get<protocol::Advice>(ask::Hint{{ada.room}}).stall.value();
    CHECK(stall.row == 3);
    CHECK(stall.take == 1);
}

TEST_CASE("each lesson is passed only by winning it") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    const auto lessons = ada.get<protocol::Lessons>(ask::Lessons{}).lessons;
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        ada.request(ask::Learn{lessons[index].id});
        ada.request(ask::Resign{{ada.room}});
        CHECK_FALSE(ada.get<protocol::Lessons>(ask::Lessons{}).lessons[index].done);
        ada.request(ask::Rematch{{ada.room}});
        for (int turns = 0; turns < 100 && !ada.state().result; ++turns) {
            ada.state().turn == 0 ? ada.play_well() : scene->pass(1s);
        }
        CHECK(ada.get<protocol::Lessons>(ask::Lessons{}).lessons[index].done);
    }
}

TEST_CASE("a lesson's title and question name no position, and its answer comes apart from them") {
    Scene scene;
    for (const protocol::Lesson& lesson : scene.guest("Ada").get<protocol::Lessons>(ask::Lessons{}).lessons) {
        CHECK((lesson.title + lesson.text).find_first_of("0123456789") == std::string::npos);
        CHECK_FALSE(lesson.answer.empty());
    }
}

TEST_CASE("a lesson is neither a win nor a loss in a player's record") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Learn{"one-one"});
    ada.act<ask::Resign>();
    ada.act<ask::Rematch>();
    ada.move(1, 4);
    scene->pass(1s);
    REQUIRE(ada.state().result.value().winner == 0);
    const auto profile = ada.get<protocol::Profile>(ask::Profile{});
    CHECK(profile.wins + profile.losses == 0);
    CHECK(ada.get<protocol::History>(ask::History{}).games.at(0).lesson == "one-one");
}

TEST_CASE("the last lesson is optional") {
    Scene scene;
    CHECK(scene.guest("Ada").get<protocol::Lessons>(ask::Lessons{}).lessons.back().optional);
}

}  // namespace marienbad::test
