// Finished results stay as they are, and a match that was not played out has none.

#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {

TEST_CASE("neither the organiser nor the operator can remove the winner of a finished tournament") {
    Club club({.system = protocol::System::swiss, .rounds = 1}, 2);
    club.scene.lose_match(*club.entrants[1]);
    club.scene->pass(1s);
    REQUIRE(club.standings().status == protocol::TournamentStatus::finished);
    const ask::RemoveEntrant removal{club.code, club.entrants[0]->id()};
    CHECK(club.organiser->outcome(removal) == "not_allowed");
    CHECK(club.scene.the_operator().outcome(removal) == "not_allowed");
    CHECK(club.standings().players.at(0).id == removal.player);
}

TEST_CASE("a match that the operator closes in its second game is not rated") {
    Scene scene(with_operator());
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    scene.pair_up(ada, ben);
    ben.act<ask::Resign>();
    scene->pass(2s);
    REQUIRE(scene.the_operator().outcome(ask::Close{{ada.room}}) == "ok");
    CHECK(ada.state().match.value().status == protocol::MatchStatus::called_off);
    CHECK(ada.get<protocol::Profile>(ask::Profile{}).player.rating == 1500);
    const auto games = ada.get<protocol::History>(ask::History{}).games;
    REQUIRE(games.size() == 2);
    CHECK_FALSE(games[0].rated);
    CHECK_FALSE(games[1].rated);
}

TEST_CASE("a tournament's match that the operator closes counts for points but not for ratings") {
    Club club({.system = protocol::System::swiss, .rounds = 1, .rated = true}, 2);
    Actor& winner = *club.entrants[0];
    club.entrants[1]->act<ask::Resign>();
    club.scene->pass(2s);
    REQUIRE(club.scene.the_operator().outcome(ask::Close{{winner.room}}) == "ok");
    club.scene->pass(1s);
    CHECK(club.placing(winner).points == 1);
    CHECK(winner.get<protocol::Profile>(ask::Profile{}).player.matches == 0);
}

TEST_CASE("a tournament's match is called forfeited only if somebody did not come") {
    Club club({.system = protocol::System::swiss, .rounds = 1}, 2);
    Actor& ada = *club.entrants[0];
    const bool operator_closes = GENERATE(true, false);
    if (operator_closes) {
        club.scene.the_operator().request(ask::Close{{ada.room}});
    }
    club.scene->pass(61s);
    CHECK(ada.state().match.value().status == protocol::MatchStatus::called_off);
    CHECK(ada.state().match.value().forfeited == !operator_closes);
}

}  // namespace marienbad::test
