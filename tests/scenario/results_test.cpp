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

}  // namespace marienbad::test
