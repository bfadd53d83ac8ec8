// History, hints, lessons, matches and identities.

#include <array>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

std::pair<Actor&, Actor&> start_rated(Scene& scene) {
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    ada.request(ask::Queue{true});
    ben.request(ask::Queue{true});
    return {ada, ben};
}

protocol::Standing standing_of(Actor& actor) {
    return actor.get<protocol::Profile>(ask::Profile{}).player;
}

}  // namespace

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

TEST_CASE("the queue pairs two different players of one kind who are still waiting") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& twin = scene.again(ada);
    Actor& gone = scene.guest("Gone");
    gone.request(ask::Queue{});
    if (GENERATE(true, false)) {
        gone.disconnect();
    } else {
        gone.request(ask::Unqueue{});
    }
    scene.guest("Rated").request(ask::Queue{true});
    ada.request(ask::Queue{});
    twin.request(ask::Queue{});
    CHECK(scene->hub().rooms().size() == 0);
    Actor& ben = scene.guest("Ben");
    ben.request(ask::Queue{});
    CHECK(ben.news() == "welcome ok joined state presence");
    CHECK(ben.inbox.at(2).id.json.empty());
    CHECK(ada.room == ben.room);
}

TEST_CASE("a rated match is two games from one board, and perfect play draws it") {
    Scene scene;
    auto [ada, ben] = start_rated(scene);
    std::vector<protocol::State> openings;
    for (int game = 1; game <= 2; ++game) {
        openings.push_back(ada.state());
        CHECK(standing_of(ada).matches == 0);
        while (!ada.state().result) {
            (ada.state().turn == 0 ? ada : ben).play_well();
        }
        scene->pass(2s);
    }
    CHECK(openings[0].rows == openings[1].rows);
    CHECK(openings[0].turn != openings[1].turn);
    CHECK(ada.state().score == std::array{1, 1});
    CHECK(ada.outcome(ask::Rematch{{ada.room}}) == "not_allowed");
    scene->crash(1s);
    scene->pass(1min);
    const auto standing = standing_of(scene.again(ada));
    CHECK(standing.matches == 1);
    CHECK(standing.rating == Approx(1500));
    CHECK(standing.deviation == Approx(290.32).margin(0.01));
}

TEST_CASE("leaving a rated match forfeits what remains") {
    Scene scene;
    auto [ada, ben] = start_rated(scene);
    (ada.state().turn == 0 ? ada : ben).play_well();
    if (ada.state().turn == 0) {
        ada.play_well();
    }
    ben.disconnect();
    scene->pass(70s);
    CHECK(ada.state().score == std::array{2, 0});
    CHECK(standing_of(ada).rating > 1600);
}

TEST_CASE("a code links a second device once, and the first can sign it out") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    const std::string expired = ada.get<protocol::LinkCode>(ask::Link{}).code;
    scene->pass(6min);
    CHECK(scene.stranger().outcome(ask::Hello{.link = expired}) == "bad_token");
    const std::string code = ada.get<protocol::LinkCode>(ask::Link{}).code;
    Actor& phone = scene.stranger();
    CHECK(phone.get<protocol::Welcome>(ask::Hello{.link = code}).player.id == ada.welcome.player.id);
    CHECK(scene.stranger().outcome(ask::Hello{.link = code}) == "bad_token");
    ada.request(ask::SignOutOthers{});
    CHECK(scene->dismissed == std::set{phone.connection});
    CHECK(scene.stranger().outcome(ask::Hello{.token = phone.welcome.token}) == "bad_token");
}

TEST_CASE("a new name reaches open rooms, and deleting an identity anonymises its games") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Rename{"Delphine"});
    CHECK(ben.state().players[0].value().name == "Delphine");
    ada.request(ask::Resign{{ada.room}});
    CHECK(ada.outcome(ask::DeleteIdentity{}) == "ok");
    CHECK(ben.state().players[0].value().name == "Anonymous");
    CHECK(ben.get<protocol::History>(ask::History{}).games.at(0).players[0].value().id == "anonymous");
    CHECK(scene.stranger().outcome(ask::Hello{.token = ada.welcome.token}) == "bad_token");
}

TEST_CASE("asked again in a lost position, a hint says how to make the game last") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    REQUIRE(ada.outcome(ask::Create{.bot = protocol::BotLevel::perfect, .first = {0}}) == "joined");
    CHECK_FALSE(ada.get<protocol::Advice>(ask::Hint{{ada.room}}).stall);
    const auto stall = ada.get<protocol::Advice>(ask::Hint{{ada.room}}).stall.value();
    CHECK(std::pair{stall.row, stall.take} == std::pair{3, 1});
}

}  // namespace marienbad::test
